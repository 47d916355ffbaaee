#include "restore/preflight.h"

#include "restore/live.h"
#include "restore/record_notes.h"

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
