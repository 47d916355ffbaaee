#include "restore/machine.h"

#include "restore/check.h"

#define WAIT_INTERVAL (25 * G_TIME_SPAN_MILLISECOND)

bool machine_is_interruption(const GError *error)
{
	return error_is(error, ERROR_CANCELLED) || error_is(error, ERROR_NO_BRIDGE) ||
	       error_is(error, ERROR_REPLY_LOST) || error_is(error, ERROR_OUT_OF_STEP);
}

bool machine_is_out_of_step(struct restore *restore, const GError *error)
{
	restore->out_of_step |= error_is(error, ERROR_OUT_OF_STEP);
	return restore->out_of_step;
}

enum stage_status machine_wait(void)
{
	g_usleep(WAIT_INTERVAL);
	return STAGE_AGAIN;
}

void machine_guard(struct restore *restore, enum guard guard, enum guard_state state,
		   const char *format, ...)
{
	struct restore_event event = {.kind = RESTORE_GUARD, .guard = guard, .guard_state = state};
	g_autofree char *text = NULL;
	va_list args;

	va_start(args, format);
	text = g_strdelimit(g_strdup_vprintf(format, args), "\n", ' ');
	va_end(args);
	event.text = text;
	if (restore->observe)
		restore->observe(&event, restore->data);
	if (state == GUARD_FAILED)
		machine_conclude(restore, RESTORE_REFUSED, "nothing was summoned: %s", text);
}

void machine_emit(struct restore *restore, enum restore_event_kind kind, const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list args;

	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	if (restore->observe)
		restore->observe(&(struct restore_event){.kind = kind, .text = text},
				 restore->data);
}

void machine_note(struct restore *restore, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	g_ptr_array_add(restore->outcome->notes, g_strdup_vprintf(format, args));
	va_end(args);
}

enum summon_state machine_record_state(const struct restore *restore, size_t index)
{
	return restore->states[index - restore->plan->from];
}

static bool is_failure(enum summon_state state)
{
	return state == SUMMON_REFUSED || state == SUMMON_UNKNOWN || state == SUMMON_ABSENT ||
	       state == SUMMON_UNMOUNTED;
}

void machine_set_record_state(struct restore *restore, size_t index, enum summon_state state,
			      const char *text)
{
	struct restore_event event = {
		.kind = RESTORE_RECORD, .text = text, .index = index, .state = state};
	enum summon_state old = machine_record_state(restore, index);

	restore->progress.failed += is_failure(state) - is_failure(old);
	restore->progress.skipped += (state == SUMMON_SKIPPED) - (old == SUMMON_SKIPPED);
	restore->states[index - restore->plan->from] = state;
	if (restore->observe)
		restore->observe(&event, restore->data);
}

void machine_tell_failure(struct restore *restore, enum summon_state state, const char *reason)
{
	machine_set_record_state(restore, restore->progress.next, state, reason);
	if (restore->failures++)
		machine_emit(restore, RESTORE_WARNING, "index %zu failed again, on retry %u: %s",
			     restore->progress.next, restore->failures - 1, reason);
}

void machine_conclude(struct restore *restore, enum restore_verdict verdict, const char *format,
		      ...)
{
	va_list args;

	if (restore->outcome->summary)
		return;
	va_start(args, format);
	restore->outcome->summary = g_strdelimit(g_strdup_vprintf(format, args), "\n", ' ');
	va_end(args);
	restore->outcome->verdict = verdict;
	restore->progress.phase = RESTORE_VERIFYING;
	restore->stage = 0;
}

bool summon_is_traceable(const struct restore *restore, size_t index)
{
	uint32_t flags = restore->fork->records[index].flags;

	return flags & RECORD_HAS_UUID && flags & (RECORD_HAS_NBT | RECORD_RIDER) &&
	       !(restore->plan->traits[index] & TRAIT_NO_UUID_TAG);
}

bool summon_brings(const struct restore *restore, size_t index)
{
	uint32_t carrier = plan_carrier(restore->plan, index);

	return chosen_has(restore->plan->chosen, index) && carrier >= restore->plan->from &&
	       carrier < restore->plan->to &&
	       restore->fork->records[carrier].flags & RECORD_HAS_NBT &&
	       summon_is_traceable(restore, index);
}

bool summon_found_mounted(const struct restore *restore, const struct mount *mount)
{
	return restore->before &&
	       check_rides_as_recorded(restore->fork, mount->rider, restore->before);
}

static bool vehicle_was_skipped(const struct restore *restore, size_t rider)
{
	uint32_t vehicle = NO_INDEX;

	fork_vehicle(restore->fork, rider, &vehicle);
	return vehicle >= restore->plan->from && vehicle < rider &&
	       machine_record_state(restore, vehicle) == SUMMON_SKIPPED;
}

void summon_advance_riders(struct restore *restore)
{
	struct restore_progress *progress = &restore->progress;

	while (progress->next < restore->plan->to &&
	       plan_is_carried(restore->plan, progress->next)) {
		size_t rider = progress->next;

		progress->next = plan_next(restore->plan, rider);
		progress->done++;
		if (machine_record_state(restore, rider) == SUMMON_PRESENT)
			continue;
		machine_set_record_state(
			restore, rider,
			vehicle_was_skipped(restore, rider) ? SUMMON_SKIPPED : SUMMON_RIDER, NULL);
	}
	progress->phase = progress->next < restore->plan->to ? RESTORE_READY : RESTORE_VERIFYING;
}

void summon_advance(struct restore *restore)
{
	g_clear_pointer(&restore->stall.reason, g_free);
	restore->mounts_sent = 0;
	restore->failures = 0;
	restore->progress.next = plan_next(restore->plan, restore->progress.next);
	restore->progress.done++;
	summon_advance_riders(restore);
}

static void stall(struct restore *restore, enum summon_state state, enum restore_verdict verdict,
		  const char *reason)
{
	g_free(restore->stall.reason);
	restore->stall = (struct stall){.reason = g_strdup(reason), .verdict = verdict};
	restore->progress.phase = RESTORE_STALLED;
	machine_tell_failure(restore, state, reason);
	if (verdict == RESTORE_STOPPED)
		restore_stop(restore);
	else if (verdict == RESTORE_FAILED && restore->options.keep_going)
		summon_advance(restore);
}

static void stall_for(struct restore *restore, enum summon_state state, const GError *error)
{
	stall(restore, state, error_is(error, ERROR_CANCELLED) ? RESTORE_STOPPED : RESTORE_BROKEN,
	      error->message);
	if (machine_is_out_of_step(restore, error))
		restore_stop(restore);
}

static bool was_left_out(const struct restore *restore, size_t index)
{
	return index >= restore->plan->from &&
	       (machine_record_state(restore, index) == SUMMON_SKIPPED ||
		machine_record_state(restore, index) == SUMMON_REFUSED);
}

/* The game turns down a rider that is mounted already, so this can be sent again. */
static bool send_mount(struct restore *restore, const struct mount *mount, struct task *task,
		       GError **error)
{
	g_autoptr(GError) problem = NULL;
	g_autofree char *reply = NULL;

	if (was_left_out(restore, mount->rider) || was_left_out(restore, mount->vehicle) ||
	    summon_found_mounted(restore, mount))
		return true;
	if (plan_ride(restore->plan, mount, SUMMON_FUNCTION, restore->command, &problem))
		reply = bridge_command(restore->bridge, restore->command->str, task, &problem);
	if (!reply && !error_is(problem, ERROR_REFUSED)) {
		g_propagate_error(error, g_steal_pointer(&problem));
		return false;
	}
	/* A failed mount does not affect later records, so the final snapshot judges it. */
	if (!reply || reply_is_failed_mount(reply))
		machine_emit(restore, RESTORE_WARNING, "index %u did not mount index %u: %s",
			     mount->rider, mount->vehicle, reply ?: problem->message);
	return true;
}

/* The next record is in the world. This sends the mounts that waited for it, and passes it. */
static void mount_and_advance(struct restore *restore, struct task *task)
{
	size_t index = restore->progress.next, count;
	const struct mount *mounts = plan_mounts_after(restore->plan, index, &count);
	g_autoptr(GError) error = NULL;

	for (; restore->mounts_sent < count; restore->mounts_sent++) {
		const struct mount *mount = &mounts[restore->mounts_sent];

		if (!send_mount(restore, mount, task, &error)) {
			g_prefix_error(&error, "mounting index %u on index %u: ", mount->rider,
				       mount->vehicle);
			stall_for(restore, SUMMON_UNMOUNTED, error);
			return;
		}
	}
	if (machine_record_state(restore, index) == SUMMON_UNMOUNTED)
		machine_set_record_state(restore, index, SUMMON_SENT, "mounted on a retry");
	summon_advance(restore);
}

static void sent(struct restore *restore, const char *reply, struct task *task)
{
	machine_set_record_state(restore, restore->progress.next, SUMMON_SENT, reply);
	mount_and_advance(restore, task);
}

/* After a lost reply: true only if a snapshot shows that the command did not run. */
static bool may_send_again(struct restore *restore, struct task *task)
{
	const struct record *record = &restore->fork->records[restore->progress.next];
	g_autoptr(GError) error = NULL;
	g_autoptr(fork_t) live = NULL;

	machine_emit(restore, RESTORE_ACTIVITY, "looking for index %zu in a snapshot",
		     restore->progress.next);
	if (summon_is_traceable(restore, restore->progress.next))
		live = live_snapshot(restore->fork, restore->bridge, restore->snapshot_name, 0,
				     NULL, task, &error);
	else
		fail(&error, ERROR_INPUT, "it has no UUID tag to know it by");
	if (!live) {
		g_prefix_error(&error, "cannot tell whether it was summoned: ");
		stall_for(restore, SUMMON_UNKNOWN, error);
		return false;
	}
	if (fork_find(live, record->uuid) == NO_INDEX)
		return true;
	sent(restore, "the reply was lost, but a snapshot holds it", task);
	return false;
}

void summon_next(struct restore *restore, struct task *task)
{
	size_t index = restore->progress.next;
	enum summon_state state = machine_record_state(restore, index);
	g_autoptr(GError) error = NULL;
	g_autofree char *reply = NULL;

	if (state == SUMMON_PRESENT || state == SUMMON_UNMOUNTED) {
		mount_and_advance(restore, task);
		return;
	}
	if (state == SUMMON_UNKNOWN && !may_send_again(restore, task))
		return;
	if (!plan_summon(restore->plan, index, SUMMON_FUNCTION, restore->command, &error)) {
		restore->interrupted = true;
		machine_conclude(restore, RESTORE_BROKEN,
				 "stopped at index %zu, which was not sent: %s", index,
				 error->message);
		return;
	}
	reply = bridge_command(restore->bridge, restore->command->str, task, &error);
	if (reply && !reply_is_refusal(reply))
		sent(restore, reply, task);
	else if (reply)
		stall(restore, SUMMON_REFUSED, RESTORE_FAILED, reply);
	else if (error_is(error, ERROR_REFUSED))
		stall(restore, SUMMON_REFUSED, RESTORE_FAILED, error->message);
	else if (error_is(error, ERROR_NO_BRIDGE))
		stall(restore, SUMMON_REFUSED, RESTORE_BROKEN, error->message);
	else
		stall_for(restore, SUMMON_UNKNOWN, error);
}
