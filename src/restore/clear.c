/*
 * Replacing what is there. Each victim comes from a snapshot and is killed by its uuid: a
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

static bool is_victim(const struct restore *restore, const struct fork *live, size_t at)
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
static bool choose_victims(struct restore *restore, const struct fork *live)
{
	struct clearing *clearing = &restore->clearing;

	g_array_set_size(clearing->victims, 0);
	clearing->next = 0;
	for (size_t at = 0; at < live->count; at++) {
		const struct record *record = &live->records[at];
		uint32_t index = fork_find(restore->fork, record->uuid);

		if (is_victim(restore, live, at)) {
			g_array_append_val(clearing->victims, record->uuid);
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
	struct clearing *clearing = &restore->clearing;
	struct uuid victim = g_array_index(clearing->victims, struct uuid, clearing->next++);
	g_autofree char *command =
		g_strdup_printf("execute in %s run kill %s", fork_dimension(restore->fork),
				uuid_format(victim).text);
	g_autofree char *reply = bridge_command(restore->bridge, command, task, error);

	clearing->kills++;
	if (!reply)
		return STAGE_FAILED;
	if (reply_is_refusal(reply))
		machine_guard(restore, GUARD_LEFTOVERS, GUARD_FAILED, "the game refused `%s`: %s",
			      command, reply);
	/* The sandbox has no dying to wait for. */
	clearing->settled_at =
		restore->outcome->rehearsal ? 0 : g_get_monotonic_time() + DYING_TIME;
	return STAGE_AGAIN;
}

/* Without a save, the dead could come back from the entity files after a crash. */
static enum stage_status save(struct restore *restore, struct task *task, GError **error)
{
	if (!game_save_all(restore->bridge, &restore->clearing.saved, NULL, task, error))
		return STAGE_FAILED;
	if (!restore->clearing.saved)
		machine_note(restore,
			     "the game has no `save-all`, as in single player, so the kills "
			     "reach the disk with its next save");
	return STAGE_DONE;
}

static enum stage_status begin_round(struct restore *restore, struct task *task, GError **error)
{
	struct clearing *clearing = &restore->clearing;
	g_autoptr(fork_t) live = live_snapshot(restore->fork, restore->bridge,
					       restore->snapshot_name, 0, NULL, task, error);
	guint count;

	if (!live)
		return leftovers_unseen(restore, "--replace-existing", error);
	if (!choose_victims(restore, live))
		return STAGE_DONE;
	count = clearing->victims->len;
	if (!count)
		return clearing->kills ? save(restore, task, error) : STAGE_DONE;
	if (clearing->rounds++ == ROUND_LIMIT)
		machine_guard(restore, GUARD_LEFTOVERS, GUARD_FAILED,
			      "the recorded chunks still hold %u %s after %d rounds of killing%s",
			      count, text_plural(count, "entity", "entities"), ROUND_LIMIT,
			      restore->options.freeze ? "" : "; if ticks are frozen, use --freeze");
	else
		machine_tell(restore, RESTORE_ACTIVITY, "killing %u %s in the recorded chunks",
			     count, text_plural(count, "entity", "entities"));
	return clearing->rounds == 1 ? ticks_thaw(restore, error) : STAGE_AGAIN;
}

enum stage_status stage_clear(struct restore *restore, struct task *task, GError **error)
{
	const struct clearing *clearing = &restore->clearing;

	if (!restore->options.replace_existing)
		return STAGE_DONE;
	if (clearing->next < clearing->victims->len)
		return kill_next(restore, task, error);
	if (g_get_monotonic_time() < clearing->settled_at)
		return machine_wait();
	return begin_round(restore, task, error);
}
