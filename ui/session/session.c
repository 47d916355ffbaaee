#include "ui/session/session.h"

#include <math.h>

#include "ui/session/dimensions.h"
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
	struct crowds *crowds;
	GPtrArray *dimensions; /* those that can be shown; NULL for forks that were swapped in */
	const char *dimension; /* the one that is shown */
	bool dimension_chosen; /* by the user, so that the largest site does not choose it */
	struct block_diff *block_diff;
	struct item_diff *item_diff;
	struct diff_verdict *verdict; /* of the comparison and the block diff */
	struct filter *filter;
	struct matches *matches; /* of the filter */

	struct timeline *timeline; /* NULL unless runs are open */
	int64_t step;		   /* of the frames that were shown last */
	bool shows_frames;	   /* no other forks have been swapped in since */
	unsigned readings;
	int64_t wanted_step;
	bool outdated;	    /* the frames of `wanted_step` have yet to be asked for */
	enum keep keep;	    /* for those frames */
	bool seeks_parting; /* the step where the runs part is to be shown once it is known */
	int64_t last_step;  /* of the runs, when they were last looked at */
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

/* The item diff fails only if a file has changed, which session_check_files reports. */
static void items_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;

	g_clear_pointer(&session->item_diff, item_diff_unref);
	session->item_diff = error ? NULL : item_diff_ref(data);
}

static const struct job_ops items_job = {
	.work = item_diff_work, .done = items_done, .free = item_diff_unref};

/* It waits for NBT and any blocks that the verdict needs, so that no item in a chest is called
 * lost. */
static void count_items(struct session *session)
{
	struct diff_scope scope = session_scope(session);
	struct block_comparison *blocks = scope.blocks ? session_blocks(session) : NULL;

	if (!session->comparison || session->comparison->awaits_nbt || session->item_diff ||
	    (scope.blocks && !blocks))
		return;
	jobs_start(session->jobs, &items_job, session,
		   item_diff_new(scope.entities ? session->comparison : NULL, blocks));
}

static void nbt_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;
	struct loading *load = data;

	if (error) {
		session->listener->failed(session->owner, error);
		return;
	}
	session->listener->nbt_arriving(session->owner);
	comparison_unref(session->comparison);
	ranking_free(session->ranking);
	session->comparison = g_steal_pointer(&load->comparison);
	session->ranking = g_steal_pointer(&load->ranking);
	update_verdict(session);
	session->listener->nbt_arrived(session->owner);
	if (session->filter && filter_asks_for_change(session->filter))
		run_filter(session);
	count_items(session);
}

static const struct job_ops nbt_job = {
	.label = "Comparing NBT", .work = loading_add_nbt, .done = nbt_done, .free = loading_free};

static void compare_awaited_nbt(struct session *session)
{
	struct loading load = {0};

	if (!session->comparison || !session->comparison->awaits_nbt)
		return;
	load.comparison = comparison_ref(session->comparison);
	jobs_start(session->jobs, &nbt_job, session, g_memdup2(&load, sizeof(load)));
}

/* Of two saves, --dimension leaves the other dimensions unread. */
static bool can_show(const struct session *session, const char *dimension)
{
	if (dimension == dimensions_first(session->forks[A]))
		return true;
	return session->dimensions && g_ptr_array_find(session->dimensions, dimension, NULL) &&
	       !(session->forks[B] && session->flags->dimension);
}

static void show_dimension_of_largest_site(struct session *session)
{
	const struct block_comparison *blocks = session_blocks(session);
	const struct site *largest;

	if (session->dimension_chosen || !session->forks[B] || !blocks || !blocks->sites->len)
		return;
	largest = &g_array_index(blocks->sites, struct site, 0);
	if (can_show(session, largest->dimension))
		session->dimension = largest->dimension;
}

static void blocks_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;

	g_clear_pointer(&session->block_diff, block_diff_unref);
	session->block_diff = block_diff_ref(data);
	session->block_diff->problem = error ? g_strdup(error->message) : NULL;
	update_verdict(session);
	count_items(session);
	show_dimension_of_largest_site(session);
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

struct diff_options session_run_options(const struct session *session)
{
	return (struct diff_options){.compare = flags_compare(session->flags),
				     .dimension = session->flags->dimension,
				     .blocks = session->flags->blocks,
				     .no_blocks = session->flags->no_blocks};
}

static void read_runs(struct session *session)
{
	struct diff_options options = session_run_options(session);

	session->readings++;
	timeline_read(session->timeline, &options);
}

/* Closes the runs that were open, and opens those of `load`, if it has any. */
static void replace_runs(struct session *session, const struct loading *load)
{
	g_clear_pointer(&session->timeline, timeline_free);
	if (!load->runs[A])
		return;
	session->timeline = timeline_new(session->jobs, load->runs[A], load->runs[B]);
	session->wanted_step = load->step;
	session->last_step = timeline_last_step(session->timeline);
	session->outdated = false;
	session->seeks_parting = load->keep != KEEP_PLACES;
	read_runs(session);
}

/* Takes the forks, the comparison and the ranking out of `load`, unless the listener refuses. */
static bool install(struct session *session, struct loading *load)
{
	if (!session->listener->forks_changing(session->owner, load->keep))
		return false;
	if (load->paths[A])
		replace_runs(session, load);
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
	    !can_show(session, session->dimension)) {
		session->dimension = dimensions_first(session->forks[A]);
		session->dimension_chosen = false;
	}
	update_verdict(session);
	session->listener->forks_changed(session->owner, load->keep);
	if (load->paths[A] && load->runs[A] && load->keep != KEEP_PLACES)
		session->listener->runs_opened(session->owner);
	run_filter(session);
	if (session->verdict && session->verdict->blocks.result == DIFF_UNDECIDED)
		session_read_blocks(session, false);
	compare_awaited_nbt(session);
	count_items(session);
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
	.label = "Loading", .work = loading_open, .done = load_done, .free = loading_free};
static const struct job_ops compare_job = {
	.label = "Comparing", .work = loading_compare, .done = load_done, .free = loading_free};

static void frames_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;

	/* The wanted step stays on frames that cannot be read, so that the next key passes them. */
	if (error)
		session->listener->failed(session->owner, error);
	else if (!install(session, data))
		session->wanted_step = session->step;
}

static const struct job_ops frames_job = {
	.work = loading_open_frames, .done = frames_done, .free = loading_free};

/* Frames that are under way are shown first, so that a held key still moves the screen. */
static void load_wanted_frames(struct session *session)
{
	const struct timeline *timeline = session->timeline;
	struct loading load = {.options = flags_compare(session->flags), .keep = session->keep};

	if (!session->outdated || session_is_loading(session) ||
	    jobs_running(session->jobs, &frames_job))
		return;
	session->outdated = false;
	load.step = timeline_step_at(timeline, timeline_place(timeline, session->wanted_step));
	for (int side = A; side <= B && timeline->runs[side]; side++)
		load.runs[side] = run_ref(timeline->runs[side]);
	if (timeline->pairing)
		load.options.earlier = g_hash_table_ref(timeline->pairing);
	jobs_start(session->jobs, &frames_job, session, g_memdup2(&load, sizeof(load)));
}

static void want_step(struct session *session, int64_t step, enum keep keep)
{
	const struct timeline *timeline = session->timeline;

	session->wanted_step = timeline_step_at(timeline, timeline_place(timeline, step));
	session->keep = keep;
	session->outdated = true;
	load_wanted_frames(session);
}

void session_go_to_step(struct session *session, int64_t step)
{
	session->seeks_parting = false;
	want_step(session, step, KEEP_PLACES);
}

void session_update(struct session *session)
{
	struct timeline *timeline = session->timeline;
	int64_t last = session->last_step;

	if (!timeline)
		return;
	timeline_update(timeline);
	session->last_step = timeline_last_step(timeline);
	if (session->seeks_parting && timeline->parting_step != NO_STEP) {
		session->seeks_parting = false;
		if (session->shows_frames && timeline->parting_step != session->wanted_step)
			want_step(session, timeline->parting_step, KEEP_TAB);
	} else if (session->shows_frames && session->last_step > last &&
		   session->wanted_step == last && last != timeline->parting_step) {
		/* The last frame of a growing run gives way to the new last one. */
		want_step(session, session->last_step, KEEP_PLACES);
	}
	load_wanted_frames(session);
}

static void start_load(struct session *session, const char *a, const char *b, const char *dimension,
		       enum keep keep, int64_t step)
{
	struct loading load = {.paths = {g_strdup(a), g_strdup(b)},
			       .options = flags_compare(session->flags),
			       .dimension = dimension,
			       .keep = keep,
			       .step = step};

	jobs_cancel(session->jobs, &compare_job);
	jobs_cancel(session->jobs, &frames_job);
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
	return can_show(session, next) ? next : session->dimension;
}

bool session_show_dimension(struct session *session, const char *dimension)
{
	if (!can_show(session, dimension))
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
		read_runs(session);
	}
	if (session->shows_frames) {
		jobs_cancel(session->jobs, &frames_job);
		want_step(session, session->wanted_step, KEEP_PLACES);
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
	accepted = install(session, load);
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

const struct timeline *session_timeline(const struct session *session)
{
	return session->timeline;
}

struct run_folder *session_run(const struct session *session, enum side side)
{
	return session->timeline ? session->timeline->runs[side] : NULL;
}

unsigned session_run_readings(const struct session *session)
{
	return session->readings;
}

int64_t session_step(const struct session *session)
{
	return session->timeline ? session->step : NO_STEP;
}

int64_t session_wanted_step(const struct session *session)
{
	return session->timeline ? session->wanted_step : NO_STEP;
}

bool session_shows_frames(const struct session *session)
{
	return session->shows_frames;
}

bool session_is_stepping(const struct session *session)
{
	return session->timeline && (session->outdated || jobs_running(session->jobs, &frames_job));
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

const struct item_diff *session_item_diff(const struct session *session)
{
	return session->item_diff;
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
