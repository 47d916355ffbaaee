/*
 * Replacing what is there. Each target comes from a snapshot and is killed by its uuid: a
 * selector's box would also take whatever leans into it from the next chunk.
 */
#include <string.h>

#include "base/text.h"
#include "restore/live.h"
#include "restore/machine.h"
#include "restore/reply.h"

#define ROUND_LIMIT 8
/* A dying mob is in no snapshot, yet for 20 ticks it keeps its uuid, and then it may split. */
#define DYING_TIME (1250 * G_TIME_SPAN_MILLISECOND)

static bool should_kill(const struct restore *restore, const struct fork *live, size_t at)
{
	const struct record *record = &live->records[at];
	uint32_t index = fork_find(restore->fork, record->uuid);
	bool earlier_window =
		index != NO_INDEX && plan_carrier(restore->plan, index) < restore->plan->from;

	return !earlier_window && !(record->flags & RECORD_ODD_UUID) &&
	       strcmp(text_short_id(fork_type(live, at)), "player") != 0 &&
	       chunks_hold(restore, record);
}

/* False if the restore would be refused even after the killing. */
static bool choose_targets(struct restore *restore, const struct fork *live)
{
	struct removal *removal = &restore->removal;

	g_array_set_size(removal->targets, 0);
	removal->next = 0;
	for (size_t at = 0; at < live->count; at++) {
		const struct record *record = &live->records[at];
		uint32_t index = fork_find(restore->fork, record->uuid);

		if (should_kill(restore, live, at)) {
			g_array_append_val(removal->targets, record->uuid);
		} else if (index != NO_INDEX && summon_brings(restore, index)) {
			machine_guard(restore, GUARD_LEFTOVERS, GUARD_FAILED,
				      "index %u is in the world already at %.1f %.1f %.1f, but "
				      "--replace-existing keeps to the recorded chunks; remove it "
				      "with `/kill %s`",
				      index, record->pos[0], record->pos[1], record->pos[2],
				      FORK_UUID(live, at));
			return false;
		}
	}
	return true;
}

static enum stage_status kill_next(struct restore *restore, struct task *task, GError **error)
{
	struct removal *removal = &restore->removal;
	struct uuid target = g_array_index(removal->targets, struct uuid, removal->next++);
	g_autofree char *command =
		g_strdup_printf("execute in %s run kill %s", fork_dimension(restore->fork),
				uuid_format(target).text);
	g_autofree char *reply = bridge_command(restore->bridge, command, task, error);

	removal->kills++;
	if (!reply)
		return STAGE_FAILED;
	if (reply_is_refusal(reply))
		machine_guard(restore, GUARD_LEFTOVERS, GUARD_FAILED, "the game refused `%s`: %s",
			      command, reply);
	/* The sandbox has no dying to wait for. */
	removal->settled_at = restore->outcome->rehearsal ? 0 : g_get_monotonic_time() + DYING_TIME;
	return STAGE_AGAIN;
}

/* Without a save, the dead could come back from the entity files after a crash. */
static enum stage_status save(struct restore *restore, struct task *task, GError **error)
{
	if (!game_save_all(restore->bridge, &restore->removal.saved, NULL, task, error))
		return STAGE_FAILED;
	if (!restore->removal.saved)
		machine_note(restore,
			     "the game has no `save-all`, as in single player, so the kills "
			     "reach the disk with its next save");
	return STAGE_DONE;
}

static enum stage_status begin_round(struct restore *restore, struct task *task, GError **error)
{
	struct removal *removal = &restore->removal;
	g_autoptr(fork_t) live = live_snapshot(restore->fork, restore->bridge,
					       restore->snapshot_name, 0, NULL, task, error);
	guint count;

	if (!live)
		return snapshot_failed(restore, "--replace-existing", error);
	if (!choose_targets(restore, live))
		return STAGE_DONE;
	count = removal->targets->len;
	if (!count)
		return removal->kills ? save(restore, task, error) : STAGE_DONE;
	if (removal->rounds++ == ROUND_LIMIT)
		machine_guard(restore, GUARD_LEFTOVERS, GUARD_FAILED,
			      "the recorded chunks still hold %u %s after %d rounds of killing%s",
			      count, text_plural(count, "entity", "entities"), ROUND_LIMIT,
			      restore->options.freeze ? "" : "; if ticks are frozen, use --freeze");
	else
		machine_emit(restore, RESTORE_ACTIVITY, "killing %u %s in the recorded chunks",
			     count, text_plural(count, "entity", "entities"));
	return removal->rounds == 1 ? ticks_unfreeze(restore, error) : STAGE_AGAIN;
}

enum stage_status stage_kill_existing(struct restore *restore, struct task *task, GError **error)
{
	const struct removal *removal = &restore->removal;

	if (!restore->options.replace_existing)
		return STAGE_DONE;
	if (removal->next < removal->targets->len)
		return kill_next(restore, task, error);
	if (g_get_monotonic_time() < removal->settled_at)
		return machine_wait();
	return begin_round(restore, task, error);
}
