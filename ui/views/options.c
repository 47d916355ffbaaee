/* The Options view edits the command line's flags while the explorer runs. */
#include "ui/restore/bridge_session.h"
#include "ui/views/views.h"

#define NAME_CELLS 20
#define HELP_CELLS 56

/* What has to be done again once a flag changes. */
enum effect {
	NOTHING,
	COMPARE,
	PLAN,
	ARMING
};

static const struct {
	enum flag_id id;
	enum effect effect;
} rows[] = {
	{FLAG_NO_NBT, COMPARE},
	{FLAG_IGNORE, COMPARE},
	{FLAG_TOLERANCE, COMPARE},
	{FLAG_MATCH, COMPARE},
	{FLAG_SELECT, COMPARE},
	{FLAG_IGNORE_FILE, COMPARE},
	{FLAG_FROM, PLAN},
	{FLAG_LIMIT, PLAN},
	{FLAG_KEEP_GOING, NOTHING},
	{FLAG_RESUME, NOTHING},
	{FLAG_FREEZE, NOTHING},
	{FLAG_REPLACE_EXISTING, NOTHING},
	{FLAG_EXPECT_WORLD_DIR, NOTHING},
	{FLAG_FULL, NOTHING},
	{FLAG_RADIUS, NOTHING},
	{FLAG_NAME, NOTHING},
	{FLAG_LAB, ARMING},
	{FLAG_API_PORT, ARMING},
	{FLAG_TARGET, ARMING},
	{FLAG_TIMEOUT, NOTHING},
};

struct options_state {
	size_t edited; /* the row that the prompt is for, since a search may move the cursor */
};

static void replan(struct view *view)
{
	if (view->ops == &restore_view)
		app_outdate_tab(view);
}

/* Enter on --match steps through its values. */
static const char *next_match(const char *value)
{
	if (g_str_equal(value, "nearest"))
		return "index";
	return g_str_equal(value, "index") ? "" : "nearest";
}

static void set(void *owner, const char *text)
{
	struct view *view = owner;
	size_t row = ((struct options_state *)view->state)->edited;
	g_autoptr(GError) error = NULL;

	bridge_session_cancel(view->app);
	if (!flags_set(&view->app->options.flags, rows[row].id, text, &error))
		app_say(view->app, BAD, "%s", error->message);
	else if (rows[row].effect == COMPARE)
		app_compare_again(view->app);
	else if (rows[row].effect == PLAN)
		app_each_view(view->app, replan);
	else if (rows[row].effect == ARMING)
		g_clear_pointer(&view->app->armed, g_free);
}

static size_t options_row_count(const struct view *view G_GNUC_UNUSED)
{
	return G_N_ELEMENTS(rows);
}

static void options_row_text(const struct view *view G_GNUC_UNUSED, size_t row, GString *out)
{
	g_string_append_printf(out, "--%s", flag_help(rows[row].id)->name);
}

static void options_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct flag_help *help = flag_help(rows[row].id);
	g_autofree char *value = flags_get(&view->app->options.flags, rows[row].id);
	const char *unset = help->value ? "-" : "off";

	pen_column(pen, ACCENT, -NAME_CELLS, " --%s", help->name);
	if (*value)
		pen_column(pen, CHANGED | BOLD,
			   -MAX((int)strlen(value) + 1, MAX(4, pen_room(pen) - HELP_CELLS)), "%s",
			   value);
	else
		pen_column(pen, PLAIN, -MAX(4, pen_room(pen) - HELP_CELLS), "%s", unset);
	pen_text(pen, QUIET, help->text);
}

static void options_draw(struct view *view, struct area body, struct pen *status)
{
	area_rule(&body, "Flags");
	view_draw_rows(view, body, "");
	if (view->app->options_unapplied)
		pen_printf(status, CHANGED,
			   " These flags are newer than the comparison: %s applies them.",
			   KEY_FOR(EVERYWHERE, RELOAD));
	else
		pen_printf(status, QUIET,
			   " %s switches or edits; an empty line unsets. Nothing is saved.",
			   KEY_FOR(EVERYWHERE, OPEN));
}

static bool options_act(struct view *view, enum action action)
{
	size_t row = view_row(view);
	const struct flag_help *help = flag_help(rows[row].id);
	g_autofree char *label = g_strdup_printf("--%s ", help->name);
	g_autofree char *value = flags_get(&view->app->options.flags, rows[row].id);

	/* Leaving must not cancel the load that applies what was changed. */
	if (action == ACTION_CANCEL)
		return app_pop(view->app);
	if (action != ACTION_OPEN)
		return false;
	((struct options_state *)view->state)->edited = row;
	if (app_busy(view->app))
		app_say(view->app, CHANGED, "%s", app_busy(view->app));
	else if (!help->value)
		set(view, *value ? "" : "on");
	else if (rows[row].id == FLAG_MATCH)
		set(view, next_match(value));
	else
		prompt_line(view->app->prompt, label, value, set, view);
	return true;
}

const struct view_ops options_view = {
	.title = "Options",
	.state_size = sizeof(struct options_state),
	.row_count = options_row_count,
	.row_text = options_row_text,
	.draw = options_draw,
	.draw_row = options_draw_row,
	.act = options_act,
};
