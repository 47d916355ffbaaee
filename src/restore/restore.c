#include "restore/machine.h"

/* Those that change nothing in the game come first. */
static stage_fn *const preparing[] = {
	stage_plan,	    stage_destination, stage_lengths, stage_force_chunks,
	stage_await_chunks, stage_baseline,    NULL,
};

/* These run whatever the verdict, and after a cancellation too. */
static stage_fn *const closing[] = {stage_release_advice, NULL};

struct restore *restore_new(struct plan *plan, struct bridge *bridge,
			    const struct restore_options *options, restore_observer observe,
			    void *data)
{
	struct restore *restore = g_new(struct restore, 1);

	*restore = (struct restore){
		.plan = plan_ref(plan),
		.fork = plan->fork,
		.bridge = bridge,
		.options = *options,
		.observe = observe,
		.data = data,
		.progress = {.phase = RESTORE_PREPARING,
			     .next = plan->from,
			     .total = plan->to - plan->from},
		.outcome = g_new0(struct restore_outcome, 1),
		.states = g_new0(uint8_t, plan->to - plan->from),
		.command = g_string_new(NULL),
	};
	restore->outcome->notes = g_ptr_array_new_with_free_func(g_free);
	restore->outcome->absent = g_array_new(FALSE, FALSE, sizeof(uint32_t));
	return restore;
}

void restore_free(struct restore *restore)
{
	if (!restore)
		return;
	restore_outcome_free(restore->outcome);
	chunk_loader_free(restore->chunks);
	g_clear_pointer(&restore->before, fork_unref);
	g_string_free(restore->command, TRUE);
	g_free(restore->blind_reason);
	g_free(restore->snapshot_name);
	g_free(restore->stall.reason);
	g_free(restore->states);
	plan_unref(restore->plan);
	g_free(restore);
}

const struct restore_progress *restore_progress(const struct restore *restore)
{
	return &restore->progress;
}

static bool has_verdict(const struct restore *restore)
{
	return restore->progress.phase == RESTORE_FINISHED || restore->outcome->summary;
}

static void prepare(struct restore *restore, struct task *task)
{
	g_autoptr(GError) error = NULL;
	enum stage_status status = preparing[restore->stage](restore, task, &error);

	if (status == STAGE_FAILED && error_is(error, ERROR_CANCELLED)) {
		restore_stop(restore);
	} else if (status == STAGE_FAILED) {
		machine_conclude(restore, RESTORE_BROKEN, "nothing was summoned: %s",
				 error->message);
	} else if (status == STAGE_DONE && !has_verdict(restore) && !preparing[++restore->stage]) {
		restore->progress.phase = RESTORE_READY;
		summon_pass_riders(restore);
	}
}

static void verify(struct restore *restore, struct task *task)
{
	g_autoptr(GError) error = NULL;
	size_t failed = restore->progress.failed;

	if (stage_proof(restore, task, &error) != STAGE_FAILED)
		return;
	if (error_is(error, ERROR_CANCELLED))
		restore_stop(restore);
	else if (failed)
		machine_conclude(restore, RESTORE_FAILED,
				 "%zu of %zu refused, and the rest is unverified: %s", failed,
				 restore->progress.total, error->message);
	else if (restore->progress.skipped)
		machine_conclude(restore, RESTORE_FAILED,
				 "%zu of %zu skipped, and the rest is unverified: %s",
				 restore->progress.skipped, restore->progress.total,
				 error->message);
	else
		machine_conclude(restore, RESTORE_UNVERIFIED,
				 "all was sent, but the restore is unverified: %s", error->message);
}

static void close_down(struct restore *restore)
{
	g_autoptr(GError) error = NULL;
	enum stage_status status = closing[restore->stage](restore, NULL, &error);

	if (status == STAGE_FAILED)
		machine_note(restore, "%s", error->message);
	if (status != STAGE_AGAIN && !closing[++restore->stage])
		restore->progress.phase = RESTORE_FINISHED;
}

void restore_step(struct restore *restore, struct task *task)
{
	if (task_cancelled(task))
		restore_stop(restore);
	switch (restore->progress.phase) {
	case RESTORE_PREPARING:
		prepare(restore, task);
		break;
	case RESTORE_READY:
		summon_next(restore, task);
		break;
	case RESTORE_VERIFYING:
		if (has_verdict(restore))
			close_down(restore);
		else
			verify(restore, task);
		break;
	case RESTORE_STALLED:
	case RESTORE_FINISHED:
		break;
	}
}

void restore_retry(struct restore *restore)
{
	if (restore->progress.phase == RESTORE_STALLED)
		restore->progress.phase = RESTORE_READY;
}

void restore_skip(struct restore *restore)
{
	struct restore_progress *progress = &restore->progress;

	if (progress->phase != RESTORE_READY && progress->phase != RESTORE_STALLED)
		return;
	machine_set_state(restore, progress->next, SUMMON_SKIPPED, restore->stall.reason);
	summon_pass(restore);
}

/* The flags for the rest of the window. A bare --from would run on past the window's end. */
static char *rest_flags(const struct plan *plan, size_t from)
{
	if (plan->to == plan->fork->count)
		return g_strdup_printf("--from %zu", from);
	return g_strdup_printf("--from %zu --limit %zu", from, plan->to - from);
}

/* The next record with a command of its own, or the window's end. */
static size_t next_summon(const struct plan *plan, size_t index)
{
	do
		index++;
	while (index < plan->to && plan->fork->records[index].flags & RECORD_RIDER);
	return index;
}

static void advise_going_on(struct restore *restore, size_t next)
{
	size_t after = next_summon(restore->plan, next);
	g_autofree char *again = rest_flags(restore->plan, next);
	g_autofree char *onward =
		after < restore->plan->to ? rest_flags(restore->plan, after) : NULL;

	if (machine_state(restore, next) == SUMMON_UNKNOWN)
		machine_note(restore,
			     "index %zu may have been summoned: if `mcfork check --top 0` lists %s "
			     "as only in A, go on with %s; otherwise %s%s",
			     next, FORK_UUID(restore->fork, next), again,
			     onward ? "with " : "all was sent", onward ? onward : "");
	else if (restore->stall.reason && restore->stall.verdict == RESTORE_FAILED && onward)
		machine_note(restore, "to try it again, use %s; to leave it out, %s", again,
			     onward);
	else
		machine_note(restore, "to go on from there, use %s", again);
}

static void stop_summoning(struct restore *restore)
{
	const struct restore_progress *progress = &restore->progress;
	size_t next = progress->next;

	if (restore->stall.reason)
		machine_conclude(restore, restore->stall.verdict,
				 "stopped at index %zu (%zu/%zu): %s", next, progress->done,
				 progress->total, restore->stall.reason);
	else
		machine_conclude(restore, RESTORE_STOPPED,
				 "stopped at index %zu (%zu/%zu), which was not sent", next,
				 progress->done, progress->total);
	if (progress->done)
		machine_note(restore, "what was sent before that is unverified");
	advise_going_on(restore, next);
}

void restore_stop(struct restore *restore)
{
	const struct restore_progress *progress = &restore->progress;

	if (has_verdict(restore))
		return;
	if (progress->phase == RESTORE_PREPARING)
		machine_conclude(restore, RESTORE_STOPPED,
				 "stopped at index %zu, before anything was summoned",
				 progress->next);
	else if (progress->phase == RESTORE_VERIFYING)
		machine_conclude(restore, RESTORE_STOPPED,
				 "stopped after index %zu, the last, so the restore is unverified",
				 MAX(progress->next, 1) - 1);
	else
		stop_summoning(restore);
}

struct restore_outcome *restore_take_outcome(struct restore *restore)
{
	return restore->progress.phase == RESTORE_FINISHED ? g_steal_pointer(&restore->outcome)
							   : NULL;
}

void restore_outcome_free(struct restore_outcome *outcome)
{
	if (!outcome)
		return;
	check_free(outcome->check);
	g_array_unref(outcome->absent);
	g_ptr_array_unref(outcome->notes);
	g_free(outcome->summary);
	g_free(outcome);
}
