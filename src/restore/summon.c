/* Sending the records, one command a step. */
#include "restore/live.h"
#include "restore/machine.h"
#include "restore/reply.h"

/* NBT nests too little for more riders than this on top of each other, so they form a ring. */
#define STACK_LIMIT 256

bool summon_is_traceable(const struct record *record)
{
	return record->flags & RECORD_HAS_UUID && record->flags & (RECORD_HAS_NBT | RECORD_RIDER);
}

uint32_t summon_carrier(const struct fork *fork, size_t index)
{
	uint32_t at = index;

	for (int depth = 0; at != NO_INDEX && depth < STACK_LIMIT; depth++) {
		uint32_t vehicle = NO_INDEX;

		if (!(fork->records[at].flags & RECORD_RIDER))
			return at;
		fork_vehicle(fork, at, &vehicle);
		at = vehicle;
	}
	return NO_INDEX;
}

bool summon_brings(const struct restore *restore, size_t index)
{
	const struct fork *fork = restore->fork;
	uint32_t carrier = summon_carrier(fork, index);

	return carrier >= restore->plan->from && carrier < restore->plan->to &&
	       fork->records[carrier].flags & RECORD_HAS_NBT &&
	       summon_is_traceable(&fork->records[index]);
}

static bool vehicle_was_skipped(const struct restore *restore, size_t rider)
{
	uint32_t vehicle = NO_INDEX;

	fork_vehicle(restore->fork, rider, &vehicle);
	return vehicle >= restore->plan->from && vehicle < rider &&
	       machine_state(restore, vehicle) == SUMMON_SKIPPED;
}

void summon_pass_riders(struct restore *restore)
{
	struct restore_progress *progress = &restore->progress;

	while (progress->next < restore->plan->to &&
	       restore->fork->records[progress->next].flags & RECORD_RIDER) {
		size_t rider = progress->next++;

		progress->done++;
		machine_set_state(
			restore, rider,
			vehicle_was_skipped(restore, rider) ? SUMMON_SKIPPED : SUMMON_RIDER, NULL);
	}
	progress->phase = progress->next < restore->plan->to ? RESTORE_READY : RESTORE_VERIFYING;
}

void summon_pass(struct restore *restore)
{
	g_clear_pointer(&restore->stall.reason, g_free);
	restore->progress.next++;
	restore->progress.done++;
	summon_pass_riders(restore);
}

static void stall(struct restore *restore, enum summon_state state, enum restore_verdict verdict,
		  const char *reason)
{
	g_free(restore->stall.reason);
	restore->stall = (struct stall){.reason = g_strdup(reason), .verdict = verdict};
	restore->progress.phase = RESTORE_STALLED;
	machine_set_state(restore, restore->progress.next, state, reason);
	if (verdict == RESTORE_STOPPED)
		restore_stop(restore);
	else if (verdict == RESTORE_FAILED && restore->options.keep_going)
		summon_pass(restore);
}

static void stall_in_doubt(struct restore *restore, const GError *error)
{
	stall(restore, SUMMON_UNKNOWN,
	      error_is(error, ERROR_CANCELLED) ? RESTORE_STOPPED : RESTORE_BROKEN, error->message);
}

static void sent(struct restore *restore, const char *reply)
{
	machine_set_state(restore, restore->progress.next, SUMMON_SENT, reply);
	summon_pass(restore);
}

/* After a lost reply: true only if a snapshot shows that the command did not run. */
static bool may_send_again(struct restore *restore, struct task *task)
{
	const struct record *record = &restore->fork->records[restore->progress.next];
	g_autoptr(GError) error = NULL;
	g_autoptr(fork_ptr) live = NULL;

	machine_tell(restore, RESTORE_ACTIVITY, "looking for index %zu in a snapshot",
		     restore->progress.next);
	if (summon_is_traceable(record))
		live = live_snapshot(restore->fork, restore->bridge, restore->snapshot_name, 0,
				     NULL, task, &error);
	else
		fail(&error, ERROR_INPUT, "it has no uuid or nbt to know it by");
	if (!live) {
		g_prefix_error(&error, "cannot tell whether it was summoned: ");
		stall_in_doubt(restore, error);
		return false;
	}
	if (fork_find(live, record->uuid) == NO_INDEX)
		return true;
	sent(restore, "the reply was lost, but a snapshot holds it");
	return false;
}

void summon_next(struct restore *restore, struct task *task)
{
	size_t index = restore->progress.next;
	g_autoptr(GError) error = NULL;
	g_autofree char *reply = NULL;

	if (machine_state(restore, index) == SUMMON_UNKNOWN && !may_send_again(restore, task))
		return;
	if (!plan_command(restore->fork, index, SUMMON_FUNCTION, restore->command, &error)) {
		restore->interrupted = true;
		machine_conclude(restore, RESTORE_BROKEN,
				 "stopped at index %zu, which was not sent: %s", index,
				 error->message);
		return;
	}
	reply = bridge_command(restore->bridge, restore->command->str, task, &error);
	if (reply && !reply_is_refusal(reply))
		sent(restore, reply);
	else if (reply)
		stall(restore, SUMMON_REFUSED, RESTORE_FAILED, reply);
	else if (error_is(error, ERROR_REFUSED))
		stall(restore, SUMMON_REFUSED, RESTORE_FAILED, error->message);
	else if (error_is(error, ERROR_NO_BRIDGE))
		stall(restore, SUMMON_REFUSED, RESTORE_BROKEN, error->message);
	else
		stall_in_doubt(restore, error);
}
