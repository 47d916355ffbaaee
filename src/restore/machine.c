#include "restore/machine.h"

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
