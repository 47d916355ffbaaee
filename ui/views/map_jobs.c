#include "ui/views/map_jobs.h"

#include "ui/views/map_draw.h"

#define QUICK_PLOT 50000 /* so many entities and moves take a few milliseconds to plot */

static void plot_done(void *owner, void *data, const GError *error)
{
	struct view *view = owner;
	struct map *map = view->state;
	const struct viewport *viewport;

	(void)error;
	g_clear_pointer(&map->plot, plot_unref);
	map->plot = plot_ref(data);
	if (!map->plot->fit)
		return;
	viewport = &map->plot->viewport;
	map->viewport = *viewport;
	map->fit = FIT_NONE;
	map->x = ((double)viewport->left + viewport->width / 2.0) * viewport->scale;
	map->z = ((double)viewport->top + viewport->height / 2.0) * viewport->scale * 2;
	map->row = NO_ROW;
	map->on_site = false;
	if (!map->plot->focused)
		return;
	map->x = map->plot->focus.x;
	map->z = map->plot->focus.z;
	map->row = view_row(view);
	map->on_row = map->waiting = false;
}

static const struct job_ops plot_job = {.work = plot_work, .done = plot_done, .free = plot_unref};

static void trails_done(void *owner, void *data, const GError *error)
{
	struct map *map = owner;

	(void)error;
	g_clear_pointer(&map->trails, trails_unref);
	map->trails = trails_ref(data);
}

static const struct job_ops trails_job = {
	.work = trails_work, .done = trails_done, .free = trails_unref};

static void ground_done(void *owner, void *data, const GError *error)
{
	struct map *map = owner;

	(void)error;
	g_clear_pointer(&map->ground, ground_plot_unref);
	map->ground = ground_plot_ref(data);
}

static const struct job_ops ground_job = {
	.work = ground_plot_work, .done = ground_done, .free = ground_plot_unref};

void map_drop_plots(struct view *view)
{
	struct map *map = view->state;

	jobs_cancel(view->app->jobs, &plot_job);
	g_clear_pointer(&map->asked, plot_unref);
	g_clear_pointer(&map->plot, plot_unref);
}

static bool same_viewport(const struct viewport *a, const struct viewport *b)
{
	return a->scale == b->scale && a->left == b->left && a->top == b->top &&
	       a->width == b->width && a->height == b->height;
}

/* A run that grows is listed again, so it is known by its folder. */
static bool same_run(const struct run_folder *a, const struct run_folder *b)
{
	return a && b ? g_str_equal(a->dir, b->dir) : a == b;
}

/* While a run plays, the trails may lag behind, since a job that is under way is left to finish. */
void map_ask_for_trails(struct view *view)
{
	struct map *map = view->state;
	struct run_folder *a = session_run(view->session, A), *b = session_run(view->session, B);
	const char *dimension = map->dimension;
	int64_t step = session_step(view->session);
	bool shown = session_shows_frames(view->session);

	if (map->trails &&
	    !(shown && same_run(map->trails->runs[A], a) && same_run(map->trails->runs[B], b)))
		g_clear_pointer(&map->trails, trails_unref);
	if (shown && (!map->trails || map->trails->step != step) &&
	    !jobs_running(view->app->jobs, &trails_job))
		jobs_start(view->app->jobs, &trails_job, map, trails_new(a, b, step, dimension));
}

/* Waiting for a job would blank the Map between each two frames of a run that plays. */
static bool is_made_at_once(const struct plot *plot)
{
	const struct trails *trails = plot->trails;
	size_t entities = plot->comparison ? plot->comparison->aligned_count : plot->fork->count;

	return trails && entities + trails->moves[A]->len + trails->moves[B]->len <= QUICK_PLOT;
}

void map_ask_for_plot(struct view *view)
{
	struct map *map = view->state;
	struct app *app = view->app;
	const struct plot *asked = map->asked;
	struct block_comparison *blocks = session_blocks(view->session);

	if (asked && asked->matches == session_matches(view->session) && asked->blocks == blocks &&
	    asked->trails == map->trails &&
	    (map->fit ? asked->fit && asked != map->plot
		      : same_viewport(&asked->viewport, &map->viewport)))
		return;
	g_clear_pointer(&map->asked, plot_unref);
	map->asked = plot_new(map->viewport, map->fit, map->dimension,
			      session_fork(view->session, A), session_comparison(view->session),
			      session_matches(view->session), blocks, map->trails);
	if (is_made_at_once(map->asked)) {
		jobs_cancel(app->jobs, &plot_job);
		plot_work(map->asked, NULL, NULL);
		plot_done(view, map->asked, NULL);
	} else {
		jobs_start(app->jobs, &plot_job, view, plot_ref(map->asked));
	}
}

static bool has_world(const struct view *view)
{
	const struct fork *b = session_fork(view->session, B);

	return session_fork(view->session, A)->has_world || (b && b->has_world);
}

/* The older ground stays on screen until the new one is in, so that a run plays smoothly. */
void map_ask_for_ground(struct view *view)
{
	struct map *map = view->state;
	struct fork *a = session_fork(view->session, A), *b = session_fork(view->session, B);
	const struct ground_plot *asked = map->ground_asked;

	if (asked && asked->forks[A] == a && asked->forks[B] == b &&
	    same_viewport(&asked->viewport, &map->viewport))
		return;
	jobs_cancel(view->app->jobs, &ground_job);
	g_clear_pointer(&map->ground_asked, ground_plot_unref);
	if (!has_world(view)) {
		g_clear_pointer(&map->ground, ground_plot_unref);
		return;
	}
	map->ground_asked = ground_plot_new(map->viewport, map->dimension, a, b, map->ground);
	jobs_start(view->app->jobs, &ground_job, map, ground_plot_ref(map->ground_asked));
}

void map_drop_trails(struct view *view)
{
	struct map *map = view->state;

	jobs_cancel(view->app->jobs, &trails_job);
	g_clear_pointer(&map->trails, trails_unref);
}

void map_drop_ground(struct view *view)
{
	struct map *map = view->state;

	jobs_cancel(view->app->jobs, &ground_job);
	g_clear_pointer(&map->ground_asked, ground_plot_unref);
	g_clear_pointer(&map->ground, ground_plot_unref);
}
