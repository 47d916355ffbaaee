/* `bossbar` creates, changes and reads custom boss bars. */
#include "sandbox/command/render_text.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"

/* Returns the bar that the command names, or NULL after a soft failure. */
static struct bossbar *find(struct call *call)
{
	const char *id = call_text(call, "id");
	struct bossbar *bar = bossbar_find(call->world, id);

	if (!bar)
		(void)call_fail(call, "No bossbar exists with the ID '%s'", id);
	return bar;
}

/* Begins a form's function, whose body runs only if the named `bar` exists. */
#define BAR_FORM(name) \
	static bool name##_found(struct call *, struct bossbar *, GError **); \
	static bool name(struct call *call, GError **error) \
	{ \
		struct bossbar *found = find(call); \
		return !found || name##_found(call, found, error); \
	} \
	static bool name##_found(struct call *call, struct bossbar *bar, \
				 G_GNUC_UNUSED GError **error)

static bool add(struct call *call, GError **error)
{
	const char *id = call_text(call, "id");
	char *name;

	if (bossbar_find(call->world, id))
		return call_fail(call, "A bossbar already exists with the ID '%s'", id);
	if (!render_plain(call, "name", NULL, &name, error))
		return false;
	if (!name)
		return true;

	struct bossbar *bar = bossbar_add(call->world, id);

	g_free(bar->name);
	bar->name = name;
	return call_succeed(call, scoreboard_bossbar_count(call->world),
			    "Created custom bossbar [%s]", name);
}

BAR_FORM(remove_one)
{
	g_autofree char *name = g_strdup(bar->name);

	bossbar_remove(call->world, bar);
	return call_succeed(call, scoreboard_bossbar_count(call->world),
			    "Removed custom bossbar [%s]", name);
}

static bool list(struct call *call, G_GNUC_UNUSED GError **error)
{
	g_autoptr(GPtrArray) all = scoreboard_bossbars(call->world);
	g_autoptr(GString) names = g_string_new(NULL);

	if (!all->len)
		return call_succeed(call, 0, "There are no custom bossbars active");
	for (guint i = 0; i < all->len; i++)
		reply_list_add(names, ((const struct bossbar *)all->pdata[i])->name);
	return call_succeed(call, all->len, "There are %u custom bossbar(s) active: %s", all->len,
			    names->str);
}

BAR_FORM(get)
{
	const char *what = call_text(call, "what");

	if (g_str_equal(what, "value"))
		return call_succeed(call, bar->value, "Custom bossbar [%s] has a value of %d",
				    bar->name, bar->value);
	if (g_str_equal(what, "max"))
		return call_succeed(call, bar->max, "Custom bossbar [%s] has a maximum of %d",
				    bar->name, bar->max);
	if (g_str_equal(what, "visible"))
		return call_succeed(call, bar->visible, "Custom bossbar [%s] is currently %s",
				    bar->name, bar->visible ? "shown" : "hidden");
	if (!bar->players->len)
		return call_succeed(call, 0, "Custom bossbar [%s] has no players currently online",
				    bar->name);

	g_autofree char *names = reply_list_join(bar->players);

	return call_succeed(call, bar->players->len,
			    "Custom bossbar [%s] has %u player(s) currently online: %s", bar->name,
			    bar->players->len, names);
}

static bool change_text(struct call *call, const struct bossbar *bar, char **field,
			const char *what, const char *value)
{
	if (g_str_equal(*field, value))
		return call_fail(call, "Nothing changed. That's already the %s of this bossbar",
				 what);
	g_free(*field);
	*field = g_strdup(value);
	if (field == &bar->name)
		return call_succeed(call, 0, "Custom bossbar [%s] has been renamed", bar->name);
	return call_succeed(call, 0, "Custom bossbar [%s] has changed %s", bar->name, what);
}

BAR_FORM(set_name)
{
	g_autofree char *name = NULL;

	if (!render_plain(call, "name", NULL, &name, error))
		return false;
	return !name || change_text(call, bar, &bar->name, "name", name);
}

BAR_FORM(set_color_or_style)
{
	const char *what = call->variant ? "style" : "color";

	return change_text(call, bar, call->variant ? &bar->style : &bar->color, what,
			   call_text(call, what));
}

/* Sets the maximum if the variant is true, and otherwise the value. */
BAR_FORM(set_number)
{
	int32_t number = (int32_t)call_integer(call, "number", 0);
	int32_t *field = call->variant ? &bar->max : &bar->value;

	if (*field == number)
		return call_fail(call, "Nothing changed. That's already the %s of this bossbar",
				 call->variant ? "max" : "value");
	*field = number;
	return call_succeed(call, number, "Custom bossbar [%s] has changed %s to %d", bar->name,
			    call->variant ? "maximum" : "value", number);
}

BAR_FORM(set_visible)
{
	bool visible = call_integer(call, "visible", 0);
	const char *state = visible ? "visible" : "hidden";

	if (bar->visible == visible)
		return call_fail(call, "Nothing changed. The bossbar is already %s", state);
	bar->visible = visible;
	return call_succeed(call, 0, "Custom bossbar [%s] is now %s", bar->name, state);
}

/* Returns false if the bar already had exactly these players. */
static bool replace_players(struct bossbar *bar, const GPtrArray *players)
{
	g_autoptr(GPtrArray) former = bar->players;
	bool changed = former->len != players->len;

	bar->players = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < players->len; i++) {
		const struct entity *player = players->pdata[i];

		changed |= !g_ptr_array_find_with_equal_func(former, player->holder, g_str_equal,
							     NULL);
		g_ptr_array_add(bar->players, g_strdup(player->holder));
	}
	return changed;
}

/* Here a selector may match nobody, which empties the bar. */
BAR_FORM(set_players)
{
	const struct arg *targets = call_arg(call, "targets");
	g_autoptr(GPtrArray) players =
		targets ? call_select(call, targets->selector, error) : g_ptr_array_new();

	if (!players)
		return false;
	for (guint i = players->len; i-- > 0;) {
		if (!((const struct entity *)players->pdata[i])->player)
			g_ptr_array_remove_index(players, i);
	}
	if (!replace_players(bar, players))
		return call_fail(call, "Nothing changed. Those players are already on the bossbar "
				       "with nobody to add or remove");
	if (!players->len)
		return call_succeed(call, 0, "Custom bossbar [%s] no longer has any players",
				    bar->name);

	g_autofree char *names = reply_list_join(bar->players);

	return call_succeed(call, players->len, "Custom bossbar [%s] now has %u player(s): %s",
			    bar->name, players->len, names);
}

#define SET "bossbar set <id:id> "

const struct form bossbar_forms[] = {
	{"bossbar add <id:id> <name:text>", add, 0},
	{"bossbar remove <id:id>", remove_one, 0},
	{"bossbar list", list, 0},
	{"bossbar get <id:id> <what:value|max|visible|players>", get, 0},
	{SET "name <name:text>", set_name, 0},
	{SET "color <color:pink|blue|red|green|yellow|purple|white>", set_color_or_style, false},
	{SET "style <style:progress|notched_6|notched_10|notched_12|notched_20>",
	 set_color_or_style, true},
	{SET "value <number:int(0..2147483647)>", set_number, false},
	{SET "max <number:int(1..2147483647)>", set_number, true},
	{SET "visible <visible:bool>", set_visible, 0},
	{SET "players [<targets:players>]", set_players, 0},
	{0},
};
