/* What the world holds before the first summon: in the way, or the part to go on from. */
#include <string.h>

#include "base/text.h"
#include "restore/live.h"
#include "restore/machine.h"

struct tally {
	size_t count;
	uint32_t first;
};

/* The snapshot's entities, by what they are to the restore. */
struct census {
	struct tally due;	/* the window would bring them; by index in the fork */
	struct tally later;	/* they belong after the window; likewise */
	struct tally strangers; /* they are not in the fork; by index in the snapshot */
};

static void tally_add(struct tally *tally, uint32_t index)
{
	tally->first = tally->count++ ? MIN(tally->first, index) : index;
}

static struct census take_census(const struct restore *restore)
{
	struct census census = {0};

	for (uint32_t at = 0; at < restore->before->count; at++) {
		uint32_t index = fork_find(restore->fork, restore->before->records[at].uuid);

		if (index == NO_INDEX)
			tally_add(&census.strangers, at);
		else if (summon_brings(restore, index))
			tally_add(&census.due, index);
		else if (index >= restore->plan->to)
			tally_add(&census.later, index);
	}
	return census;
}

static uint32_t find_before(const struct restore *restore, size_t index)
{
	return fork_find(restore->before, restore->fork->records[index].uuid);
}

static bool no_prefix(struct restore *restore, size_t index, const char *trouble)
{
	machine_guard(restore, GUARD_LEFTOVERS, GUARD_FAILED,
		      "--resume needs the world to hold the first records and no others, but index "
		      "%zu %s; --replace-existing starts afresh",
		      index, trouble);
	return false;
}

/* Sets *end to the first record that still needs its command. */
static bool find_prefix(struct restore *restore, size_t *end)
{
	uint32_t previous = NO_INDEX;

	for (*end = restore->plan->from; *end < restore->plan->to; ++*end) {
		const struct record *record = &restore->fork->records[*end];
		uint32_t found = find_before(restore, *end);

		if (record->flags & RECORD_RIDER)
			continue;
		if (!summon_is_traceable(record))
			return no_prefix(restore, *end, "has no uuid or nbt to know it by");
		if (found == NO_INDEX)
			break;
		if (previous != NO_INDEX && found <= previous)
			return no_prefix(restore, *end, "is out of order");
		previous = found;
	}
	return true;
}

/* Over the whole fork, since a vehicle's riders may lie outside the window. */
static bool holds_only_prefix(struct restore *restore, size_t end)
{
	const struct fork *fork = restore->fork;

	for (size_t i = 0; i < fork->count; i++) {
		uint32_t found;

		if (!summon_brings(restore, i))
			continue;
		found = find_before(restore, i);
		if (summon_carrier(fork, i) >= end && found != NO_INDEX) {
			g_autofree char *gap =
				g_strdup_printf("is there while index %zu is not", end);

			return no_prefix(restore, i, gap);
		}
		if (summon_carrier(fork, i) < end && found == NO_INDEX)
			return no_prefix(restore, i, "did not come with its vehicle");
		if (found != NO_INDEX &&
		    strcmp(text_short_id(fork_type(fork, i)),
			   text_short_id(fork_type(restore->before, found))) != 0)
			return no_prefix(restore, i, "has another type there");
	}
	return true;
}

static bool resume(struct restore *restore)
{
	struct restore_progress *progress = &restore->progress;
	size_t end;

	if (!find_prefix(restore, &end) || !holds_only_prefix(restore, end))
		return false;
	for (; progress->next < end; progress->next++, progress->done++) {
		bool there = find_before(restore, progress->next) != NO_INDEX;

		restore->present += there;
		machine_set_state(restore, progress->next, there ? SUMMON_PRESENT : SUMMON_RIDER,
				  NULL);
	}
	return true;
}

static void report(struct restore *restore, const struct census *census)
{
	g_autoptr(GString) text = g_string_new(NULL);
	size_t strangers = census->strangers.count;
	size_t later = restore->progress.next < restore->plan->to ? census->later.count : 0;

	if (restore->options.resume)
		g_string_printf(text, "%zu of %zu there already", restore->present,
				restore->progress.total);
	else if (restore->clearing.kills)
		g_string_printf(text, "%zu killed, and the world saved", restore->clearing.kills);
	else
		g_string_assign(text, "none of the records is there yet");
	if (strangers)
		g_string_append_printf(text, "; %zu other %s (%s %s%s) will make `check` fail",
				       strangers, text_plural(strangers, "entity", "entities"),
				       fork_type(restore->before, census->strangers.first),
				       FORK_UUID(restore->before, census->strangers.first),
				       strangers > 1 ? ", ..." : "");
	if (later)
		g_string_append_printf(text, "; %zu later %s, from index %u, will tick too early",
				       later, text_plural(later, "record", "records"),
				       census->later.first);
	machine_guard(restore, GUARD_LEFTOVERS, strangers || later ? GUARD_WARNED : GUARD_PASSED,
		      "%s", text->str);
}

enum stage_status leftovers_unseen(struct restore *restore, const char *flag, GError **error)
{
	const char *reason = (*error)->message;

	if (machine_is_interruption(*error))
		return STAGE_FAILED;
	restore->blind_reason = g_strdup(reason);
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

enum stage_status stage_leftovers(struct restore *restore, struct task *task, GError **error)
{
	const struct restore_options *options = &restore->options;
	struct census census;

	machine_tell(restore, RESTORE_ACTIVITY, "looking at what is there already");
	restore->before = live_snapshot(restore->fork, restore->bridge, restore->snapshot_name, 0,
					NULL, task, error);
	if (!restore->before)
		return leftovers_unseen(restore,
					options->resume		    ? "--resume"
					: options->replace_existing ? "--replace-existing"
								    : NULL,
					error);
	census = take_census(restore);
	if (census.due.count && !options->resume)
		machine_guard(
			restore, GUARD_LEFTOVERS, GUARD_FAILED,
			"%zu %s in the world already, the first at index %u; "
			"--replace-existing kills what is in the recorded chunks, and --resume "
			"goes on with an interrupted restore",
			census.due.count,
			text_plural(census.due.count, "entity is", "entities are"),
			census.due.first);
	else if (!options->resume || resume(restore))
		report(restore, &census);
	return STAGE_DONE;
}
