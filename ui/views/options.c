#include <math.h>
#include <string.h>

#include "base/number.h"
#include "nbt/path.h"
#include "ui/restore/bridge_session.h"
#include "ui/views/views.h"

#define NAME_CELLS 20
#define VALUE_CELLS 16

enum kind {
	SWITCH,
	COUNT,
	PORT,
	AMOUNT,
	RADIUS,
	TEXT,
	PATHS
};

/* What has to be done again once it changes. */
enum effect {
	NOTHING,
	COMPARE,
	PLAN,
	ARMING
};

static const struct setting {
	const char *name;
	enum kind kind;
	enum effect effect;
	size_t offset;
	const char *help;
} settings[] = {
#define AT(field) offsetof(struct explorer_options, field)
	{"--no-nbt", SWITCH, COMPARE, AT(restore.check.compare.no_nbt),
	 "leave NBT out of the comparison"},
	{"--ignore", PATHS, COMPARE, AT(restore.check.compare.ignore),
	 "NBT paths, with spaces between"},
	{"--tolerance", AMOUNT, COMPARE, AT(restore.check.compare.tolerance),
	 "a difference too small to count"},
	{"--match index", SWITCH, COMPARE, AT(restore.check.compare.match_index),
	 "pair by index, not by uuid"},
	{"--from", COUNT, PLAN, AT(from), "the first record to restore"},
	{"--limit", COUNT, PLAN, AT(limit), "how many to restore; 0 for the rest"},
	{"--keep-going", SWITCH, NOTHING, AT(restore.keep_going), "go on after a refusal"},
	{"--resume", SWITCH, NOTHING, AT(restore.resume), "go on from what the world holds"},
	{"--freeze", SWITCH, NOTHING, AT(restore.freeze), "freeze ticks while summoning"},
	{"--replace-existing", SWITCH, NOTHING, AT(restore.replace_existing),
	 "first kill what is in those chunks"},
	{"--expect-world-dir", TEXT, NOTHING, AT(restore.expect_world_dir),
	 "refuse any other world"},
	{"--full", SWITCH, NOTHING, AT(restore.check.full), "the check also needs equal entities"},
	{"--radius", RADIUS, NOTHING, AT(restore.check.radius),
	 "of the check; empty for the fork's"},
	{"--name", TEXT, NOTHING, AT(restore.check.name), "of the check's snapshot"},
	{"--lab", SWITCH, ARMING, AT(lab), "rehearse in the built-in lab"},
	{"--api-port", PORT, ARMING, AT(bridge.port), "0 finds a Go daemon, or takes 8765"},
	{"--target", TEXT, ARMING, AT(bridge.target), "which of the bridge's games"},
	{"--timeout", AMOUNT, NOTHING, AT(bridge.timeout), "seconds for a reply; 0 for the usual"},
};

struct settings_state {
	size_t edited; /* the row that the prompt is about; a search may move the cursor meanwhile
			*/
};

static void *field_of(const struct view *view, size_t row)
{
	return (char *)&view->app->options + settings[row].offset;
}

static char *value_text(const struct view *view, size_t row)
{
	const void *field = field_of(view, row);

	switch (settings[row].kind) {
	case SWITCH:
		return g_strdup(*(const bool *)field ? "on" : "off");
	case COUNT:
		return g_strdup_printf("%zu", *(const size_t *)field);
	case PORT:
		return g_strdup_printf("%u", *(const unsigned *)field);
	case RADIUS:
	case AMOUNT:
		if (settings[row].kind == RADIUS && !view->app->options.restore.check.has_radius)
			break;
		return g_strdup(number_brief(*(const double *)field).text);
	case TEXT:
		return g_strdup(*(char *const *)field ? *(char *const *)field : "");
	case PATHS:
		if (*(char **const *)field)
			return g_strjoinv(" ", *(char **const *)field);
		break;
	}
	return g_strdup("");
}

static char **split_paths(const char *text, GError **error)
{
	g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

	for (const char *start; *(start = text += strspn(text, " "));) {
		g_autoptr(nbt_path_t) path = nbt_path_read(&text, SNBT_RECORDED, error);
		g_autofree char *spelled = g_strndup(start, text - start);

		if (!path)
			return NULL;
		g_strv_builder_add(paths, spelled);
	}
	return g_strv_builder_end(paths);
}

/* Work that is under way may still point at an earlier value, so none is freed before the end. */
static char **keep(struct app *app, char **strings)
{
	g_ptr_array_add(app->typed, strings);
	return strings;
}

static bool store(struct view *view, size_t row, const char *text, GError **error)
{
	void *field = field_of(view, row);
	enum kind kind = settings[row].kind;
	char *end, **paths;
	double amount = g_ascii_strtod(text, &end);
	guint64 count = 0;

	switch (kind) {
	case SWITCH:
		*(bool *)field = !*(bool *)field;
		break;
	case COUNT:
	case PORT:
		if (*text && !g_ascii_string_to_unsigned(text, 10, 0,
							 kind == PORT ? G_MAXUINT16 : G_MAXSSIZE,
							 &count, error))
			return false;
		if (kind == PORT)
			*(unsigned *)field = count;
		else
			*(size_t *)field = count;
		break;
	case RADIUS:
	case AMOUNT:
		if (*end || !isfinite(amount) || amount < 0)
			return fail(error, ERROR_INPUT, "'%s' is not a number, 0 or more", text);
		*(double *)field = amount;
		if (kind == RADIUS)
			view->app->options.restore.check.has_radius = *text;
		break;
	case TEXT:
		*(char **)field = *keep(view->app, g_strsplit(text, "\n", 1));
		break;
	case PATHS:
		paths = split_paths(text, error);
		if (!paths)
			return false;
		*(char ***)field = keep(view->app, paths);
		break;
	}
	return true;
}

static void replan(struct view *view)
{
	if (view->ops == &restore_view)
		app_outdate_tab(view);
}

static void compare_again(struct app *app)
{
	if (!session_comparison(app->session) && !session_is_loading(app->session))
		return;
	app->options_unapplied = true;
	app_reload(app);
}

static void set(void *owner, const char *text)
{
	struct view *view = owner;
	size_t row = ((struct settings_state *)view->state)->edited;
	g_autoptr(GError) error = NULL;

	bridge_session_cancel(view->app);
	if (!store(view, row, text, &error))
		app_say(view->app, BAD, "%s: %s", settings[row].name, error->message);
	else if (settings[row].effect == COMPARE)
		compare_again(view->app);
	else if (settings[row].effect == PLAN)
		app_each_view(view->app, replan);
	else if (settings[row].effect == ARMING)
		g_clear_pointer(&view->app->armed, g_free);
}

static size_t settings_row_count(const struct view *view)
{
	(void)view;
	return G_N_ELEMENTS(settings);
}

static void settings_row_text(const struct view *view, size_t row, GString *out)
{
	(void)view;
	g_string_append(out, settings[row].name);
}

static void settings_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	g_autofree char *value = value_text(view, row);
	bool set = *value && !g_str_equal(value, "off") && !g_str_equal(value, "0");

	pen_column(pen, ACCENT, -NAME_CELLS, " %s", settings[row].name);
	pen_column(pen, set ? CHANGED | BOLD : PLAIN, -MAX(VALUE_CELLS, pen_room(pen) - 42), "%s",
		   value);
	pen_text(pen, QUIET, settings[row].help);
}

static void settings_draw(struct view *view, struct area body, struct pen *status)
{
	area_rule(&body, "Flags");
	view_draw_rows(view, body, "");
	if (view->app->options_unapplied)
		pen_text(status, CHANGED,
			 " These flags are newer than the comparison: R applies them.");
	else
		pen_text(status, QUIET, " Enter switches or edits. Nothing is saved.");
}

static bool settings_act(struct view *view, enum action action)
{
	size_t row = view_row(view);
	g_autofree char *label = g_strdup_printf("%s ", settings[row].name);
	g_autofree char *value = value_text(view, row);

	/* Leaving must not cancel the load that applies what was changed. */
	if (action == ACTION_CANCEL)
		return app_pop(view->app);
	if (action != ACTION_OPEN)
		return false;
	((struct settings_state *)view->state)->edited = row;
	if (app_busy(view->app))
		app_say(view->app, CHANGED, "%s", app_busy(view->app));
	else if (settings[row].kind == SWITCH)
		set(view, "");
	else
		prompt_line(view->app->prompt, label, g_str_equal(value, "0") ? "" : value, set,
			    view);
	return true;
}

const struct view_ops options_view = {
	.title = "Options",
	.state_size = sizeof(struct settings_state),
	.row_count = settings_row_count,
	.row_text = settings_row_text,
	.draw = settings_draw,
	.draw_row = settings_draw_row,
	.act = settings_act,
};
