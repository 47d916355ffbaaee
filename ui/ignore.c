#include "ui/ignore.h"

#include "base/text.h"
#include "compare/ignores.h"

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
		app_say(app, PLAIN,
			"There is no NBT path or changed block under the cursor to ignore.");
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

/* The data of the job that looks for paths that match nothing. */
struct ignore_check {
	struct comparison *comparison;
	struct block_diff *block_diff; /* or NULL */
	char **unmatched;
};

static bool ignore_check_work(void *data, struct task *task, GError **error)
{
	struct ignore_check *check = data;

	check->unmatched = ignores_unmatched(check->comparison->options.ignore, check->comparison,
					     check->block_diff ? check->block_diff->blocks : NULL,
					     task, error);
	return check->unmatched != NULL;
}

static void ignore_check_done(void *app, void *data, const GError *error)
{
	const struct ignore_check *check = data;
	g_autofree char *list = error ? NULL : g_strjoinv(", ", check->unmatched);

	if (error)
		app_say(app, BAD, "%s", error->message);
	else if (*list)
		app_say(app, CHANGED, "Warning: the ignored %s nothing: %s",
			text_plural(g_strv_length(check->unmatched), "path matches", "paths match"),
			list);
}

static void ignore_check_free(void *data)
{
	struct ignore_check *check = data;

	comparison_unref(check->comparison);
	g_clear_pointer(&check->block_diff, block_diff_unref);
	g_strfreev(check->unmatched);
	g_free(check);
}

static const struct job_ops ignore_check_job = {
	.work = ignore_check_work, .done = ignore_check_done, .free = ignore_check_free};

void ignore_check(struct app *app)
{
	struct comparison *comparison = session_comparison(app->session);
	struct ignore_check check;

	jobs_cancel(app->jobs, &ignore_check_job);
	if (!comparison || comparison->awaits_nbt || !comparison->options.ignore ||
	    (session_scope(app->session).blocks && !session_blocks(app->session)))
		return;
	check = (struct ignore_check){.comparison = comparison_ref(comparison),
				      .block_diff =
					      block_diff_ref(session_block_diff(app->session))};
	jobs_start(app->jobs, &ignore_check_job, app, g_memdup2(&check, sizeof(check)));
}
