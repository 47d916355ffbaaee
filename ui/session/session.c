#include "ui/session/session.h"

#include <math.h>

#include "input/input.h"
#include "ui/session/labels.h"

struct session {
	struct jobs *jobs;
	const struct flags *flags;
	const struct session_listener *listener;
	void *owner;
	struct fork *forks[2];
	char *labels[2];
	bool changed_on_disk[2];
	struct comparison *comparison;
	struct ranking *ranking;
	struct block_diff *block_diff;
	struct diff_verdict *verdict; /* of the comparison and the block diff */
	struct filter *filter;
	struct matches *matches; /* of the filter */
};

/* The data of a job that loads forks, or that checks their files. */
struct load {
	char *paths[2];
	const char *dimension;
	struct compare_options options;
	enum keep keep;
	struct fork *forks[2];
	struct comparison *comparison;
	struct ranking *ranking;
	bool changed[2];
};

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
	g_clear_pointer(&session->block_diff, block_diff_unref);
	g_clear_pointer(&session->verdict, diff_verdict_free);
	g_clear_pointer(&session->matches, matches_unref);
}

void session_free(struct session *session)
{
	close_forks(session);
	g_clear_pointer(&session->filter, filter_unref);
	g_free(session);
}

static void filter_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;

	if (error) {
		session->listener->failed(session->owner, error);
		return;
	}
	session->matches = matches_ref(data);
	session->listener->filter_changed(session->owner);
}

static const struct job_ops filter_job = {
	.label = "Filtering", .work = matches_work, .done = filter_done, .free = matches_unref};

static void run_filter(struct session *session)
{
	jobs_cancel(session->jobs, &filter_job);
	g_clear_pointer(&session->matches, matches_unref);
	session->listener->filter_changed(session->owner);
	if (session->filter)
		jobs_start(session->jobs, &filter_job, session,
			   matches_new(session->filter, session->forks[A], session->forks[B],
				       session->comparison));
}

void session_use_filter(struct session *session, struct filter *filter)
{
	g_clear_pointer(&session->filter, filter_unref);
	session->filter = filter ? filter_ref(filter) : NULL;
	run_filter(session);
}

void session_set_filter(struct session *session, struct query *query)
{
	g_autoptr(filter_t) filter = query ? filter_of_query(query) : NULL;

	session_use_filter(session, filter);
}

/*
 * The scope is that of the command line, except that the blocks of two forks are compared unasked,
 * since that holds nothing up here.
 */
struct diff_scope session_scope(const struct session *session)
{
	const struct fork *a = session->forks[A], *b = session->forks[B];
	bool two_saves = b && a->is_save && b->is_save;
	const struct diff_options options = {
		.compare = b ? session->comparison->options : flags_compare(session->flags),
		.dimension = session->flags->dimension,
		.blocks = two_saves ? session->flags->blocks : b && a->has_world && b->has_world,
		.no_blocks = session->flags->no_blocks,
	};

	return diff_scope_of(&options, two_saves);
}

static void update_verdict(struct session *session)
{
	struct diff_scope scope = session_scope(session);

	g_clear_pointer(&session->verdict, diff_verdict_free);
	if (session->comparison)
		session->verdict =
			diff_verdict_new(&scope, session->comparison, session_blocks(session));
}

static void blocks_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;

	g_clear_pointer(&session->block_diff, block_diff_unref);
	session->block_diff = block_diff_ref(data);
	session->block_diff->problem = error ? g_strdup(error->message) : NULL;
	update_verdict(session);
	session->listener->blocks_changed(session->owner);
}

static const struct job_ops blocks_job = {.label = "Reading blocks",
					  .work = block_diff_work,
					  .done = blocks_done,
					  .free = block_diff_unref};

void session_read_blocks(struct session *session, bool count_all)
{
	struct diff_scope scope = session_scope(session);
	struct block_options options = diff_scope_blocks(&scope);

	options.count_all = count_all;
	jobs_start(session->jobs, &blocks_job, session,
		   block_diff_new(session->forks[A], session->comparison, options));
}

bool session_is_reading_blocks(const struct session *session)
{
	return jobs_running(session->jobs, &blocks_job);
}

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

/* Puts a selection in the place of a side's whole fork, and takes over the reference. */
static void replace_fork(struct load *load, enum side side, struct fork *selection)
{
	fork_unref(load->forks[side]);
	load->forks[side] = selection;
}

static bool select_alone(struct load *load, struct task *task, GError **error)
{
	g_autoptr(query_t) query = query_new(load->options.select, error);
	struct fork *selection = query ? query_select(query, load->forks[A], task, error) : NULL;

	if (selection)
		replace_fork(load, A, selection);
	return selection != NULL;
}

static bool compare_work(void *data, struct task *task, GError **error)
{
	struct load *load = data;
	const struct diff_options options = {.compare = load->options};
	struct diff_scope scope;

	if (!load->forks[B])
		return !load->options.select || select_alone(load, task, error);
	scope = diff_scope_of(&options, load->forks[A]->is_save && load->forks[B]->is_save);
	load->comparison =
		compare_forks(load->forks[A], load->forks[B], &scope.compare, task, error);
	if (!load->comparison)
		return false;
	replace_fork(load, A, fork_ref(load->comparison->a));
	replace_fork(load, B, fork_ref(load->comparison->b));
	load->ranking = ranking_new(load->comparison);
	return true;
}

static bool load_work(void *data, struct task *task, GError **error)
{
	struct load *load = data;
	g_autoptr(input_t) a = input_new(load->paths[A]);
	g_autoptr(input_t) b = load->paths[B] ? input_new(load->paths[B]) : NULL;

	if (!inputs_load(a, b, load->dimension, load->forks, task, error))
		return false;
	return compare_work(load, task, error);
}

/* Takes the forks, the comparison and the ranking out of `load`, unless the listener refuses. */
static bool install(struct session *session, struct load *load)
{
	if (!session->listener->forks_changing(session->owner, load->keep))
		return false;
	jobs_cancel_owned(session->jobs, session);
	close_forks(session);
	for (int side = A; side <= B; side++)
		session->forks[side] = g_steal_pointer(&load->forks[side]);
	labels_make(session->forks[A], session->forks[B], session->labels);
	session->comparison = g_steal_pointer(&load->comparison);
	session->ranking = g_steal_pointer(&load->ranking);
	update_verdict(session);
	session->listener->forks_changed(session->owner, load->keep);
	run_filter(session);
	if (session->verdict && session->verdict->blocks.result == DIFF_UNDECIDED)
		session_read_blocks(session, false);
	return true;
}

static void load_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;

	if (error)
		session->listener->failed(session->owner, error);
	else
		install(session, data);
}

static const struct job_ops load_job = {
	.label = "Loading", .work = load_work, .done = load_done, .free = load_free};
static const struct job_ops compare_job = {
	.label = "Comparing", .work = compare_work, .done = load_done, .free = load_free};

void session_load(struct session *session, const char *a, const char *b, enum keep keep)
{
	struct load load = {.paths = {g_strdup(a), g_strdup(b)},
			    .options = flags_compare(session->flags),
			    .dimension = session->flags->dimension,
			    .keep = keep};

	jobs_cancel(session->jobs, &compare_job);
	jobs_start(session->jobs, &load_job, session, g_memdup2(&load, sizeof(load)));
}

void session_reload(struct session *session)
{
	const struct load *running = jobs_data(session->jobs, &load_job);
	const struct fork *a = session->forks[A], *b = session->forks[B];

	if (running)
		session_load(session, running->paths[A], running->paths[B], running->keep);
	else if (a)
		session_load(session, a->dir, b ? b->dir : NULL, KEEP_PLACES);
}

void session_compare_again(struct session *session)
{
	struct load load = {.options = flags_compare(session->flags), .keep = KEEP_PLACES};

	if (session_is_loading(session)) {
		session_reload(session);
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
	struct load *load = g_new(struct load, 1);
	bool accepted;

	*load = (struct load){.forks = {fork_ref(comparison ? comparison->a : a)}, .keep = keep};
	if (comparison) {
		load->forks[B] = fork_ref(comparison->b);
		load->comparison = comparison_ref(comparison);
		load->ranking = ranking_new(comparison);
	}
	accepted = install(session, load);
	load_free(load);
	return accepted;
}

static bool check_work(void *data, struct task *task, GError **error)
{
	struct load *load = data;

	for (int side = A; side <= B && load->forks[side]; side++)
		load->changed[side] = !fork_unchanged(load->forks[side], NULL);
	return task_continues(task, error);
}

static void check_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;
	const struct load *load = data;

	for (int side = A; side <= B && !error; side++)
		session->changed_on_disk[side] = load->changed[side];
}

static const struct job_ops check_job = {.work = check_work, .done = check_done, .free = load_free};

void session_check_files(struct session *session)
{
	struct load *load;

	if (!session->forks[A] || jobs_running(session->jobs, &check_job))
		return;
	load = g_new0(struct load, 1);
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

const struct diff_verdict *session_verdict(const struct session *session)
{
	return session->verdict;
}

const struct block_diff *session_block_diff(const struct session *session)
{
	return session->block_diff;
}

struct block_comparison *session_blocks(const struct session *session)
{
	return session->block_diff ? session->block_diff->blocks : NULL;
}

struct filter *session_filter(const struct session *session)
{
	return session->filter;
}

struct matches *session_matches(const struct session *session)
{
	return session->matches;
}

struct row_entity session_entity(const struct session *session, enum side side, uint32_t index)
{
	const struct comparison *comparison = session->comparison;
	struct row_entity entity = NO_ENTITY;

	entity.index[side] = index;
	if (comparison && index != NO_INDEX)
		entity.index[!side] = (side == A ? comparison->in_b : comparison->in_a)[index];
	return entity;
}

struct row_entity session_find(const struct session *session, enum side side, struct uuid uuid)
{
	if (!session->forks[side] ||
	    (session->forks[!side] && fork_find(session->forks[side], uuid) == NO_INDEX))
		side = !side;
	return session_entity(session, side, fork_find(session->forks[side], uuid));
}

const struct record *session_record(const struct session *session, struct row_entity entity,
				    enum side side)
{
	return entity.index[side] == NO_INDEX ? NULL
					      : &session->forks[side]->records[entity.index[side]];
}

double session_distance(const struct session *session, struct row_entity entity, bool velocity)
{
	enum record_flag which = velocity ? RECORD_HAS_VEL : RECORD_HAS_POS;
	const struct record *a = session_record(session, entity, A);
	const struct record *b = session_record(session, entity, B);
	const double *from, *to;

	if (!a || !b || !(a->flags & b->flags & which))
		return -1;
	from = record_vector(a, which);
	to = record_vector(b, which);
	return hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
}
