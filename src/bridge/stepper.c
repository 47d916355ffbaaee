#include "bridge/stepper.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "bridge/capture.h"
#include "bridge/game.h"

#define PUT_BACK_ATTEMPTS 2
#define SHORTEST_WAIT (2 * G_TIME_SPAN_MILLISECOND)
#define LONGEST_WAIT (50 * G_TIME_SPAN_MILLISECOND) /* one tick at the normal rate */

struct stepper {
	struct bridge *bridge;
	char *dimension;
	double stall_seconds;
	struct tick_state ticks;
	int64_t start_time; /* the game time at step 0 */
	int64_t step;
	temp_folder *inline_dir; /* holds the latest frame if the daemon sends them inline */
};

struct stepper *stepper_new(struct bridge *bridge, const struct stepper_options *options)
{
	struct stepper *stepper = g_new0(struct stepper, 1);

	stepper->bridge = bridge;
	stepper->dimension = g_strdup(options->dimension);
	stepper->stall_seconds =
		options->stall_seconds > 0 ? options->stall_seconds : STEPPER_STALL_SECONDS;
	return stepper;
}

void stepper_free(struct stepper *stepper)
{
	if (!stepper)
		return;
	g_clear_pointer(&stepper->inline_dir, temp_folder_free);
	tick_state_clear(&stepper->ticks);
	g_free(stepper->dimension);
	g_free(stepper);
}

/* Sleeps longer each time, so that a quick game is not kept waiting and a slow one not flooded. */
static bool wait_a_little(GTimeSpan *wait, struct task *task, GError **error)
{
	*wait = CLAMP(*wait + *wait / 2, SHORTEST_WAIT, LONGEST_WAIT);
	g_usleep(*wait);
	return task_continues(task, error);
}

static bool read_loop_count(struct stepper *stepper, int64_t *count, struct task *task,
			    GError **error)
{
	struct bridge_state state;
	bool answered = bridge_state(stepper->bridge, &state, task, error);

	*count = state.tick;
	bridge_state_clear(&state);
	return answered;
}

static bool check_not_paused(struct stepper *stepper, struct task *task, GError **error)
{
	int64_t first, latest;
	GTimeSpan wait = 0;
	gint64 deadline;

	if (!read_loop_count(stepper, &first, task, error))
		return false;
	deadline = g_get_monotonic_time() + PAUSE_TIME;
	while (first >= 0) {
		bool last_chance = g_get_monotonic_time() >= deadline;

		if (!read_loop_count(stepper, &latest, task, error))
			return false;
		if (latest != first)
			break;
		if (last_chance)
			return fail(error, ERROR_COMMAND,
				    "the game is paused (its tick stands still at %" PRId64
				    "), so it cannot be stepped; " PAUSE_ADVICE,
				    first);
		if (!wait_a_little(&wait, task, error))
			return false;
	}
	return true;
}

/* In any language, the time is the only number in the reply. */
static bool read_game_time(struct stepper *stepper, int64_t *time, struct task *task,
			   GError **error)
{
	g_autofree char *reply =
		bridge_command(stepper->bridge, "time query gametime", task, error);
	const char *digits = reply ? strpbrk(reply, G_CSET_DIGITS) : NULL;
	char *end = NULL;

	if (!reply)
		return false;
	*time = digits ? g_ascii_strtoll(digits, &end, 10) : 0;
	if (digits && !strpbrk(end, G_CSET_DIGITS) && *time <= G_MAXINT64 / 2)
		return true;
	return fail(error, ERROR_UNSUPPORTED,
		    "ticks cannot be counted, since `time query gametime` answers '%s'", reply);
}

/* Sets *reached to the step that the game is at, which must lie between the last one and `goal`. */
static bool read_step(struct stepper *stepper, int64_t goal, int64_t *reached, struct task *task,
		      GError **error)
{
	int64_t time;

	if (!read_game_time(stepper, &time, task, error))
		return false;
	*reached = time - stepper->start_time;
	if (*reached > goal)
		return fail(error, ERROR_COMMAND,
			    "the game ran %" PRId64 " %s too many at step %" PRId64
			    ": someone else has stepped or unfrozen it",
			    *reached - goal, text_plural(*reached - goal, "tick", "ticks"), goal);
	if (*reached < stepper->step)
		return fail(error, ERROR_COMMAND,
			    "the game time went back from %" PRId64 " to %" PRId64
			    ": the game has restarted, or has opened another world",
			    stepper_game_time(stepper), time);
	return true;
}

bool stepper_restart(struct stepper *stepper, struct task *task, GError **error)
{
	stepper->step = 0;
	return tick_state_set(&stepper->ticks, stepper->bridge, true, error) &&
	       read_game_time(stepper, &stepper->start_time, task, error);
}

bool stepper_freeze(struct stepper *stepper, struct task *task, GError **error)
{
	return check_not_paused(stepper, task, error) &&
	       tick_state_query(&stepper->ticks, stepper->bridge, error) &&
	       tick_state_learn(&stepper->ticks, stepper->bridge, error) &&
	       stepper_restart(stepper, task, error);
}

/* The time limit is for each tick, so that a long step at a low tick rate still arrives. */
static bool await_step(struct stepper *stepper, int64_t goal, const char *reply, struct task *task,
		       GError **error)
{
	gint64 moved_at = g_get_monotonic_time();
	GTimeSpan wait = 0;

	for (;;) {
		GTimeSpan stalled = g_get_monotonic_time() - moved_at;
		bool late = (double)stalled / G_TIME_SPAN_SECOND >= stepper->stall_seconds;
		int64_t reached;

		if (!read_step(stepper, goal, &reached, task, error))
			return false;
		if (reached > stepper->step) {
			stepper->step = reached;
			moved_at = g_get_monotonic_time();
		} else if ((late || stalled >= PAUSE_TIME) &&
			   !check_not_paused(stepper, task, error)) {
			return false;
		} else if (late) {
			return fail(error, ERROR_COMMAND,
				    "step %" PRId64
				    " did not arrive: no tick ran for %s s after the "
				    "game said '%s'; --timeout sets how long to wait",
				    goal, number_brief(stepper->stall_seconds).text, reply);
		}
		if (reached == goal)
			return true;
		if (!wait_a_little(&wait, task, error))
			return false;
	}
}

bool stepper_run_to(struct stepper *stepper, int64_t step, struct task *task, GError **error)
{
	g_autofree char *command = NULL, *reply = NULL;

	if (!task_continues(task, error))
		return false;
	if (step <= stepper->step)
		return true;
	command = g_strdup_printf("tick step %" PRId64, step - stepper->step);
	/* It is not cancelled, or it could land after the tick state has been put back. */
	reply = bridge_command(stepper->bridge, command, NULL, error);
	if (!reply)
		return false;
	if (reply_is_refusal(reply))
		return fail(error, ERROR_COMMAND, "the game refused `%s`: %s", command, reply);
	return await_step(stepper, step, reply, task, error);
}

struct fork *stepper_take_frame(struct stepper *stepper, struct task *task, GError **error)
{
	struct capture_request request = {
		.snapshot = {.name = STEPPER_SNAPSHOT_NAME, .dimension = stepper->dimension}};
	g_autoptr(fork_t) frame = NULL;
	struct snapshot_ack ack;
	int64_t reached;

	if (!stepper->inline_dir)
		stepper->inline_dir = temp_folder_new("frame", error);
	if (!stepper->inline_dir)
		return NULL;
	request.inline_dir = stepper->inline_dir;
	frame = capture_fork(stepper->bridge, &request, &ack, task, error);
	snapshot_ack_clear(&ack);
	if (!frame || !read_step(stepper, stepper->step, &reached, task, error))
		return NULL;
	return g_steal_pointer(&frame);
}

int64_t stepper_game_time(const struct stepper *stepper)
{
	return stepper->start_time + stepper->step;
}

bool stepper_put_back(struct stepper *stepper, GError **error)
{
	g_autoptr(GError) cause = NULL;

	for (int attempt = 0; attempt < PUT_BACK_ATTEMPTS && !error_is(cause, ERROR_OUT_OF_STEP);
	     attempt++) {
		g_clear_error(&cause);
		if (tick_state_put_back(&stepper->ticks, stepper->bridge, &cause))
			return true;
	}
	return fail(error, cause->code, "ticks could not be put back (%s); %s", cause->message,
		    tick_state_remedy(&stepper->ticks));
}
