#include "ui/session/results.h"

#include "ui/session/state.h"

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

void session_update_verdict(struct session *session)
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
	session_update_verdict(session);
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

static void show_dimension_of_largest_site(struct session *session)
{
	const struct block_comparison *blocks = session_blocks(session);
	const struct site *largest;

	if (session->dimension_chosen || !session->forks[B] || !blocks || !blocks->sites->len)
		return;
	largest = &g_array_index(blocks->sites, struct site, 0);
	if (session_can_show(session, largest->dimension))
		session->dimension = largest->dimension;
}

static void blocks_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;

	g_clear_pointer(&session->block_diff, block_diff_unref);
	session->block_diff = block_diff_ref(data);
	session->block_diff->problem = error ? g_strdup(error->message) : NULL;
	session_update_verdict(session);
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

void session_start_results(struct session *session)
{
	run_filter(session);
	if (session->verdict && session->verdict->blocks.result == DIFF_UNDECIDED)
		session_read_blocks(session, false);
	compare_awaited_nbt(session);
	count_items(session);
}
