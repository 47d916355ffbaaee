#include "restore/restore.h"

#include "restore/chunks.h"
#include "restore/closing.h"
#include "restore/leftovers.h"
#include "restore/machine.h"
#include "restore/setup.h"

/* These stages run before the first summon. Those that change nothing come first. */
static stage_fn *const preparing[] = {
	stage_plan,	     stage_destination, stage_lengths,	    stage_list_chunks,
	stage_pause,	     stage_tick_state,	stage_force_chunks, stage_await_chunks,
	stage_kill_existing, stage_freeze,	stage_leftovers,    NULL,
};

/* These run whatever the verdict, and after a cancellation too. */
static stage_fn *const closing[] = {stage_put_ticks_back, stage_resume_advice, stage_release_advice,
				    NULL};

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
		.progress = {.phase = RESTORE_PREPARING, .next = plan->from, .total = plan->count},
		.outcome = g_new0(struct restore_outcome, 1),
		.states = g_new0(uint8_t, plan->to - plan->from),
		.command = g_string_new(NULL),
		.skip_reasons = g_hash_table_new_full(NULL, NULL, NULL, g_free),
		.removal = {.targets = g_array_new(FALSE, FALSE, sizeof(struct uuid))},
	};
	restore->options.check.chosen = plan->chosen;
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
	g_array_unref(restore->removal.targets);
	tick_state_clear(&restore->ticks);
	g_free(restore->no_snapshot_reason);
	g_free(restore->snapshot_name);
	g_free(restore->world);
	g_free(restore->stall.reason);
	g_hash_table_unref(restore->skip_reasons);
	g_free(restore->before_chosen);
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
		/* With no daemon from the start, there was nothing to interrupt. */
		restore->interrupted = machine_is_out_of_step(restore, error) ||
				       error_is(error, ERROR_REPLY_LOST) ||
				       (restore->snapshot_name && machine_is_interruption(error));
		machine_conclude(restore, RESTORE_BROKEN, "nothing was summoned: %s",
				 error->message);
	} else if (status == STAGE_DONE && !has_verdict(restore) && !preparing[++restore->stage]) {
		restore->begun = true;
		summon_advance_riders(restore);
	}
}

static void verify(struct restore *restore, struct task *task)
{
	g_autoptr(GError) error = NULL;
	size_t failed = restore->progress.failed;

	if (stage_proof(restore, task, &error) != STAGE_FAILED)
		return;
	restore->interrupted = machine_is_interruption(error);
	if (error_is(error, ERROR_CANCELLED))
		restore_stop(restore);
	else if (machine_is_out_of_step(restore, error))
		machine_conclude(restore, RESTORE_BROKEN, "the restore is unverified: %s",
				 error->message);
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
				 "all was sent (%zu/%zu), but the restore is unverified: %s",
				 restore->progress.done, restore->progress.total, error->message);
}

static void run_closing_stage(struct restore *restore)
{
	g_autoptr(GError) error = NULL;
	enum stage_status status = closing[restore->stage](restore, NULL, &error);

	if (status == STAGE_FAILED)
		machine_note(restore, "%s", error->message);
	if (status != STAGE_AGAIN && !closing[++restore->stage])
		restore->progress.phase = RESTORE_FINISHED;
}

/* Whether the restore may go on after a lost connection. With no answer it stalls again. */
static bool reconnect(struct restore *restore, struct task *task)
{
	g_autoptr(GError) error = NULL;

	if (stage_same_world(restore, task, &error) == STAGE_DONE)
		return !has_verdict(restore);
	if (error_is(error, ERROR_CANCELLED)) {
		restore_stop(restore);
	} else if (!machine_is_out_of_step(restore, error) && restore->stall.reason) {
		restore->progress.phase = RESTORE_STALLED;
		machine_tell_failure(restore, machine_record_state(restore, restore->progress.next),
				     error->message);
	} else {
		restore->interrupted = true;
		machine_conclude(restore, RESTORE_BROKEN, "stopped at index %zu: %s",
				 restore->progress.next, error->message);
	}
	return false;
}

void restore_step(struct restore *restore, struct task *task)
{
	if (task_cancelled(task))
		restore_stop(restore);
	if (restore->reconnecting && restore->progress.phase != RESTORE_STALLED &&
	    !has_verdict(restore) && !reconnect(restore, task))
		return;
	switch (restore->progress.phase) {
	case RESTORE_PREPARING:
		prepare(restore, task);
		break;
	case RESTORE_READY:
		summon_next(restore, task);
		restore->reconnecting =
			restore->stall.reason && restore->stall.verdict == RESTORE_BROKEN;
		break;
	case RESTORE_VERIFYING:
		if (has_verdict(restore))
			run_closing_stage(restore);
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
	if (restore->stall.reason) {
		g_hash_table_insert(restore->skip_reasons, GSIZE_TO_POINTER(progress->next),
				    g_strdup(restore->stall.reason));
		machine_emit(restore, RESTORE_WARNING, "index %zu was skipped after it failed: %s",
			     progress->next, restore->stall.reason);
	}
	machine_set_record_state(restore, progress->next, SUMMON_SKIPPED, restore->stall.reason);
	summon_advance(restore);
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
}

void restore_stop(struct restore *restore)
{
	const struct restore_progress *progress = &restore->progress;

	if (has_verdict(restore))
		return;
	restore->interrupted = true;
	if (progress->phase == RESTORE_PREPARING)
		machine_conclude(restore, RESTORE_STOPPED,
				 "stopped at index %zu, before anything was summoned",
				 progress->next);
	else if (progress->phase == RESTORE_VERIFYING)
		machine_conclude(restore, RESTORE_STOPPED,
				 "stopped after index %zu, the last, so the restore is unverified",
				 progress->total ? plan_index_at(restore->plan, progress->total - 1)
						 : MAX(progress->next, 1) - 1);
	else
		stop_summoning(restore);
}

static char *word_result(const struct restore *restore)
{
	static const char *const words[] = {
		[RESTORE_PROVED] = "RESTORED", [RESTORE_FAILED] = "FAILED",
		[RESTORE_REFUSED] = "REFUSED", [RESTORE_UNVERIFIED] = "UNVERIFIED",
		[RESTORE_BROKEN] = "ERROR",    [RESTORE_STOPPED] = "INTERRUPTED",
	};
	const struct restore_outcome *outcome = restore->outcome;
	const struct chosen *chosen = restore->plan->chosen;
	bool whole = restore->progress.total == (chosen ? chosen->count : restore->fork->count) ||
		     (outcome->check && outcome->check->match);

	return g_strconcat(words[outcome->verdict],
			   outcome->verdict == RESTORE_PROVED && !whole ? " IN PART" : "",
			   chosen ? CHOSEN_SUFFIX : "", NULL);
}

/* A world can match although this restore is not shown to have made it so. */
static const char *word_check(const struct restore_outcome *outcome)
{
	if (!outcome->check || (outcome->check->match && outcome->verdict != RESTORE_PROVED))
		return NULL;
	return check_result(outcome->check);
}

struct restore_outcome *restore_take_outcome(struct restore *restore)
{
	if (restore->progress.phase != RESTORE_FINISHED || !restore->outcome)
		return NULL;
	restore->outcome->result = word_result(restore);
	restore->outcome->check_result = word_check(restore->outcome);
	return g_steal_pointer(&restore->outcome);
}

void restore_outcome_free(struct restore_outcome *outcome)
{
	if (!outcome)
		return;
	check_free(outcome->check);
	g_array_unref(outcome->absent);
	g_ptr_array_unref(outcome->notes);
	g_free(outcome->result);
	g_free(outcome->summary);
	g_free(outcome);
}
