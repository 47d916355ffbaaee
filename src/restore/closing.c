#include "restore/closing.h"

#include <string.h>

#include "base/text.h"
#include "restore/check.h"
#include "restore/machine.h"
#include "restore/record_notes.h"

/* The faults are listed worst first. The summary names the worst one found. */
enum fault {
	FAULT_REFUSED,
	FAULT_ABSENT,
	FAULT_RETYPED,
	FAULT_MISPLACED,
	FAULT_LATE,
	FAULT_SKIPPED,
	FAULT_UNMOUNTED,
	FAULT_EMPTY_SEAT,
	FAULT_UNTRACEABLE,
	FAULT_NONE,
};

static const char *const fault_text[FAULT_NONE] = {
	[FAULT_REFUSED] = "was refused",
	[FAULT_ABSENT] = "is absent from the snapshot",
	[FAULT_RETYPED] = "has another type in the snapshot",
	[FAULT_MISPLACED] = "is out of order in the snapshot",
	[FAULT_LATE] = "ticks after a later record that was in the world already",
	[FAULT_SKIPPED] = "was skipped",
	[FAULT_UNMOUNTED] = "does not ride its vehicle in the snapshot",
	[FAULT_EMPTY_SEAT] = "is not joined by its rider from before the window",
	[FAULT_UNTRACEABLE] = "has no UUID tag to know it by, so the restore is unverified",
};

struct proof {
	struct restore *restore;
	const struct fork *live;
	uint32_t previous;   /* where the snapshot has the last record that was found */
	uint32_t later;	     /* where it has the earliest one that belongs after the window */
	GHashTable *mounted; /* the riders that the window mounts */
	size_t first[FAULT_NONE], count[FAULT_NONE];
	struct record_notes list;
};

/* A carried rider is left out: it may have come with a vehicle from an earlier window. */
static bool was_there_before(const struct restore *restore, size_t index)
{
	const struct record *record = &restore->fork->records[index];

	return restore->before && summon_is_traceable(restore, index) &&
	       !plan_is_carried(restore->plan, index) &&
	       fork_find(restore->before, record->uuid) != NO_INDEX;
}

/* The game adds each entity last, so a window cannot be put in front of these. */
static uint32_t find_later(const struct restore *restore, const struct fork *live)
{
	uint32_t earliest = NO_INDEX;

	for (size_t i = restore->plan->to; i < restore->fork->count;
	     i = plan_next(restore->plan, i)) {
		uint32_t found = was_there_before(restore, i)
					 ? fork_find(live, restore->fork->records[i].uuid)
					 : NO_INDEX;

		earliest = MIN(earliest, found);
	}
	return earliest;
}

/* A rider whose mount belongs to a later window is not expected to ride yet. */
static enum fault judge_riding(const struct proof *proof, size_t index)
{
	const struct plan *plan = proof->restore->plan;
	size_t count;
	const struct mount *mounts = plan_mounts_after(plan, index, &count);
	bool rides = plan_is_carried(plan, index) ||
		     g_hash_table_contains(proof->mounted, GSIZE_TO_POINTER(index));

	if (rides && !check_rides_as_recorded(plan->fork, index, proof->live))
		return FAULT_UNMOUNTED;
	for (size_t i = 0; i < count; i++)
		if (mounts[i].rider < plan->from &&
		    !check_rides_as_recorded(plan->fork, mounts[i].rider, proof->live))
			return FAULT_EMPTY_SEAT;
	return FAULT_NONE;
}

static enum fault judge(struct proof *proof, size_t index, uint32_t found)
{
	const struct restore *restore = proof->restore;
	enum summon_state state = machine_record_state(restore, index);
	uint32_t previous = proof->previous;

	if (state == SUMMON_REFUSED)
		return FAULT_REFUSED;
	if (found == NO_INDEX && state == SUMMON_SKIPPED)
		return FAULT_SKIPPED;
	if (found == NO_INDEX)
		return summon_is_traceable(restore, index) ? FAULT_ABSENT : FAULT_UNTRACEABLE;
	proof->previous = found;
	if (!text_same_id(fork_type(restore->fork, index), fork_type(proof->live, found)))
		return FAULT_RETYPED;
	if (previous != NO_INDEX && found <= previous)
		return FAULT_MISPLACED;
	return found > proof->later ? FAULT_LATE : judge_riding(proof, index);
}

/* For g_free. A record that was skipped after it failed keeps the reason. */
static char *describe_fault(const struct restore *restore, enum fault fault, size_t index)
{
	const char *reason = g_hash_table_lookup(restore->skip_reasons, GSIZE_TO_POINTER(index));

	if (fault == FAULT_SKIPPED && reason)
		return g_strdup_printf("%s after it failed (%s)", fault_text[fault], reason);
	return g_strdup(fault_text[fault]);
}

static void prove_record(struct proof *proof, uint32_t index)
{
	struct restore *restore = proof->restore;
	const struct record *record = &restore->fork->records[index];
	uint32_t found = summon_is_traceable(restore, index) ? fork_find(proof->live, record->uuid)
							     : NO_INDEX;
	enum fault fault = judge(proof, index, found);
	g_autofree char *text = NULL;

	if (fault == FAULT_NONE) {
		machine_set_record_state(restore, index, SUMMON_VERIFIED, NULL);
		return;
	}
	text = describe_fault(restore, fault, index);
	if (!proof->count[fault]++)
		proof->first[fault] = index;
	if (fault == FAULT_ABSENT || (fault == FAULT_REFUSED && found == NO_INDEX))
		g_array_append_val(restore->outcome->absent, index);
	else
		record_notes_add(&proof->list, restore->fork, index, "it %s", text);
	if (fault == FAULT_ABSENT)
		machine_set_record_state(restore, index, SUMMON_ABSENT, NULL);
	else if (fault == FAULT_UNMOUNTED || fault == FAULT_EMPTY_SEAT)
		machine_set_record_state(restore, index, SUMMON_UNMOUNTED, NULL);
}

/* A fork with issues may not be what was recorded, so its restore cannot pass. */
static void fail_for_issues(struct restore *restore)
{
	size_t count = restore->fork->issue_count;
	g_autofree char *first = issue_describe(&restore->fork->issues[0]);

	machine_conclude(
		restore, RESTORE_FAILED,
		"a snapshot holds the records in order, but the fork has %zu %s, so it may "
		"not be what was recorded: %s",
		count, text_plural(count, "issue", "issues"), first);
}

static void give_verdict(const struct proof *proof)
{
	struct restore *restore = proof->restore;
	size_t total = restore->progress.total, verified = total;
	enum fault worst = FAULT_NONE;
	g_autofree char *text = NULL;

	for (int fault = FAULT_NONE - 1; fault >= 0; fault--) {
		verified -= proof->count[fault];
		if (proof->count[fault])
			worst = fault;
	}
	if (worst != FAULT_NONE)
		text = describe_fault(restore, worst, proof->first[worst]);
	if (text)
		machine_conclude(restore,
				 worst == FAULT_UNTRACEABLE ? RESTORE_UNVERIFIED : RESTORE_FAILED,
				 "index %zu %s; %zu of %zu verified", proof->first[worst], text,
				 verified, total);
	else if (restore->fork->issue_count)
		fail_for_issues(restore);
	else if (!restore->before)
		machine_conclude(
			restore, RESTORE_UNVERIFIED,
			"the entities are there, but may have been before, so the restore is "
			"unverified: %s",
			restore->no_snapshot_reason);
	else if (!total)
		machine_conclude(restore, RESTORE_PROVED, "there was nothing to restore");
	else if (restore->present)
		machine_conclude(restore, RESTORE_PROVED,
				 "%zu of %zu there already, and %zu restored; a snapshot holds "
				 "them all, in order",
				 restore->present, total, total - restore->present);
	else
		machine_conclude(restore, RESTORE_PROVED, "%zu %s restored; a snapshot holds %s",
				 total, text_plural(total, "entity", "entities"),
				 text_plural(total, "it", "them all, in order"));
}

/* The proof needs every entity, while a check keeps to a radius and so needs its own snapshot. */
static void check_whole_fork(struct restore *restore, struct fork *live, struct task *task)
{
	struct check_options options = restore->options.check;
	double radius = options.has_radius ? options.radius : restore->fork->meta.radius;
	g_autoptr(GError) error = NULL;

	if (radius > 0) {
		options.name = restore->snapshot_name;
		restore->outcome->check =
			check_run(restore->fork, restore->bridge, &options, task, &error);
	} else {
		restore->outcome->check =
			check_against(restore->fork, live, &options, task, &error);
	}
	if (restore->outcome->check)
		restore->outcome->check->rehearsal = restore->outcome->rehearsal;
	if (machine_is_out_of_step(restore, error))
		machine_conclude(restore, RESTORE_BROKEN, "the restore is unverified: %s",
				 error->message);
	else if (error)
		machine_note(restore, "the whole fork was not checked: %s", error->message);
}

/* The verdict covers only the order, so a note tells of any other change. */
static void note_changes(struct restore *restore)
{
	const struct check *check = restore->outcome->check;
	size_t changed = check ? check->comparison->changed_count : 0;
	const char *cause = "";

	if (restore->present)
		cause = "; --resume takes what it finds as it is, and --replace-existing starts "
			"afresh";
	else if (!restore->options.freeze && !restore->outcome->rehearsal)
		cause = "; unless ticks are frozen, as by --freeze, they move on once summoned";
	if (changed)
		machine_note(
			restore, "%zu %s from the recording in position, velocity, riding or NBT%s",
			changed, text_plural(changed, "entity differs", "entities differ"), cause);
}

static void note_check(struct restore *restore)
{
	const struct check *check = restore->outcome->check;

	for (guint i = 0; check && i < check->notes->len; i++)
		machine_note(restore, "%s", (char *)check->notes->pdata[i]);
	if (check && !check->match && restore->outcome->verdict == RESTORE_PROVED)
		machine_note(restore, "the world as a whole does not match the %s",
			     restore->plan->chosen ? "selection" : "fork");
}

enum stage_status stage_proof(struct restore *restore, struct task *task, GError **error)
{
	g_autoptr(fork_t) live = NULL;
	g_autoptr(GHashTable) mounted = g_hash_table_new(NULL, NULL);
	const GArray *mounts = restore->plan->mounts;
	struct proof proof = {.restore = restore,
			      .mounted = mounted,
			      .previous = NO_INDEX,
			      .list = {.lines = restore->outcome->notes}};

	machine_emit(restore, RESTORE_ACTIVITY, "verifying by snapshot");
	live = live_snapshot(restore->fork, restore->bridge, restore->snapshot_name, 0, NULL, task,
			     error);
	if (!live)
		return STAGE_FAILED;
	for (guint i = 0; i < mounts->len; i++)
		g_hash_table_add(mounted,
				 GUINT_TO_POINTER(g_array_index(mounts, struct mount, i).rider));
	proof.live = live;
	proof.later = find_later(restore, live);
	for (size_t i = restore->plan->from; i < restore->plan->to; i = plan_next(restore->plan, i))
		prove_record(&proof, i);
	record_notes_close(&proof.list, "records that were not verified");
	check_whole_fork(restore, live, task);
	note_changes(restore);
	give_verdict(&proof);
	note_check(restore);
	return STAGE_DONE;
}

/* The flags for the rest of the window. A bare --from would run on past the window's end. */
static char *rest_flags(const struct plan *plan, size_t from)
{
	if (plan->to == plan->fork->count)
		return g_strdup_printf("--from %zu", from);
	return g_strdup_printf("--from %zu --limit %zu", from,
			       plan->count - plan_count_before(plan, from));
}

/* The next record with a command of its own, or the window's end. */
static size_t next_summon(const struct plan *plan, size_t index)
{
	do
		index = plan_next(plan, index);
	while (index < plan->to && plan_is_carried(plan, index));
	return index;
}

/* Gives advice by --from, for a world that --resume would refuse or could not see. */
static void advise_by_index(struct restore *restore, const char *obstacle)
{
	size_t next = restore->progress.next, after = next_summon(restore->plan, next);
	g_autofree char *again = rest_flags(restore->plan, next);
	g_autofree char *onward =
		after < restore->plan->to ? rest_flags(restore->plan, after) : NULL;
	g_autofree char *entity = NULL;

	if (next == restore->plan->to) {
		machine_note(restore, "all was sent, so there is nothing for --resume to do");
		return;
	}
	entity = summon_is_traceable(restore, next)
			 ? g_strdup(FORK_UUID(restore->fork, next))
			 : g_strconcat("that ", fork_type(restore->fork, next), NULL);
	if (machine_record_state(restore, next) == SUMMON_UNMOUNTED)
		machine_note(restore,
			     "--resume %s; send the ride commands that a dry run with --from %zu "
			     "--limit 1 prints%s%s",
			     obstacle, next, onward ? ", and go on with " : "", onward ?: "");
	else if (machine_record_state(restore, next) == SUMMON_UNKNOWN)
		machine_note(
			restore,
			"--resume %s; if %s is not in the world, go on with %s; otherwise %s%s",
			obstacle, entity, again, onward ? "with " : "all was sent", onward ?: "");
	else
		machine_note(restore, "--resume %s; to go on, use %s", obstacle, again);
}

/* Why --resume could not go on from where this run got to, or NULL. */
static const char *resume_obstacle(const struct restore *restore)
{
	size_t end = MIN(restore->progress.next + 1, restore->plan->to);

	if (!restore->before)
		return "needs a snapshot that can be read";
	for (size_t i = restore->plan->from; i < end; i = plan_next(restore->plan, i)) {
		enum summon_state state = machine_record_state(restore, i);

		if (i < restore->progress.next &&
		    (state == SUMMON_SKIPPED || state == SUMMON_REFUSED))
			return "cannot pass the records that were left out";
		if (!summon_is_traceable(restore, i))
			return "cannot find a record that has no UUID tag";
	}
	return NULL;
}

static void advise_resuming(struct restore *restore)
{
	const struct restore_progress *progress = &restore->progress;
	size_t after = next_summon(restore->plan, progress->next);

	machine_note(restore, "to %s, run the same command with --resume%s",
		     progress->done < progress->total ? "go on" : "verify it",
		     restore->options.replace_existing ? " in place of --replace-existing" : "");
	if (!restore->replayed && restore->stall.reason &&
	    restore->stall.verdict == RESTORE_FAILED && after < restore->plan->to) {
		g_autofree char *onward = rest_flags(restore->plan, after);

		machine_note(restore, "to leave index %zu out instead, use %s", progress->next,
			     onward);
	}
}

/* The record that repeats a uuid in the summon which the game refused, or NO_INDEX. */
static uint32_t find_refused_repeat(const struct restore *restore)
{
	const struct fork *fork = restore->fork;
	size_t next = restore->progress.next;

	if (next >= restore->plan->to || !restore->stall.reason ||
	    restore->stall.verdict != RESTORE_FAILED)
		return NO_INDEX;
	do {
		if (fork_find(fork, fork->records[next].uuid) < next)
			return next;
	} while (++next < fork->count && fork->records[next].flags & RECORD_RIDER);
	return NO_INDEX;
}

/* With --resume, this fork would only stop at the same record again. */
static void advise_on_repeat(struct restore *restore, uint32_t repeat)
{
	const struct fork *fork = restore->fork;
	size_t after = next_summon(restore->plan, restore->progress.next);
	bool can_resume = !resume_obstacle(restore) && !restore->plan->from;

	machine_note(restore,
		     "index %u has the uuid of index %u, and the game keeps one entity of a uuid",
		     repeat, fork_find(fork, fork->records[repeat].uuid));
	if (fork->meta.storage_order)
		machine_note(restore,
			     "for a restore that can be verified, import the save again with "
			     "--skip-repeats, "
			     "and restore that fork with %s",
			     can_resume ? "--resume" : "--replace-existing");
	if (after < restore->plan->to) {
		g_autofree char *onward = rest_flags(restore->plan, after);

		machine_note(restore,
			     "to send the rest of this fork, whose result stays FAILED, use %s "
			     "--keep-going%s",
			     onward,
			     restore->options.replace_existing ? " in place of --replace-existing"
							       : "");
	}
}

enum stage_status stage_resume_advice(struct restore *restore, struct task *task, GError **error)
{
	size_t kills = restore->removal.kills;
	const char *obstacle;
	uint32_t repeat;

	(void)task;
	(void)error;
	if (kills && !restore->begun)
		machine_note(restore, "%zu %s sent before that", kills,
			     text_plural(kills, "kill was", "kills were"));
	if (!restore->interrupted)
		return STAGE_DONE;
	if (!restore->begun) {
		machine_note(
			restore, "to try again, run the same command%s",
			restore->options.resume
				? ", still with --resume"
				: "; --resume is only needed once something has been summoned");
		return STAGE_DONE;
	}
	if (restore->progress.next < restore->plan->to &&
	    machine_record_state(restore, restore->progress.next) == SUMMON_UNKNOWN)
		machine_note(restore, "index %zu may have been summoned", restore->progress.next);
	obstacle = resume_obstacle(restore);
	repeat = restore->replayed ? NO_INDEX : find_refused_repeat(restore);
	if (repeat != NO_INDEX)
		advise_on_repeat(restore, repeat);
	else if (obstacle && restore->replayed)
		machine_note(restore, "--resume %s, so start again in a fresh world", obstacle);
	else if (obstacle)
		advise_by_index(restore, obstacle);
	else
		advise_resuming(restore);
	return STAGE_DONE;
}
