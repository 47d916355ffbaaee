#include "ui/search.h"

struct search {
	struct filter *wanted;
	struct matches *matches;
	bool for_difference;
	bool from_edge; /* `place` and `left` wait until the filter has run on the view */
	int direction;
	size_t place, left; /* the last row tried, and how many are still to try */
};

struct search *search_new(void)
{
	return g_new0(struct search, 1);
}

void search_free(struct search *search)
{
	g_clear_pointer(&search->wanted, filter_unref);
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
	search->from_edge = false;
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
	if (!search->wanted)
		app_say(app, PLAIN, "No search yet: %s starts one.", KEY_FOR(EVERYWHERE, SEARCH));
	else if (search->matches)
		begin(app, false, direction);
	else if (!jobs_running(app->jobs, &matches_job))
		jobs_start(app->jobs, &matches_job, app,
			   matches_new(search->wanted, session_fork(app->session, A),
				       session_fork(app->session, B),
				       session_comparison(app->session)));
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
		g_clear_pointer(&app->search->wanted, filter_unref);
		app->search->wanted = filter_parse(text, &error);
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

/* The filter hides no row of the Map or of an entity's tree, so it is asked here. */
static bool is_wanted_difference(const struct view *view, size_t row)
{
	const struct matches *matches = session_matches(view->session);
	struct row_entity entity = view_entity(view, row);
	g_autofree char *path = NULL;

	if (!view->ops->differs(view, row))
		return false;
	if (!matches)
		return true;
	if (view->ops->scope != SCOPE_ENTITY)
		return view->kept || entity.index[row_entity_side(entity)] == NO_INDEX ||
		       matches_entity(matches, entity);
	if (!matches->filter->paths->len)
		return true;
	path = view->ops->path(view, row);
	return path && filter_wants_path(matches->filter, path);
}

/* The Overview lists only some entities, so its search goes on in Order, which has them all. */
static void continue_in_order(struct app *app)
{
	struct view *order = app_show_numbered(app, TAB_ORDER);

	app->search->from_edge = true;
	app->search->left = order->ops->row_count(order);
}

/* Tells whether the search has found an entity that the filter does not hide. */
static bool found_visible_entity(const struct app *app)
{
	const struct matches *found = app->search->matches, *filter = session_matches(app->session);

	for (int side = A; side <= B && found->forks[side]; side++)
		for (size_t i = 0; i < found->forks[side]->count; i++)
			if (found->found[side][i] &&
			    (!filter ||
			     matches_entity(filter, session_entity(app->session, side, i))))
				return true;
	return false;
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
	if (search->from_edge) {
		search->from_edge = false;
		search->left = count;
		search->place = search->direction > 0 ? count - 1 : 0;
	}
	while (search->left > 0) {
		size_t row;

		search->place = (search->place + count + search->direction) % count;
		search->left--;
		row = view_row_at(view, search->place);
		if (search->for_difference ? is_wanted_difference(view, row)
					   : app_row_matches(view, row, search->matches, scratch)) {
			view_go_to(view, row);
			search_cancel(app);
			return false;
		}
		if (search->left % 256 == 255 && g_get_monotonic_time() > deadline)
			return true;
	}
	if (!search->for_difference && view->ops->key == TAB_OVERVIEW &&
	    found_visible_entity(app)) {
		continue_in_order(app);
		return true;
	}
	if (search->for_difference)
		app_say(app, PLAIN, "No more differences.");
	else
		app_say(app, BAD, "No match for '%s'.", search->wanted->text);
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
