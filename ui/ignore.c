#include "ui/ignore.h"

/* Says why, and returns false, if nothing can be compared again now. */
static bool can_compare(struct app *app)
{
	if (app->browsing || !session_comparison(app->session))
		app_say(app, PLAIN, "Only a comparison of two sides ignores paths.");
	else if (app_busy(app))
		app_say(app, BAD, "%s", app_busy(app));
	else
		return true;
	return false;
}

static bool set_ignored(struct app *app, const char *line)
{
	g_autoptr(GError) error = NULL;

	if (!flags_set(&app->options.flags, FLAG_IGNORE, line, &error)) {
		app_say(app, BAD, "%s", error->message);
		return false;
	}
	app_compare_again(app);
	return true;
}

void ignore_under_cursor(struct view *view)
{
	struct app *app = view->app;
	char **ignored = app->options.flags.typed[FLAG_IGNORE];
	g_autofree char *before = flags_get(&app->options.flags, FLAG_IGNORE);
	g_autofree char *path = NULL, *after = NULL;

	if (!can_compare(app))
		return;
	if (view->ops->path && view_row(view) != NO_ROW)
		path = view->ops->path(view, view_row(view));
	if (!path || !*path || g_str_equal(path, WHOLE_NBT)) {
		app_say(app, PLAIN, "There is no NBT path under the cursor to ignore.");
		return;
	}
	if (ignored && g_strv_contains((const char *const *)ignored, path)) {
		app_say(app, PLAIN, "%s is already ignored.", path);
		return;
	}
	after = g_strjoin(" ", before, path, NULL);
	if (set_ignored(app, after))
		app_say(app, PLAIN, "Ignoring %s everywhere: %s undoes that.", path,
			KEY_FOR(EVERYWHERE, UNIGNORE));
}

void ignore_undo(struct app *app)
{
	g_auto(GStrv) paths = g_strdupv(app->options.flags.typed[FLAG_IGNORE]);
	g_autofree char *last = NULL, *rest = NULL;

	if (!can_compare(app))
		return;
	if (!paths || !*paths) {
		app_say(app, PLAIN, "--ignore has no path to take back.");
		return;
	}
	last = g_steal_pointer(&paths[g_strv_length(paths) - 1]);
	rest = g_strjoinv(" ", paths);
	if (set_ignored(app, rest))
		app_say(app, PLAIN, "Comparing %s again.", last);
}
