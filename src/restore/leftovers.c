#include "restore/leftovers.h"

#include <string.h>

#include "base/text.h"
#include "restore/check.h"
#include "restore/chunks.h"
#include "restore/machine.h"
#include "restore/setup.h"

#define ROUND_LIMIT 8
/* A dying mob is in no snapshot, yet for 20 ticks it keeps its uuid, and then it may split. */
#define DYING_TIME (1250 * G_TIME_SPAN_MILLISECOND)

struct tally {
	size_t count;
	uint32_t first;
};

/* The snapshot's entities, by what they are to the restore. */
struct existing {
	struct tally due;	/* the window would bring them; by index in the fork */
	struct tally later;	/* they belong after the window; likewise */
	struct tally unrelated; /* they are not in the fork; by index in the snapshot */
};

static void tally_add(struct tally *tally, uint32_t index)
{
	tally->first = tally->count++ ? MIN(tally->first, index) : index;
}

static struct existing count_existing(const struct restore *restore)
{
	struct existing existing = {0};

	for (uint32_t at = 0; at < restore->before->count; at++) {
		uint32_t index = fork_find(restore->fork, restore->before->records[at].uuid);

		if (restore->before_chosen && !restore->before_chosen[at])
			continue;
		if (index == NO_INDEX)
			tally_add(&existing.unrelated, at);
		else if (summon_brings(restore, index))
			tally_add(&existing.due, index);
		else if (index >= restore->plan->to)
			tally_add(&existing.later, index);
	}
	return existing;
}

static uint32_t find_before(const struct restore *restore, size_t index)
{
	return fork_find(restore->before, restore->fork->records[index].uuid);
}

static bool no_prefix(struct restore *restore, size_t index, const char *problem)
{
	machine_guard(restore, GUARD_LEFTOVERS, GUARD_FAILED,
		      "--resume needs the world to hold the first records and no others, but index "
		      "%zu %s; --replace-existing starts afresh",
		      index, problem);
	return false;
}

static bool cannot_recognise(struct restore *restore, size_t index)
{
	machine_guard(
		restore, GUARD_LEFTOVERS, GUARD_FAILED,
		"--resume cannot tell whether index %zu is there, since it has no UUID tag to "
		"know it by; --from goes on at an index, and --replace-existing starts afresh",
		index);
	return false;
}

/* Sets *end to the first record that still needs its summon. */
static bool find_prefix(struct restore *restore, size_t *end)
{
	uint32_t previous = NO_INDEX;

	for (*end = restore->plan->from; *end < restore->plan->to;
	     *end = plan_next(restore->plan, *end)) {
		uint32_t found = find_before(restore, *end);

		if (plan_is_carried(restore->plan, *end))
			continue;
		if (!summon_is_traceable(restore, *end))
			return cannot_recognise(restore, *end);
		if (found == NO_INDEX)
			break;
		if (previous != NO_INDEX && found <= previous)
			return no_prefix(restore, *end, "is out of order");
		previous = found;
	}
	return true;
}

/* A record with no UUID tag came back under a new uuid, so any unrelated entity of its type may be
 * it. */
static bool no_unrelated_may_be_due(struct restore *restore, size_t end)
{
	const struct fork *before = restore->before;
	g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);

	for (size_t at = 0; at < before->count; at++)
		if (fork_find(restore->fork, before->records[at].uuid) == NO_INDEX)
			g_hash_table_add(types, (void *)text_short_id(fork_type(before, at)));
	for (size_t i = end; i < restore->plan->to; i = plan_next(restore->plan, i))
		if (!summon_is_traceable(restore, i) &&
		    g_hash_table_contains(types, text_short_id(fork_type(restore->fork, i))))
			return cannot_recognise(restore, i);
	return true;
}

/* This looks at the whole fork, since a vehicle's riders may lie outside the window. */
static bool holds_only_prefix(struct restore *restore, size_t end)
{
	const struct fork *fork = restore->fork;

	for (size_t i = 0; i < fork->count; i++) {
		uint32_t found;

		if (!summon_brings(restore, i))
			continue;
		found = find_before(restore, i);
		if (plan_carrier(restore->plan, i) >= end && found != NO_INDEX) {
			g_autofree char *gap =
				g_strdup_printf("is there while index %zu is not", end);

			return no_prefix(restore, i, gap);
		}
		if (plan_carrier(restore->plan, i) < end && found == NO_INDEX)
			return no_prefix(restore, i, "did not come with its vehicle");
		if (found != NO_INDEX &&
		    !text_same_id(fork_type(fork, i), fork_type(restore->before, found)))
			return no_prefix(restore, i, "has another type there");
	}
	return true;
}

/* The first record that is followed by a mount which the world lacks, or NO_INDEX. */
static uint32_t first_missing_mount(const struct restore *restore)
{
	const GArray *mounts = restore->plan->mounts;

	for (guint i = 0; i < mounts->len; i++) {
		const struct mount *mount = &g_array_index(mounts, struct mount, i);

		if (!summon_found_mounted(restore, mount))
			return mount->after;
	}
	return NO_INDEX;
}

static bool resume(struct restore *restore)
{
	struct restore_progress *progress = &restore->progress;
	uint32_t unmounted = first_missing_mount(restore);
	size_t end;

	if (!find_prefix(restore, &end) || !holds_only_prefix(restore, end) ||
	    !no_unrelated_may_be_due(restore, end))
		return false;
	for (size_t i = restore->plan->from; i < end; i = plan_next(restore->plan, i)) {
		bool there = find_before(restore, i) != NO_INDEX;

		restore->present += there;
		machine_set_record_state(restore, i, there ? SUMMON_PRESENT : SUMMON_RIDER, NULL);
	}
	progress->next = MIN(end, unmounted);
	progress->done = plan_count_before(restore->plan, progress->next);
	return true;
}

static void report(struct restore *restore, const struct existing *existing)
{
	g_autoptr(GString) text = g_string_new(NULL);
	size_t unrelated = existing->unrelated.count;
	size_t later = restore->progress.next < restore->plan->to ? existing->later.count : 0;

	if (restore->options.resume)
		g_string_printf(text, "%zu of %zu there already", restore->present,
				restore->progress.total);
	else if (restore->removal.kills)
		g_string_printf(text, "%zu killed%s", restore->removal.kills,
				restore->removal.saved ? ", and the world saved" : "");
	else
		g_string_assign(text, "none of the records is there yet");
	if (unrelated)
		g_string_append_printf(text, "; %zu other %s (%s %s%s) will make `check` fail",
				       unrelated, text_plural(unrelated, "entity", "entities"),
				       fork_type(restore->before, existing->unrelated.first),
				       FORK_UUID(restore->before, existing->unrelated.first),
				       unrelated > 1 ? ", ..." : "");
	if (later)
		g_string_append_printf(text, "; %zu later %s, from index %u, will tick too early",
				       later, text_plural(later, "record", "records"),
				       existing->later.first);
	machine_guard(restore, GUARD_LEFTOVERS, unrelated || later ? GUARD_WARNED : GUARD_PASSED,
		      "%s", text->str);
}

/* Ends a stage whose snapshot failed. `flag` is the option that needs one, or NULL. */
static enum stage_status snapshot_failed(struct restore *restore, const char *flag, GError **error)
{
	const char *reason = (*error)->message;

	if (machine_is_interruption(*error))
		return STAGE_FAILED;
	restore->no_snapshot_reason = g_strdup(reason);
	if (flag) {
		machine_conclude(restore, RESTORE_BROKEN,
				 "nothing was summoned: %s needs a snapshot: %s", flag, reason);
		machine_guard(restore, GUARD_LEFTOVERS, GUARD_FAILED, "%s needs a snapshot: %s",
			      flag, reason);
	} else {
		machine_guard(
			restore, GUARD_LEFTOVERS, GUARD_WARNED,
			"could not look for leftovers, and the restore will be unverified: %s",
			reason);
	}
	g_clear_error(error);
	return STAGE_DONE;
}

/* With a selection, sets *flags to which entities of the snapshot belong to it. */
static bool find_chosen(const struct restore *restore, const struct fork *live, bool **flags,
			struct task *task, GError **error)
{
	if (!restore->plan->chosen)
		return true;
	*flags = chosen_in_world(restore->plan->chosen, live, task, error);
	return *flags != NULL;
}

enum stage_status stage_leftovers(struct restore *restore, struct task *task, GError **error)
{
	const struct restore_options *options = &restore->options;
	const char *flag = options->replace_existing ? "--replace-existing" : NULL;
	struct existing existing;

	if (options->resume)
		flag = "--resume";
	machine_emit(restore, RESTORE_ACTIVITY, "looking at what is there already");
	restore->before = live_snapshot(restore->fork, restore->bridge, restore->snapshot_name, 0,
					NULL, task, error);
	if (!restore->before)
		return snapshot_failed(restore, flag, error);
	if (!find_chosen(restore, restore->before, &restore->before_chosen, task, error))
		return STAGE_FAILED;
	existing = count_existing(restore);
	if (existing.due.count && !options->resume)
		machine_guard(
			restore, GUARD_LEFTOVERS, GUARD_FAILED,
			"%zu %s in the world already, the first at index %u; "
			"--replace-existing kills what %s in the recorded chunks, and --resume "
			"goes on with an interrupted restore",
			existing.due.count,
			text_plural(existing.due.count, "entity is", "entities are"),
			existing.due.first, restore->plan->chosen ? "the selection has" : "is");
	else if (!options->resume || resume(restore))
		report(restore, &existing);
	return STAGE_DONE;
}

/* Each entity is killed by its uuid. A selector's box would reach into the next chunk. */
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
static bool choose_targets(struct restore *restore, const struct fork *live, const bool *chosen)
{
	struct removal *removal = &restore->removal;

	g_array_set_size(removal->targets, 0);
	removal->next = 0;
	for (size_t at = 0; at < live->count; at++) {
		const struct record *record = &live->records[at];
		uint32_t index = fork_find(restore->fork, record->uuid);

		if (chosen && !chosen[at])
			continue;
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
	g_autofree bool *chosen = NULL;
	guint count;

	if (!live)
		return snapshot_failed(restore, "--replace-existing", error);
	if (!find_chosen(restore, live, &chosen, task, error))
		return STAGE_FAILED;
	if (!choose_targets(restore, live, chosen))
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
