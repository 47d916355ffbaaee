#include "ui/session/load.h"

#include "input/input.h"
#include "ui/restore/bridge_session.h"
#include "ui/search.h"
#include "ui/session/block_diff.h"
#include "ui/session/filter.h"
#include "ui/session/ranking.h"

/* What is shown once a load is done. */
enum arrival {
	SAME_TAB,
	SAME_PLACE, /* each cursor also stays on its entity */
	FIRST_TAB,
};

struct load {
	char *paths[2];
	const char *dimension;
	struct fork *forks[2];
	struct comparison *comparison;
	struct ranking *ranking;
	struct compare_options options;
	enum arrival arrival;
	bool changed[2];
};

static const struct job_ops watch_job;

static void load_free(void *data)
{
	struct load *load = data;

	for (int side = A; side <= B; side++) {
		g_free(load->paths[side]);
		g_clear_pointer(&load->forks[side], fork_unref);
	}
	g_clear_pointer(&load->comparison, comparison_unref);
	g_clear_pointer(&load->ranking, ranking_free);
	g_free(load);
}

void load_clear(struct app *app)
{
	for (int side = A; side <= B; side++) {
		g_clear_pointer(&app->forks[side], fork_unref);
		app->changed_on_disk[side] = false;
	}
	g_clear_pointer(&app->comparison, comparison_unref);
	g_clear_pointer(&app->verdict, diff_verdict_free);
	g_clear_pointer(&app->ranking, ranking_free);
}

static void make_stale(struct view *view)
{
	if (view->ops->key)
		app_outdate_tab(view);
	else
		view->stale = view != view->app->browser;
}

static void drop_anchor(struct view *view)
{
	struct row_entity entity;
	enum side side;

	if (view->stale || view == view->app->browser)
		return;
	entity = view_entity(view, view_row(view));
	side = row_entity_side(entity);
	view->anchor = (struct anchor){.set = view_row(view) != NO_ROW,
				       .on_record = entity.index[side] != NO_INDEX,
				       .side = side,
				       .row = view_row(view)};
	if (view->anchor.on_record)
		view->anchor.uuid = view->app->forks[side]->records[entity.index[side]].uuid;
}

/* Takes over `ranking`. */
static void install(struct app *app, struct fork *a, struct fork *b, struct comparison *comparison,
		    struct ranking *ranking)
{
	jobs_cancel(app->jobs, &watch_job);
	bridge_session_cancel(app); /* the answer would lead to a question about the old forks */
	load_clear(app);
	app->forks[A] = fork_ref(a);
	app->forks[B] = b ? fork_ref(b) : NULL;
	app->comparison = comparison ? comparison_ref(comparison) : NULL;
	app->ranking = ranking;
	app_each_view(app, make_stale);
	search_forget(app);
	filter_again(app);
	block_diff_forget(app);
	block_diff_judge(app);
	if (app->verdict && app->verdict->blocks.result == DIFF_UNDECIDED)
		session_read_blocks(app, false);
}

static bool load_work(void *data, struct task *task, GError **error)
{
	struct load *load = data;
	const struct diff_options options = {.compare = load->options};
	struct diff_scope scope;

	if (!sides_load(load->paths, load->dimension, load->forks, task, error))
		return false;
	if (!load->forks[B])
		return true;
	scope = diff_scope_of(&options, load->forks[A]->is_save && load->forks[B]->is_save);
	load->comparison =
		compare_forks(load->forks[A], load->forks[B], &scope.compare, task, error);
	if (load->comparison)
		load->ranking = ranking_new(load->comparison);
	return load->comparison;
}

static void load_done(void *owner, void *data, const GError *error)
{
	struct app *app = owner;
	struct load *load = data;

	if (error && !app->forks[A] && !app->browsing) {
		app->failure = g_error_copy(error);
		app->quit = true;
	} else if (error || app_busy(app)) {
		app_say(app, BAD, "%s", error ? error->message : app_busy(app));
	} else {
		if (load->arrival == SAME_PLACE)
			app_each_view(app, drop_anchor);
		install(app, load->forks[A], load->forks[B], load->comparison,
			g_steal_pointer(&load->ranking));
		app->options_unapplied = false;
		/* An overlay was opened during the load, so it is in use and stays. */
		if (load->arrival == FIRST_TAB) {
			app->browsing = false;
			app->tab = 0;
		}
	}
}

static const struct job_ops load_job = {
	.label = "Loading", .work = load_work, .done = load_done, .free = load_free};

static void start(struct app *app, const char *a, const char *b, enum arrival arrival)
{
	struct load load = {.paths = {g_strdup(a), g_strdup(b)},
			    .options = app->options.restore.check.compare,
			    .dimension = app->options.dimension,
			    .arrival = arrival};

	jobs_start(app->jobs, &load_job, app, g_memdup2(&load, sizeof(load)));
}

void load_paths(struct app *app, const char *a, const char *b)
{
	start(app, a, b, app->browsing || app->overlays->len ? FIRST_TAB : SAME_TAB);
	g_ptr_array_set_size(app->overlays, 0);
}

bool load_running(const struct app *app)
{
	return jobs_running(app->jobs, &load_job);
}

void load_again(struct app *app)
{
	const struct load *running = jobs_data(app->jobs, &load_job);

	if (app_busy(app))
		app_say(app, BAD, "%s", app_busy(app));
	else if (running)
		start(app, running->paths[A], running->paths[B], running->arrival);
	else if (app->forks[A])
		start(app, app->forks[A]->dir, app->forks[B] ? app->forks[B]->dir : NULL,
		      SAME_PLACE);
}

void load_comparison(struct app *app, struct comparison *comparison)
{
	jobs_cancel(app->jobs, &load_job);
	install(app, comparison->a, comparison->b, comparison, ranking_new(comparison));
}

static bool watch_work(void *data, struct task *task, GError **error)
{
	struct load *load = data;

	for (int side = A; side <= B && load->forks[side]; side++)
		load->changed[side] = !fork_unchanged(load->forks[side], NULL);
	return task_continues(task, error);
}

static void watch_done(void *owner, void *data, const GError *error)
{
	struct app *app = owner;
	const struct load *load = data;

	for (int side = A; side <= B && !error; side++)
		app->changed_on_disk[side] = load->changed[side];
}

static const struct job_ops watch_job = {.work = watch_work, .done = watch_done, .free = load_free};

void load_watch(struct app *app)
{
	struct load *load;

	if (!app->forks[A] || jobs_running(app->jobs, &watch_job))
		return;
	load = g_new0(struct load, 1);
	for (int side = A; side <= B && app->forks[side]; side++)
		load->forks[side] = fork_ref(app->forks[side]);
	jobs_start(app->jobs, &watch_job, app, load);
}
