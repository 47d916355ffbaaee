#include <string.h>

#include "manifest/fixture.h"
#include "world/scoreboard.h"

static void replace_text(char **field, const char *text)
{
	g_free(*field);
	*field = g_strdup(text);
}

/* The name of an objective or a team, which a command could not spell with a space in it. */
static const char *read_name(struct fields *fields, const char *key)
{
	const char *name = fields_string(fields, key, NULL);

	if (name && (!*name || strchr(name, ' ')))
		fields_fail(fields, key, "expected one word, found '%s'", name);
	return name;
}

static void apply_team(struct world *world, struct fields *fields)
{
	const char *name = read_name(fields, "name*");
	const char *display_name = fields_string(fields, "displayName", name);
	struct fields members = fields_array(fields, "members");
	struct fields options = fields_object(fields, "options");
	struct team *team;

	if (!fields_close(fields))
		return;
	team = team_add(world, name);
	replace_text(&team->display_name, display_name);
	for (size_t i = 0; i < fields_count(&members); i++) {
		struct fields item = fields_item(&members, i);
		const char *member = fields_string(&item, NULL, NULL);

		if (member)
			team_join(world, member, team);
	}
	for (struct member each = {0}; fields_next(&options, &each);)
		g_hash_table_replace(team->options, g_strdup(each.key),
				     g_strdup(fields_text(&each.value, NULL, "")));
}

static void apply_bossbar(struct world *world, struct fields *fields)
{
	static const char *const colors[] = {"white", "pink",	"blue",	  "red",
					     "green", "yellow", "purple", NULL};
	static const char *const styles[] = {"progress",   "notched_6",	 "notched_10",
					     "notched_12", "notched_20", NULL};
	const char *id = fields_id(fields, "id*", NULL);
	struct fields players = fields_array(fields, "players");
	struct bossbar *bar;

	if (!fields_ok(fields))
		return;
	bar = bossbar_add(world, id);
	replace_text(&bar->name, fields_string(fields, "name", id));
	replace_text(&bar->color, colors[fields_choice(fields, "color", colors, 0)]);
	replace_text(&bar->style, styles[fields_choice(fields, "style", styles, 0)]);
	bar->value = (int32_t)fields_integer(fields, "value", 0, INT32_MAX, 0);
	bar->max = (int32_t)fields_integer(fields, "max", 1, INT32_MAX, 100);
	bar->visible = fields_bool(fields, "visible", true);
	g_ptr_array_set_size(bar->players, 0);
	for (size_t i = 0; i < fields_count(&players); i++) {
		struct fields item = fields_item(&players, i);

		g_ptr_array_add(bar->players, g_strdup(fields_string(&item, NULL, "")));
	}
	fields_close(fields);
}

static void apply_objective(struct world *world, struct fields *fields)
{
	static const char *const render_types[] = {"integer", "hearts", NULL};
	const char *name = read_name(fields, "name*");
	const char *criteria = fields_string(fields, "criteria", NULL);
	struct objective *objective;

	if (!fields_ok(fields))
		return;
	objective = objective_add(world, name, criteria ?: "dummy");
	if (criteria)
		replace_text(&objective->criteria, criteria);
	replace_text(&objective->display_name, fields_string(fields, "displayName", name));
	objective->hearts = fields_choice(fields, "renderType", render_types, 0);
	objective->display_auto_update = fields_bool(fields, "displayAutoUpdate", true);
	fields_close(fields);
}

static void apply_score(struct world *world, struct fields *fields)
{
	const char *target = fields_string(fields, "target*", NULL);
	const char *objective = read_name(fields, "objective*");
	const char *criteria = fields_string(fields, "criteria", "dummy");
	int32_t value = fields_int(fields, "value*", 0);

	if (fields_close(fields))
		score_add(objective_add(world, objective, criteria), target)->value = value;
}

static void apply_display(struct world *world, struct fields *fields)
{
	const char *slot = fields_string(fields, "slot*", NULL);
	const char *name = fields_string(fields, "objective*", NULL);
	struct objective *objective;

	if (!fields_close(fields))
		return;
	objective = objective_find(world, name);
	if (!objective)
		fields_fail(fields, "objective", "there is no objective '%s'", name);
	else if (!display_set(world, slot, objective))
		fields_fail(fields, "slot", "there is no display slot '%s'", slot);
}

void fixture_scoreboard(struct world *world, struct fields *fixture)
{
	fixture_each(world, fixture, "teams", apply_team);
	fixture_each(world, fixture, "bossbars", apply_bossbar);
	fixture_each(world, fixture, "objectiveDetails", apply_objective);
	fixture_each(world, fixture, "scores", apply_score);
	fixture_each(world, fixture, "scoreboardDisplays", apply_display);
}
