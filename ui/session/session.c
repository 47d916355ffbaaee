#include "ui/session/session.h"

#include "ui/session/dimensions.h"
#include "ui/session/labels.h"
#include "ui/session/state.h"

struct session *session_new(struct jobs *jobs, const struct flags *flags,
			    const struct session_listener *listener, void *owner)
{
	struct session session = {
		.jobs = jobs, .flags = flags, .listener = listener, .owner = owner};

	return g_memdup2(&session, sizeof(session));
}

static void close_forks(struct session *session)
{
	for (int side = A; side <= B; side++) {
		g_clear_pointer(&session->forks[side], fork_unref);
		g_clear_pointer(&session->labels[side], g_free);
		session->changed_on_disk[side] = false;
	}
	g_clear_pointer(&session->comparison, comparison_unref);
	g_clear_pointer(&session->ranking, ranking_free);
	g_clear_pointer(&session->crowds, crowds_free);
	g_clear_pointer(&session->dimensions, g_ptr_array_unref);
	g_clear_pointer(&session->block_diff, block_diff_unref);
	g_clear_pointer(&session->item_diff, item_diff_unref);
	g_clear_pointer(&session->verdict, diff_verdict_free);
	g_clear_pointer(&session->matches, matches_unref);
}

void session_free(struct session *session)
{
	close_forks(session);
	g_clear_pointer(&session->timeline, timeline_free);
	g_clear_pointer(&session->filter, filter_unref);
	g_free(session);
}

bool session_can_show(const struct session *session, const char *dimension)
{
	if (dimension == dimensions_first(session->forks[A]))
		return true;
	return session->dimensions && g_ptr_array_find(session->dimensions, dimension, NULL) &&
	       !(session->forks[B] && session->flags->dimension);
}

bool session_install(struct session *session, struct loading *load)
{
	if (!session->listener->forks_changing(session->owner, load->keep))
		return false;
	if (load->paths[A])
		session_replace_runs(session, load);
	session->shows_frames = load->runs[A] != NULL;
	if (session->shows_frames)
		session->step = load->step;
	jobs_cancel_owned(session->jobs, session);
	close_forks(session);
	for (int side = A; side <= B; side++)
		session->forks[side] = g_steal_pointer(&load->forks[side]);
	if (session->shows_frames)
		labels_of_runs(load->runs[A], load->runs[B], session->labels);
	else
		labels_make(session->forks[A], session->forks[B], session->labels);
	session->comparison = g_steal_pointer(&load->comparison);
	session->ranking = g_steal_pointer(&load->ranking);
	session->crowds = g_steal_pointer(&load->crowds);
	session->dimensions = g_steal_pointer(&load->dimensions);
	if (load->keep != KEEP_PLACES || !session->forks[B] ||
	    !session_can_show(session, session->dimension)) {
		session->dimension = dimensions_first(session->forks[A]);
		session->dimension_chosen = false;
	}
	session_update_verdict(session);
	session->listener->forks_changed(session->owner, load->keep);
	if (load->paths[A] && load->runs[A] && load->keep != KEEP_PLACES)
		session->listener->runs_opened(session->owner);
	session_start_results(session);
	return true;
}

static void load_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;

	if (error)
		session->listener->failed(session->owner, error);
	else
		session_install(session, data);
}

static const struct job_ops load_job = {
	.label = "Loading", .work = loading_open, .done = load_done, .free = loading_free};
static const struct job_ops compare_job = {
	.label = "Comparing", .work = loading_compare, .done = load_done, .free = loading_free};

static void start_load(struct session *session, const char *a, const char *b, const char *dimension,
		       enum keep keep, int64_t step)
{
	struct loading load = {.paths = {g_strdup(a), g_strdup(b)},
			       .options = flags_compare(session->flags),
			       .dimension = dimension,
			       .keep = keep,
			       .step = step};

	jobs_cancel(session->jobs, &compare_job);
	session_cancel_frames(session);
	jobs_start(session->jobs, &load_job, session, g_memdup2(&load, sizeof(load)));
}

void session_load(struct session *session, const char *a, const char *b, enum keep keep)
{
	start_load(session, a, b, session->flags->dimension, keep, 0);
}

void session_reload(struct session *session)
{
	const struct loading *running = jobs_data(session->jobs, &load_job);
	const struct fork *a = session->forks[A], *b = session->forks[B];
	const struct run_folder *run_a = session_run(session, A), *run_b = session_run(session, B);

	if (running)
		start_load(session, running->paths[A], running->paths[B], running->dimension,
			   running->keep, 0);
	else if (session->shows_frames)
		start_load(session, run_a->dir, run_b ? run_b->dir : NULL,
			   session->flags->dimension, KEEP_PLACES, session->step);
	else if (a && a->is_save && !b)
		start_load(session, a->dir, NULL, session->dimension, KEEP_PLACES, 0);
	else if (a)
		session_load(session, a->dir, b ? b->dir : NULL, KEEP_PLACES);
}

const char *session_dimension(const struct session *session)
{
	return session->dimension;
}

const char *session_next_dimension(const struct session *session)
{
	const GPtrArray *all = session->dimensions;
	const char *next;
	guint place;

	if (!all || !g_ptr_array_find(session->dimensions, session->dimension, &place))
		return session->dimension;
	next = all->pdata[(place + 1) % all->len];
	return session_can_show(session, next) ? next : session->dimension;
}

bool session_show_dimension(struct session *session, const char *dimension)
{
	if (!session_can_show(session, dimension))
		return false;
	session->dimension_chosen = true;
	if (session->forks[B])
		session->dimension = dimension;
	else if (dimension != session->dimension)
		start_load(session, session->forks[A]->dir, NULL, dimension, KEEP_TAB, 0);
	return true;
}

void session_compare_again(struct session *session)
{
	struct loading load = {.options = flags_compare(session->flags), .keep = KEEP_PLACES};

	if (session_is_loading(session)) {
		session_reload(session);
		return;
	}
	if (session->timeline) {
		session->seeks_parting |= session->wanted_step == session->timeline->parting_step;
		session_read_runs(session);
	}
	if (session->shows_frames) {
		session_cancel_frames(session);
		session_want_step(session, session->wanted_step, KEEP_PLACES);
	} else if (session->forks[A]) {
		for (int side = A; side <= B && session->forks[side]; side++)
			load.forks[side] =
				fork_ref(session->forks[side]->whole ?: session->forks[side]);
		jobs_start(session->jobs, &compare_job, session, g_memdup2(&load, sizeof(load)));
	}
}

bool session_is_loading(const struct session *session)
{
	return jobs_running(session->jobs, &load_job);
}

bool session_swap(struct session *session, struct fork *a, struct comparison *comparison,
		  enum keep keep)
{
	struct loading *load = g_new(struct loading, 1);
	bool accepted;

	*load = (struct loading){.forks = {fork_ref(comparison ? comparison->a : a)}, .keep = keep};
	if (comparison) {
		load->forks[B] = fork_ref(comparison->b);
		load->comparison = comparison_ref(comparison);
		load->ranking = ranking_new(comparison);
	}
	accepted = session_install(session, load);
	loading_free(load);
	return accepted;
}

static void check_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;
	const struct loading *load = data;

	for (int side = A; side <= B && !error; side++)
		session->changed_on_disk[side] = load->changed[side];
}

static const struct job_ops check_job = {
	.work = loading_check, .done = check_done, .free = loading_free};

void session_check_files(struct session *session)
{
	struct loading *load;

	if (!session->forks[A] || jobs_running(session->jobs, &check_job))
		return;
	load = g_new0(struct loading, 1);
	for (int side = A; side <= B && session->forks[side]; side++)
		load->forks[side] = fork_ref(session->forks[side]);
	jobs_start(session->jobs, &check_job, session, load);
}

bool session_changed_on_disk(const struct session *session, enum side side)
{
	return session->changed_on_disk[side];
}

struct fork *session_fork(const struct session *session, enum side side)
{
	return session->forks[side];
}

const char *session_label(const struct session *session, enum side side)
{
	return session->labels[side];
}

struct comparison *session_comparison(const struct session *session)
{
	return session->comparison;
}

const struct ranking *session_ranking(const struct session *session)
{
	return session->ranking;
}

const struct crowds *session_crowds(const struct session *session)
{
	return session->crowds;
}
