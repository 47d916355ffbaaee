#include "ui/search.h"

struct search {
	struct query *query;
	struct matches *matches;
	bool for_difference;
	int direction;
	size_t place, left; /* the last row tried, and how many are still to try */
};

struct search *search_new(void)
{
	return g_new0(struct search, 1);
}

void search_free(struct search *search)
{
	g_clear_pointer(&search->query, query_unref);
	g_clear_pointer(&search->matches, matches_unref);
	g_free(search);
}

static void begin(struct app *app, bool for_difference, int direction)
{
	struct search *search = app->search;
	struct view *view = app_view(app);
	size_t count = view ? view_count(view) : 0;

	/* The view may have closed while the matches were being found. */
	if (!view)
		return;
	search->for_difference = for_difference;
	search->direction = direction;
	search->place = MIN(view->cursor, count - 1);
	search->left = count;
	if (for_difference && count)
		search->left = direction > 0 ? count - 1 - search->place : search->place;
	if (!search->left)
		app_say(app, PLAIN, for_difference ? "No more differences." : "Nothing to search.");
}

static void matches_done(void *owner, void *data, const GError *error)
{
	struct app *app = owner;

	if (error) {
		app_say(app, BAD, "%s", error->message);
		return;
	}
	app->search->matches = matches_ref(data);
	begin(app, false, app->search->direction);
}

static const struct job_ops matches_job = {
	.label = "Searching", .work = matches_work, .done = matches_done, .free = matches_unref};

void search_next_match(struct app *app, int direction)
{
	struct search *search = app->search;

	search->direction = direction;
	if (!search->query)
		app_say(app, PLAIN, "No search yet: %s starts one.", KEY_FOR(EVERYWHERE, SEARCH));
	else if (search->matches)
		begin(app, false, direction);
	else if (!jobs_running(app->jobs, &matches_job))
		jobs_start(app->jobs, &matches_job, app,
			   matches_new(search->query, session_fork(app->session, A),
				       session_fork(app->session, B)));
}

void search_next_difference(struct app *app, int direction)
{
	if (app_view(app)->ops->differs)
		begin(app, true, direction);
}

static void search_for(void *owner, const char *text)
{
	struct app *app = owner;
	g_autoptr(GError) error = NULL;

	if (*text) {
		search_forget(app);
		g_clear_pointer(&app->search->query, query_unref);
		app->search->query = query_new(text, &error);
	}
	if (error)
		app_say(app, BAD, "%s", error->message);
	else
		search_next_match(app, 1);
}

void search_ask(struct app *app)
{
	prompt_line(app->prompt, "/", "", search_for, app);
}

bool search_continue(struct app *app)
{
	struct search *search = app->search;
	struct view *view = search->left ? app_view(app) : NULL;
	size_t count = view ? view_count(view) : 0;
	gint64 deadline = g_get_monotonic_time() + APP_SLICE_MICROSECONDS;
	g_autoptr(GString) scratch = g_string_new(NULL);

	if (!count || (search->for_difference && !view->ops->differs)) {
		search_cancel(app);
		return false;
	}
	while (search->left > 0) {
		size_t row;

		search->place = (search->place + count + search->direction) % count;
		search->left--;
		row = view_row_at(view, search->place);
		if (search->for_difference ? view->ops->differs(view, row)
					   : app_row_matches(view, row, search->matches, scratch)) {
			view_go_to(view, row);
			search_cancel(app);
			return false;
		}
		if (search->left % 256 == 255 && g_get_monotonic_time() > deadline)
			return true;
	}
	if (search->for_difference)
		app_say(app, PLAIN, "No more differences.");
	else
		app_say(app, BAD, "No match for '%s'.", query_text(search->query));
	return false;
}

bool search_cancel(struct app *app)
{
	bool looking = app->search->left > 0;

	app->search->left = 0;
	return looking;
}

void search_forget(struct app *app)
{
	search_cancel(app);
	jobs_cancel(app->jobs, &matches_job);
	g_clear_pointer(&app->search->matches, matches_unref);
}
