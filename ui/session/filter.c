#include "ui/session/filter.h"

static void outdate_filter(struct view *view)
{
	view->filter_stale = true;
}

static void filter_done(void *owner, void *data, const GError *error)
{
	struct app *app = owner;

	if (error) {
		app_say(app, BAD, "%s", error->message);
		return;
	}
	app->filtered = matches_ref(data);
	app_each_view(app, outdate_filter);
}

static const struct job_ops filter_job = {
	.label = "Filtering", .work = matches_work, .done = filter_done, .free = matches_unref};

void filter_again(struct app *app)
{
	jobs_cancel(app->jobs, &filter_job);
	g_clear_pointer(&app->filtered, matches_unref);
	app_each_view(app, outdate_filter);
	if (app->filter)
		jobs_start(app->jobs, &filter_job, app, matches_new(app->filter, app->forks));
}

void filter_set(struct app *app, struct query *query)
{
	g_clear_pointer(&app->filter, query_unref);
	app->filter = query ? query_ref(query) : NULL;
	filter_again(app);
}

static void filter_by(void *owner, const char *text)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(query_t) query = *text ? query_new(text, &error) : NULL;

	if (error)
		app_say(owner, BAD, "%s (f and Up bring it back)", error->message);
	else
		filter_set(owner, query);
}

void filter_ask(struct app *app)
{
	prompt_line(app->prompt, "filter: ", app->filter ? query_text(app->filter) : "", filter_by,
		    app);
}
