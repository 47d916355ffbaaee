/*
 * Workers load and compare steps side by side, and then take turns to merge them in order. Each
 * holds one step at a time, so the memory in use does not grow with the length of a run.
 */
#include "run/divergence.h"

#include <inttypes.h>
#include <pthread.h>

#include "compare/ignores.h"
#include "compare/partners.h"
#include "run/origin.h"
#include "run/spread.h"

static const char *const side_names[] = {"A", "B"};

/* One step on its way into the divergence. Each array holds A's, then B's. */
struct pending_step {
	struct step_result result;
	struct fork *forks[2];
	char *faults[2];
	struct comparison *entities;
	struct block_comparison *blocks;
	char *block_fault;
};

static void pending_step_clear(struct pending_step *step)
{
	for (int side = 0; side < 2; side++) {
		fork_unref(step->forks[side]);
		g_free(step->faults[side]);
	}
	comparison_unref(step->entities);
	g_clear_pointer(&step->blocks, block_comparison_unref);
	g_free(step->block_fault);
}

DEFINE_AUTO(pending_step, pending_step_clear)

static const char *keep(struct divergence *divergence, const char *text)
{
	return text ? g_string_chunk_insert(divergence->strings, text) : NULL;
}

struct divergence *divergence_new(const struct diff_options *options)
{
	struct divergence *divergence = g_new(struct divergence, 1);

	*divergence = (struct divergence){
		.scope = diff_scope_of(options, false),
		.steps = g_array_new(FALSE, FALSE, sizeof(struct step_result)),
		.spread = g_array_new(FALSE, FALSE, sizeof(struct spread_entry)),
		.first_step = NO_STEP,
		.first_block_step = NO_STEP,
		.first_order_step = NO_STEP,
		.faults = g_ptr_array_new_with_free_func(g_free),
		.notes = g_ptr_array_new_with_free_func(g_free),
		.tracker = spread_new(),
		.has_selection = options->compare.select != NULL,
		.strings = g_string_chunk_new(4096),
	};
	divergence->scope.dimension = keep(divergence, options->dimension);
	divergence->scope.compare.select = keep(divergence, options->compare.select);
	divergence->scope.compare.ignore = g_strdupv(options->compare.ignore);
	divergence->unmatched_ignores = g_strdupv(options->compare.ignore);
	divergence->scope.compare.earlier = NULL;
	if (options->compare.earlier)
		divergence->pairing = g_hash_table_ref(options->compare.earlier);
	return divergence;
}

void divergence_free(struct divergence *divergence)
{
	if (!divergence)
		return;
	g_strfreev(divergence->scope.compare.ignore);
	g_strfreev(divergence->unmatched_ignores);
	g_array_unref(divergence->steps);
	g_array_unref(divergence->spread);
	comparison_unref(divergence->origin);
	g_clear_pointer(&divergence->origin_blocks, block_comparison_unref);
	g_clear_pointer(&divergence->pairing, g_hash_table_unref);
	g_ptr_array_unref(divergence->faults);
	g_ptr_array_unref(divergence->notes);
	spread_free(divergence->tracker);
	g_string_chunk_free(divergence->strings);
	g_free(divergence);
}

/* Takes over `line`. A run that grows is noted again and again. */
static void add_once(GPtrArray *lines, char *line)
{
	if (g_ptr_array_find_with_equal_func(lines, line, g_str_equal, NULL))
		g_free(line);
	else
		g_ptr_array_add(lines, line);
}

void divergence_note_run(struct divergence *divergence, int side, const struct run_folder *run)
{
	const char *name = side_names[side];
	const char *subject = divergence->among_many ? "a run" : name;

	for (guint i = 0; i < run->faults->len; i++)
		add_once(divergence->faults,
			 g_strdup_printf("%s: %s", name, (const char *)run->faults->pdata[i]));
	divergence->has_selection |= run->selection != NULL;
	if (run->selection)
		add_once(divergence->notes,
			 g_strdup_printf("%s recorded only %s", subject, run->selection));
	if (run->skipped->len)
		add_once(divergence->notes,
			 g_strdup_printf("%s has folders that are no forks, such as %s", subject,
					 (const char *)run->skipped->pdata[0]));
}

static bool pairs_by_uuid(const struct divergence *divergence)
{
	return !divergence->scope.compare.match_index && !divergence->scope.compare.match_nearest;
}

static bool can_compare(const struct pending_step *step)
{
	return step->forks[0] && step->forks[1] && !step->faults[0] && !step->faults[1];
}

static bool compare_entities(const struct divergence *divergence, struct pending_step *step,
			     bool count_only, struct task *task, GError **error)
{
	struct compare_options options = divergence->scope.compare;

	options.count_only = count_only;
	if (!pairs_by_uuid(divergence))
		options.earlier = divergence->pairing;
	comparison_unref(step->entities);
	step->entities = compare_forks(step->forks[0], step->forks[1], &options, task, error);
	return step->entities;
}

static bool compare_worlds(const struct divergence *divergence, struct pending_step *step,
			   GError **error)
{
	struct block_options options = diff_scope_blocks(&divergence->scope);
	g_autoptr(input_t) a = input_new(step->forks[0]->dir);
	g_autoptr(input_t) b = input_new(step->forks[1]->dir);

	if (!a->world || !b->world) {
		if (a->world || b->world)
			step->block_fault = g_strdup((a->world ? b : a)->no_world->message);
		return true;
	}
	if (!(step->blocks = compare_blocks(a, b, &options, NULL, error)))
		return false;
	if (step->blocks->damage.count || step->blocks->unread->len)
		step->block_fault = g_strdup("some blocks cannot be read");
	return true;
}

static void add_fault(struct divergence *divergence, const char *side, int64_t step,
		      const char *fault)
{
	if (fault)
		g_ptr_array_add(divergence->faults,
				g_strdup_printf("%s: step %" PRId64 ": %s", side, step, fault));
}

static void count_differences(struct divergence *divergence, struct pending_step *step)
{
	struct step_result *result = &step->result;
	const struct comparison *entities = step->entities;
	bool same = entities->identical || comparison_selects_nothing(entities);

	result->entities[0] = entities->a->count;
	result->entities[1] = entities->b->count;
	result->differing = entities->finding_count;
	result->order_differs = entities->reordered_count;
	result->blocks_differ = step->blocks && step->blocks->changed_count;
	result->state = same && !result->blocks_differ ? STEP_SAME : STEP_DIFFERENT;
	divergence->most_differing = MAX(divergence->most_differing, result->differing);
	divergence->block_steps += step->blocks != NULL;
	divergence->has_worlds |= entities->a->has_world || entities->b->has_world;
	if (result->order_differs && divergence->first_order_step == NO_STEP)
		divergence->first_order_step = result->step;
	if (result->blocks_differ && !divergence->origin_blocks) {
		divergence->first_block_step = result->step;
		divergence->origin_blocks = block_comparison_ref(step->blocks);
	}
}

static bool note_origin(struct divergence *divergence, const struct pending_step *step,
			GError **error)
{
	if (!origin_classify(step->entities, &divergence->origin_kind, error))
		return false;
	if (divergence->origin_kind == ORIGIN_NONE)
		divergence->origin_kind = ORIGIN_BLOCKS;
	else if (step->result.blocks_differ && divergence->origin_kind == ORIGIN_ROUNDING)
		divergence->origin_kind = ORIGIN_STATE;
	else if (step->result.blocks_differ && divergence->origin_kind == ORIGIN_ORDER)
		divergence->origin_kind = ORIGIN_ORDER_AND_STATE;
	divergence->first_step = step->result.step;
	divergence->origin = comparison_ref(step->entities);
	return true;
}

static bool strike_ignores(struct divergence *divergence, const struct pending_step *step,
			   struct task *task, GError **error)
{
	g_auto(GStrv) before = g_steal_pointer(&divergence->unmatched_ignores);

	if (!before || !*before)
		return true;
	divergence->unmatched_ignores =
		ignores_unmatched(before, step->entities, step->blocks, task, error);
	return divergence->unmatched_ignores;
}

/* A step is compared in full only if it has an entity to describe. */
static bool merge_comparison(struct divergence *divergence, struct pending_step *step,
			     struct task *task, GError **error)
{
	if (!step->entities && !compare_entities(divergence, step, true, task, error))
		return false;
	if (step->entities->options.count_only &&
	    spread_grows(divergence->tracker, step->entities) &&
	    !compare_entities(divergence, step, false, task, error))
		return false;
	if (!spread_add(divergence->tracker, divergence->spread, step->result.step, step->entities,
			error))
		return false;
	if (!strike_ignores(divergence, step, task, error))
		return false;
	if (!pairs_by_uuid(divergence)) {
		g_clear_pointer(&divergence->pairing, g_hash_table_unref);
		divergence->pairing = partners_to_table(step->entities);
	}
	count_differences(divergence, step);
	return step->result.state == STEP_SAME || divergence->origin ||
	       note_origin(divergence, step, error);
}

static bool merge(struct divergence *divergence, struct pending_step *step, struct task *task,
		  GError **error)
{
	struct step_result *result = &step->result;

	if (!result->dirs[0] || !result->dirs[1])
		result->state = result->dirs[0] ? STEP_ONLY_IN_A : STEP_ONLY_IN_B;
	else if (!can_compare(step))
		result->state = STEP_INVALID;
	else if (!merge_comparison(divergence, step, task, error))
		return false;
	for (int side = 0; side < 2; side++) {
		add_fault(divergence, side_names[side], result->step, step->faults[side]);
		result->dirs[side] = keep(divergence, result->dirs[side]);
	}
	add_fault(divergence, "blocks", result->step, step->block_fault);
	g_array_append_val(divergence->steps, *result);
	return true;
}

bool divergence_add(struct divergence *divergence, int64_t step, struct fork *a, struct fork *b,
		    struct task *task, GError **error)
{
	g_auto(pending_step_t) pending = {
		.result = {.step = step, .dirs = {a->dir, b->dir}},
		.forks = {fork_ref(a), fork_ref(b)},
		.faults = {run_describe_issues(a), run_describe_issues(b)},
	};

	return merge(divergence, &pending, task, error);
}

struct run_walk {
	struct divergence *divergence;
	GArray *steps; /* of struct step_result, with only the step and the folders set */
	divergence_step_fn stepped;
	void *data;
	struct task *task;
	pthread_mutex_t lock;
	pthread_cond_t turn_ended;
	size_t turn; /* the step that is merged next */
	atomic_bool stopped;
	atomic_bool spreading; /* the last step had an entity to describe, so the next may too */
};

static GArray *list_steps(const struct run_folder *a, const struct run_folder *b, int64_t after,
			  bool growing)
{
	GArray *steps = g_array_new(FALSE, FALSE, sizeof(struct step_result));
	size_t i = 0, j = 0;

	while (growing ? i < a->count && j < b->count : i < a->count || j < b->count) {
		int64_t in_a = i < a->count ? a->frames[i].step : INT64_MAX;
		int64_t in_b = j < b->count ? b->frames[j].step : INT64_MAX;
		struct step_result result = {.step = MIN(in_a, in_b)};

		if (in_a == result.step)
			result.dirs[0] = a->frames[i++].dir;
		if (in_b == result.step)
			result.dirs[1] = b->frames[j++].dir;
		if (result.step > after)
			g_array_append_val(steps, result);
	}
	return steps;
}

/* This is the part that needs nothing of earlier steps. A pairing without uuids does. */
static bool prepare(const struct divergence *divergence, struct pending_step *step, bool in_full,
		    GError **error)
{
	for (int side = 0; side < 2; side++)
		if (step->result.dirs[side])
			step->forks[side] =
				run_load_frame(step->result.dirs[side], &step->faults[side]);
	if (!can_compare(step))
		return true;
	if (divergence->scope.blocks && !compare_worlds(divergence, step, error))
		return false;
	return !pairs_by_uuid(divergence) ||
	       compare_entities(divergence, step, !in_full, NULL, error);
}

static bool walk_step(size_t item, unsigned worker G_GNUC_UNUSED, void *data, GError **error)
{
	struct run_walk *walk = data;
	g_auto(pending_step_t) step = {
		.result = g_array_index(walk->steps, struct step_result, item)};
	bool ok = walk->stopped || prepare(walk->divergence, &step, walk->spreading, error);

	pthread_mutex_lock(&walk->lock);
	while (walk->turn != item && !walk->stopped)
		pthread_cond_wait(&walk->turn_ended, &walk->lock);
	if (!walk->stopped) {
		guint listed = walk->divergence->spread->len;

		ok = ok && merge(walk->divergence, &step, NULL, error);
		walk->spreading = walk->divergence->spread->len > listed;
		walk->stopped =
			!ok || (walk->stepped && !walk->stepped(walk->divergence, walk->data));
		walk->turn++;
		task_advance(walk->task, 1);
	}
	pthread_cond_broadcast(&walk->turn_ended);
	pthread_mutex_unlock(&walk->lock);
	return ok;
}

/* task_parallel would drop a step on cancellation, and leave the later ones waiting for it. */
static bool walk_step_unless_cancelled(size_t item, unsigned worker, void *data, GError **error)
{
	struct run_walk *walk = data;

	if (task_continues(walk->task, error))
		return walk_step(item, worker, data, error);
	pthread_mutex_lock(&walk->lock);
	walk->stopped = true;
	pthread_cond_broadcast(&walk->turn_ended);
	pthread_mutex_unlock(&walk->lock);
	return false;
}

bool divergence_add_runs(struct divergence *divergence, const struct run_folder *a,
			 const struct run_folder *b, bool growing, divergence_step_fn stepped,
			 void *data, struct task *task, GError **error)
{
	guint done = divergence->steps->len;
	int64_t after = done ? divergence_step(divergence, done - 1)->step : NO_STEP;
	g_autoptr(GArray) steps = list_steps(a, b, after, growing);
	struct run_walk walk = {.divergence = divergence,
				.steps = steps,
				.stepped = stepped,
				.data = data,
				.task = task,
				.lock = PTHREAD_MUTEX_INITIALIZER,
				.turn_ended = PTHREAD_COND_INITIALIZER};
	bool ok;

	divergence_note_run(divergence, 0, a);
	divergence_note_run(divergence, 1, b);
	if (!growing && a->count && b->count && (run_is_unfinished(a) || run_is_unfinished(b)))
		add_once(divergence->notes, g_strdup("a recording stopped early"));
	task_begin(task, steps->len);
	ok = task_parallel(NULL, steps->len, walk_step_unless_cancelled, &walk, error);
	pthread_cond_destroy(&walk.turn_ended);
	pthread_mutex_destroy(&walk.lock);
	return ok;
}
