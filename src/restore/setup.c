#include "restore/setup.h"

#include "restore/check.h"
#include "restore/record_notes.h"

#define PUT_BACK_ATTEMPTS 2

/* Refuses with the first reason, and keeps the others as notes. */
static void refuse_for(struct restore *restore, const GPtrArray *reasons)
{
	if (reasons->len)
		machine_conclude(restore, RESTORE_REFUSED, "nothing was summoned: %s",
				 (char *)reasons->pdata[0]);
	for (guint i = 1; i < reasons->len; i++)
		machine_note(restore, "%s", (char *)reasons->pdata[i]);
}

enum stage_status stage_plan(struct restore *restore, struct task *task, GError **error)
{
	(void)task;
	refuse_for(restore, restore->plan->refusals);
	return fork_unchanged(restore->fork, error) ? STAGE_DONE : STAGE_FAILED;
}

enum stage_status stage_destination(struct restore *restore, struct task *task, GError **error)
{
	unsigned port = bridge_port(restore->bridge);
	struct bridge_state state = {0};
	g_autofree char *why = NULL;
	enum guard_state found;

	machine_emit(restore, RESTORE_ACTIVITY, "asking the bridge on port %u", port);
	if (!bridge_state(restore->bridge, &state, task, error))
		return STAGE_FAILED;
	restore->outcome->rehearsal = state.sandbox;
	restore->loop = (struct loop_count){.tick = state.sandbox ? -1 : state.tick,
					    .seen_at = g_get_monotonic_time()};
	restore->world = guard_world_identity(&state);
	found = guard_world(restore->fork, &restore->options, &state, &why);
	machine_guard(restore, GUARD_WORLD, found, "%s", why);
	if (found != GUARD_FAILED)
		machine_emit(restore, RESTORE_NOTE, "restoring into %s, %s, on port %u",
			     state.world_dir ? state.world_dir : "the bridge's world",
			     fork_dimension(restore->fork), port);
	bridge_state_clear(&state);
	if (found == GUARD_FAILED)
		return STAGE_DONE;
	restore->snapshot_name =
		live_name(restore->fork, restore->bridge, restore->options.check.name, task, error);
	return restore->snapshot_name ? STAGE_DONE : STAGE_FAILED;
}

enum stage_status stage_same_world(struct restore *restore, struct task *task, GError **error)
{
	struct bridge_state state = {0};
	g_autofree char *world = NULL;

	if (!bridge_state(restore->bridge, &state, task, error))
		return STAGE_FAILED;
	world = guard_world_identity(&state);
	bridge_state_clear(&state);
	restore->reconnecting = false;
	if (g_str_equal(world, restore->world))
		return STAGE_DONE;
	restore->interrupted = true;
	machine_conclude(
		restore, RESTORE_BROKEN, "stopped at index %zu: port %u now leads to %s, not to %s",
		restore->progress.next, bridge_port(restore->bridge), world, restore->world);
	if (restore->ticks.touched)
		machine_note(restore, "ticks may still be frozen in %s", restore->world);
	restore->ticks.touched = false;
	return STAGE_DONE;
}

enum stage_status stage_lengths(struct restore *restore, struct task *task, GError **error)
{
	const GArray *bulky = restore->plan->bulky;
	g_autoptr(GPtrArray) reasons = g_ptr_array_new_with_free_func(g_free);
	struct record_notes list = {.lines = reasons};

	for (guint i = 0; i < bulky->len; i++) {
		uint32_t index = g_array_index(bulky, uint32_t, i);

		if (!task_continues(task, error) ||
		    !plan_summon(restore->plan, index, SUMMON_FUNCTION, restore->command, error))
			return STAGE_FAILED;
		if (!bridge_command_fits(restore->bridge, restore->command->str))
			record_notes_add(
				&list, restore->fork, index,
				"its command of %zu bytes is too long for the daemon on port %u",
				restore->command->len, bridge_port(restore->bridge));
	}
	record_notes_close(&list, "commands that are too long");
	machine_guard(restore, GUARD_LENGTHS, reasons->len ? GUARD_FAILED : GUARD_PASSED, "%s",
		      reasons->len ? (char *)reasons->pdata[0] : "the daemon takes every command");
	refuse_for(restore, reasons);
	return STAGE_DONE;
}

/* A server that lags answers late, but still counts a loop between two answers this far apart. */

enum stage_status stage_pause(struct restore *restore, struct task *task, GError **error)
{
	gint64 waited = g_get_monotonic_time() - restore->loop.seen_at;
	struct bridge_state state = {0};
	int64_t tick;

	if (restore->loop.tick < 0)
		return STAGE_DONE;
	if (!bridge_state(restore->bridge, &state, task, error))
		return STAGE_FAILED;
	tick = state.tick;
	bridge_state_clear(&state);
	if (tick != restore->loop.tick)
		return STAGE_DONE;
	if (waited < PAUSE_TIME)
		return machine_wait();
	machine_guard(restore, GUARD_TICKS, GUARD_FAILED,
		      "the game is paused (its tick stands still at %" G_GINT64_FORMAT
		      "), so no chunk would load; " PAUSE_ADVICE,
		      tick);
	return STAGE_DONE;
}

/* A game that will not do as it is told fails the guard; any other error breaks the restore. */
static enum stage_status tick_command_failed(struct restore *restore, GError **error)
{
	if (!error_is(*error, ERROR_UNSUPPORTED))
		return STAGE_FAILED;
	machine_guard(restore, GUARD_TICKS, GUARD_FAILED, "%s: %s",
		      restore->replayed ? "ticks cannot be frozen" : "--freeze cannot be used",
		      (*error)->message);
	g_clear_error(error);
	return STAGE_DONE;
}

enum stage_status stage_tick_state(struct restore *restore, struct task *task, GError **error)
{
	const struct restore_options *options = &restore->options;

	(void)task;
	if (!options->freeze && !options->replace_existing)
		return STAGE_DONE;
	if (!tick_state_query(&restore->ticks, restore->bridge, error) ||
	    (options->freeze && !tick_state_learn(&restore->ticks, restore->bridge, error)))
		return tick_command_failed(restore, error);
	if (!options->freeze && tick_state_was_frozen(&restore->ticks))
		machine_guard(restore, GUARD_TICKS, GUARD_FAILED,
			      "ticks are frozen, so what --replace-existing kills would linger; "
			      "--freeze lets them run for that, and freezes them again");
	return STAGE_DONE;
}

enum stage_status ticks_unfreeze(struct restore *restore, GError **error)
{
	if (!restore->options.freeze || !tick_state_was_frozen(&restore->ticks))
		return STAGE_AGAIN;
	machine_emit(restore, RESTORE_ACTIVITY, "letting ticks run, so that the killed can go");
	return tick_state_set(&restore->ticks, restore->bridge, false, error)
		       ? STAGE_AGAIN
		       : tick_command_failed(restore, error);
}

enum stage_status stage_freeze(struct restore *restore, struct task *task, GError **error)
{
	(void)task;
	if (!restore->options.freeze)
		machine_guard(restore, GUARD_TICKS, GUARD_PASSED, "left as they are");
	else if (tick_state_set(&restore->ticks, restore->bridge, true, error))
		machine_guard(restore, GUARD_TICKS, GUARD_PASSED, "frozen, %s",
			      tick_state_was_frozen(&restore->ticks) ? "as this run found them"
								     : "until the end");
	else
		return tick_command_failed(restore, error);
	return STAGE_DONE;
}

static void report_not_put_back(struct restore *restore, const char *reason)
{
	struct restore_outcome *outcome = restore->outcome;
	const char *remedy = tick_state_remedy(&restore->ticks);
	g_autofree char *summary = outcome->summary;

	outcome->summary = g_strconcat(summary, "; the tick state was not put back", NULL);
	if (outcome->verdict == RESTORE_PROVED || restore->out_of_step)
		outcome->verdict = RESTORE_BROKEN;
	machine_guard(restore, GUARD_TICKS, GUARD_FAILED, "not put back; %s", remedy);
	machine_note(restore, "ticks could not be put back (%s); %s", reason, remedy);
}

/* An earlier run that was killed could not undo its freeze or record what it found. */
static void report_put_back(struct restore *restore)
{
	bool frozen = tick_state_was_frozen(&restore->ticks);

	machine_note(restore, "ticks are %s, as this run found them",
		     frozen ? "frozen" : "running");
	if (frozen && restore->options.resume)
		machine_note(restore, "the state before the interrupted run is not known; if that "
				      "run froze the game and was killed, run `/tick unfreeze`");
}

enum stage_status stage_put_ticks_back(struct restore *restore, struct task *task, GError **error)
{
	struct tick_state *ticks = &restore->ticks;
	g_autoptr(GError) problem = NULL;

	(void)task;
	(void)error;
	if (!ticks->touched)
		return STAGE_DONE;
	if (tick_state_put_back(ticks, restore->bridge, &problem))
		report_put_back(restore);
	else if (machine_is_out_of_step(restore, problem) ||
		 ++restore->put_back_attempts == PUT_BACK_ATTEMPTS)
		report_not_put_back(restore, problem->message);
	else
		return STAGE_AGAIN;
	return STAGE_DONE;
}
