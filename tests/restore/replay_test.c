#include "restore/replay.h"

#include "restore/recorder.h"
#include "tests/restore/relay.h"
#include "tests/support/forks.h"
#include "tests/support/standin.h"

SCRATCH_SUITE(replay);

#define PIGS 2
#define FRAMES 3

static void send_directly(const struct relay *relay, const char *command)
{
	g_autofree char *reply = bridge_command(relay->direct, command, NULL, NULL);

	cr_assert(reply);
}

/* Frames at steps 0, 2 and 4. Between the first two, a command moves the pigs to another chunk. */
static void record_run(const char *select)
{
	g_autoptr(relay_t) relay = relay_new((struct habits){0});
	struct recorder_options options = {
		.out = "run",
		.ticks = 4,
		.every = 2,
		.select = select,
		.at = (char *[]){(char *)"1:execute as @e at @s run tp @s ~40 ~ ~", NULL}};
	g_autoptr(recorder_t) recorder = recorder_new(relay->direct, &options, NULL);
	g_autoptr(GError) error = NULL;

	send_directly(relay, "summon pig 1.5 64 0.5");
	send_directly(relay, "summon pig 3.5 64 0.5");
	while (recorder_step(recorder, NULL, &error))
		continue;
	cr_assert_null(error);
}

struct attempt {
	struct replay_options options;
	size_t stop_at, cancel_at; /* from 1: before this call of replay_step */
	const char *meddle;	   /* a command that someone else sends before the last frame */
	size_t calls;
};

/* A lost connection may end a replay early, but no frame is then skipped, torn or misnumbered. */
static void assert_sound_frames(const GArray *steps)
{
	for (guint i = 0; i < steps->len; i++) {
		const struct step_result *result = &g_array_index(steps, struct step_result, i);

		cr_assert_eq(result->step, 2 * (int64_t)i);
		cr_assert_eq(result->state, STEP_SAME);
		cr_assert_eq(result->entities[1], PIGS);
	}
}

static struct restore_outcome *run(struct relay *relay, struct attempt *attempt)
{
	g_autoptr(replay_plan_t) plan = replay_plan_new("run", NULL, NULL);
	g_autoptr(replay_t) replay = replay_new(plan, relay->bridge, &attempt->options, NULL, NULL);
	const struct restore_progress *progress = replay_progress(replay);
	struct task task = {0};

	for (attempt->calls = 1; progress->phase != RESTORE_FINISHED; attempt->calls++) {
		if (attempt->calls == attempt->stop_at || progress->phase == RESTORE_STALLED)
			replay_stop(replay);
		if (attempt->calls == attempt->cancel_at)
			task.cancelled = true;
		if (attempt->meddle && progress->next == progress->total - 1)
			send_directly(relay, g_steal_pointer(&attempt->meddle));
		replay_step(replay, &task);
	}
	if (relay->habits.lose)
		assert_sound_frames(replay_divergence(replay)->steps);
	if (replay_divergence(replay)->steps->len < FRAMES) {
		struct restore_outcome *outcome = replay_take_outcome(replay);

		cr_assert_neq(outcome->verdict, RESTORE_PROVED, "%s", outcome->summary);
		assert_lacks(outcome->result, "REPRODUCED");
		return outcome;
	}
	return replay_take_outcome(replay);
}

static void assert_frozen(const struct relay *relay, bool frozen)
{
	g_autofree char *reply = bridge_command(relay->direct, "tick query", NULL, NULL);

	assert_contains(reply, frozen ? "frozen" : "running");
}

static void assert_result(struct habits habits, struct attempt attempt, const char *result,
			  const char *summary)
{
	g_autoptr(relay_t) relay = relay_new(habits);
	struct restore_outcome *outcome = run(relay, &attempt);

	cr_assert_str_eq(outcome->result, result, "%s: %s", outcome->result, outcome->summary);
	assert_contains(outcome->summary, summary);
	assert_frozen(relay, habits.deaf_to != NULL);
	restore_outcome_free(outcome);
}

Test(replay, no_tick_runs_before_the_first_step_and_later_chunks_are_loaded)
{
	g_autoptr(relay_t) relay = NULL;
	g_autofree char *log = NULL;
	struct restore_outcome *outcome;

	record_run(NULL);
	relay = relay_new((struct habits){0});
	outcome = run(relay, &(struct attempt){0});
	cr_assert_str_eq(outcome->result, "REPRODUCED");
	restore_outcome_free(outcome);
	log = standin_take_log(relay->standin);
	cr_assert(g_regex_match_simple(
			  "forceload add 32 0.*tick freeze.*summon.*step 1.*run tp.*step 1.*step 2",
			  log, G_REGEX_DOTALL, 0),
		  "%s", log);
	cr_assert_gt(strstr(log, "tick unfreeze"), g_strrstr(log, "tick step"));
}

Test(replay, it_stops_where_the_game_parts_unless_that_is_ignored)
{
	struct attempt attempt = {.meddle = "tag @e add odd"};

	record_run(NULL);
	assert_result((struct habits){0}, attempt, "PARTS AT 4", "step 4, in state");
	attempt.options.restore.check.compare.no_nbt = true;
	assert_result((struct habits){.foreign = true}, attempt, "REPRODUCED (NBT not compared)",
		      "3 frames");
}

Test(replay, a_recorded_selection_is_held_against_the_same_selection)
{
	record_run("@e[type=pig]");
	assert_result((struct habits){0}, (struct attempt){.meddle = "summon cow 9 64 9"},
		      "REPRODUCED (A recorded only @e[type=pig])", "3 frames");
}

Test(replay, a_step_by_someone_else_is_an_error)
{
	record_run(NULL);
	assert_result((struct habits){0}, (struct attempt){.meddle = "tick step 1"}, "ERROR",
		      "too many");
}

Test(replay, ticks_that_cannot_be_put_back_are_no_yes)
{
	record_run(NULL);
	assert_result((struct habits){.deaf_to = "unfreeze"}, (struct attempt){0}, "ERROR",
		      "not put back");
}

Test(replay, an_invalid_frame_is_no_yes)
{
	record_run(NULL);
	scratch_write("run/000002/entities.jsonl", "{\n");
	assert_result((struct habits){0}, (struct attempt){0}, "INVALID", "step 2");
}

/* False once the replay ends before the request that was to be lost. */
static bool loses_one(struct habits habits, bool frozen, size_t *broken)
{
	g_autoptr(relay_t) relay = relay_new(habits);
	struct restore_outcome *outcome;

	if (frozen)
		send_directly(relay, "tick freeze");
	outcome = run(relay, &(struct attempt){0});
	/* A lost reply says nothing of the game, so it is never a finding. */
	cr_assert_neq(outcome->verdict, RESTORE_FAILED, "%zu: %s", habits.lose, outcome->summary);
	cr_assert(relay->requests >= habits.lose || outcome->verdict == RESTORE_PROVED);
	*broken += outcome->verdict != RESTORE_PROVED;
	restore_outcome_free(outcome);
	assert_frozen(relay, frozen);
	return relay->requests >= habits.lose;
}

static void lose_every_request(struct habits habits, bool frozen)
{
	record_run(NULL);
	for (int unrun = 0; unrun <= 1; unrun++) {
		size_t broken = 0;

		habits.lose_unrun = unrun;
		habits.lose = 1;
		while (loses_one(habits, frozen, &broken))
			habits.lose++;
		cr_assert_gt(broken, PIGS + 3 * FRAMES);
	}
}

Test(replay, a_connection_lost_at_any_request_leaves_the_game_running)
{
	lose_every_request((struct habits){0}, false);
}

Test(replay, or_frozen_if_it_was)
{
	lose_every_request((struct habits){0}, true);
}

Test(replay, and_in_any_language)
{
	lose_every_request((struct habits){.foreign = true}, false);
}

Test(replay, a_stop_or_an_interrupt_at_any_step_puts_the_ticks_back)
{
	record_run(NULL);
	for (int cancel = 0; cancel <= 1; cancel++) {
		enum restore_verdict verdict = RESTORE_STOPPED;
		size_t at = 0;

		while (verdict == RESTORE_STOPPED) {
			g_autoptr(relay_t) relay = relay_new((struct habits){0});
			struct attempt attempt = {0};
			struct restore_outcome *outcome;

			*(cancel ? &attempt.cancel_at : &attempt.stop_at) = ++at;
			outcome = run(relay, &attempt);
			verdict = outcome->verdict;
			restore_outcome_free(outcome);
			assert_frozen(relay, false);
		}
		cr_assert_eq(verdict, RESTORE_PROVED);
		cr_assert_gt(at, PIGS + FRAMES);
	}
}
