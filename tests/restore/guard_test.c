#include "restore/restore.h"
#include "tests/restore/relay.h"
#include "tests/support/forks.h"
#include "tests/support/standin.h"

#define COUNT 4

SCRATCH_SUITE(guard);

struct attempt {
	struct restore_options options;
	size_t from, limit;
	bool late_riders; /* for survives, which writes the fork */
	size_t cancel_at; /* from 1: the step before which the user interrupts it */
};

struct ending {
	enum restore_verdict verdict;
	enum guard_state guards[GUARD_COUNT];
	GString *text; /* what the guards said, the summary and the notes */
	char *log;
};

static void ending_free(struct ending *ending)
{
	g_string_free(ending->text, TRUE);
	g_free(ending->log);
	g_free(ending);
}

DEFINE_AUTOPTR(ending, ending_free)

static void observe(const struct restore_event *event, void *data)
{
	struct ending *ending = data;

	if (event->kind != RESTORE_GUARD)
		return;
	ending->guards[event->guard] = event->guard_state;
	g_string_append_printf(ending->text, "%s\n", event->text);
}

/* Restores the fork "a". To replace what is there, it names the right world. */
static struct ending *run(struct relay *relay, struct attempt attempt)
{
	g_autoptr(fork_t) fork = forks_load("a");
	g_autoptr(plan_t) plan = plan_new(fork, attempt.from, attempt.limit, NULL, NULL);
	g_autoptr(restore_t) restore = NULL;
	struct ending *ending = g_new0(struct ending, 1);
	struct restore_outcome *outcome;
	struct bridge_state state;
	struct task task = {0};

	cr_assert(bridge_state(relay->direct, &state, NULL, NULL));
	if (attempt.options.replace_existing)
		attempt.options.expect_world_dir = state.world_dir;
	g_free(standin_take_log(relay->standin));
	ending->text = g_string_new(NULL);
	restore = restore_new(plan, relay->bridge, &attempt.options, observe, ending);
	for (size_t step = 1; !(outcome = restore_take_outcome(restore)); step++) {
		if (step == attempt.cancel_at)
			task.cancelled = true;
		restore_step(restore, &task);
		if (restore_progress(restore)->phase == RESTORE_STALLED)
			restore_stop(restore);
	}
	ending->verdict = outcome->verdict;
	ending->log = standin_take_log(relay->standin);
	g_string_append(ending->text, outcome->summary);
	for (guint i = 0; i < outcome->notes->len; i++)
		g_string_append_printf(ending->text, "\n%s", (char *)outcome->notes->pdata[i]);
	restore_outcome_free(outcome);
	bridge_state_clear(&state);
	return ending;
}

/* It ends so and says `said`; nothing that it sends has `unsent` in it, unless that is NULL. */
static void assert_run(struct relay *relay, struct attempt attempt, enum restore_verdict verdict,
		       const char *said, const char *unsent)
{
	g_autoptr(ending_t) ending = run(relay, attempt);

	assert_contains(ending->text->str, said);
	cr_assert_eq(ending->verdict, verdict, "%s", ending->text->str);
	if (unsent)
		assert_lacks(ending->log, unsent);
}

static void order(struct relay *relay, const char *command)
{
	g_autofree char *reply = bridge_command(relay->direct, command, NULL, NULL);

	cr_assert(reply);
}

static void place(struct relay *relay, const char *dir, size_t index)
{
	g_autoptr(fork_t) fork = forks_load(dir);
	g_autoptr(GString) command = g_string_new(NULL);

	cr_assert(plan_command(fork, index, SUMMON_FUNCTION, command, NULL));
	order(relay, command->str);
}

static void assert_frozen(struct relay *relay, bool frozen)
{
	g_autofree char *reply = bridge_command(relay->direct, "tick query", NULL, NULL);

	assert_contains(reply, frozen ? "is frozen" : "is running");
}

static void assert_matches(struct relay *relay)
{
	g_autoptr(fork_t) fork = forks_load("a");
	g_autoptr(check_t) check =
		check_run(fork, relay->direct, &(struct check_options){0}, NULL, NULL);

	cr_assert(check && check->match);
}

/* Index 2 rides index 1. With `late`, index 0 rides index 2, and index 3 has the second seat. */
static void write_fork(bool late)
{
	g_autofree struct test_entity *herd = herd_new(COUNT);

	herd[2].vehicle = 2;
	if (late) {
		herd[0].vehicle = 3;
		herd[3].vehicle = 2;
	}
	forks_write("a", herd, COUNT);
}

static struct relay *world(struct habits habits, bool frozen)
{
	struct relay *relay = relay_new(habits);

	write_fork(false);
	if (frozen)
		order(relay, "tick freeze");
	return relay;
}

/* False once the restore is over before the interruption comes. */
static bool survives(struct habits habits, struct attempt attempt, bool frozen)
{
	g_autoptr(relay_t) relay = world(habits, frozen);
	g_autoptr(ending_t) first = NULL;
	bool cut;

	write_fork(attempt.late_riders);
	first = run(relay, attempt);
	cut = habits.lose ? relay->requests >= habits.lose : first->verdict != RESTORE_PROVED;

	if (first->verdict != RESTORE_PROVED)
		assert_contains(first->text->str, "--resume");
	assert_frozen(relay, frozen);
	relay->habits.lose = attempt.cancel_at = 0;
	attempt.options.resume = true;
	assert_run(relay, attempt, RESTORE_PROVED, "in order",
		   attempt.options.freeze ? NULL : "freeze");
	assert_frozen(relay, frozen);
	assert_matches(relay);
	return cut;
}

static void lose_every_request(struct habits habits, bool freeze, bool frozen)
{
	for (int unrun = 0; unrun <= 1; unrun++) {
		habits.lose_unrun = unrun;
		habits.lose = 1;
		while (survives(habits, (struct attempt){.options.freeze = freeze}, frozen))
			habits.lose++;
		cr_assert_gt(habits.lose, COUNT + 3);
	}
}

Test(guard, a_connection_lost_at_any_request_is_resumed)
{
	lose_every_request((struct habits){0}, false, false);
}

Test(guard, and_with_freeze_the_ticks_are_put_back)
{
	lose_every_request((struct habits){0}, true, false);
	lose_every_request((struct habits){0}, true, true);
}

Test(guard, and_in_any_language)
{
	lose_every_request((struct habits){.foreign = true}, true, false);
	lose_every_request((struct habits){.foreign = true}, true, true);
}

Test(guard, an_interrupt_at_any_step_is_resumed)
{
	for (int frozen = 0; frozen <= 1; frozen++) {
		struct attempt attempt = {.options.freeze = true, .cancel_at = 1};

		while (survives((struct habits){0}, attempt, frozen))
			attempt.cancel_at++;
		cr_assert_gt(attempt.cancel_at, COUNT + 3);
	}
}

Test(guard, a_frozen_world_with_nothing_to_kill_never_runs)
{
	g_autoptr(relay_t) relay = world((struct habits){0}, true);

	assert_run(relay, (struct attempt){.options = {.freeze = true, .replace_existing = true}},
		   RESTORE_PROVED, "ticks are frozen", "unfreeze");
	assert_run(relay, (struct attempt){.options = {.freeze = true, .resume = true}},
		   RESTORE_PROVED, "the state before the interrupted run is not known", "unfreeze");
}

Test(guard, a_frozen_world_in_another_language_never_runs)
{
	g_autoptr(relay_t) relay = world((struct habits){.foreign = true}, true);

	assert_run(relay, (struct attempt){.options.freeze = true}, RESTORE_PROVED,
		   "ticks are frozen", "unfreeze");
}

Test(guard, a_tick_state_that_cannot_be_told_is_refused)
{
	g_autoptr(relay_t) relay = world((struct habits){.mumbles = true}, false);

	assert_run(relay, (struct attempt){.options.freeze = true}, RESTORE_REFUSED,
		   "do not tell frozen", "summon");
}

Test(guard, ticks_that_cannot_be_put_back_are_no_success)
{
	g_autoptr(relay_t) relay = world((struct habits){.deaf_to = "unfreeze"}, false);

	assert_run(relay, (struct attempt){.options.freeze = true}, RESTORE_BROKEN,
		   "run `/tick unfreeze`", NULL);
}

Test(guard, a_leftover_rider_is_refused)
{
	g_autoptr(relay_t) relay = world((struct habits){0}, false);

	place(relay, "a", 2);
	assert_run(relay, (struct attempt){0}, RESTORE_REFUSED, "index 2; --replace-existing",
		   "summon");
	assert_run(relay, (struct attempt){.limit = 2}, RESTORE_REFUSED, "--resume", "summon");
}

Test(guard, a_stranger_is_a_warning)
{
	g_autoptr(relay_t) relay = world((struct habits){0}, false);
	g_autoptr(ending_t) ending = NULL;

	order(relay, "summon cow 0 64 0");
	ending = run(relay, (struct attempt){0});
	cr_assert_eq(ending->verdict, RESTORE_PROVED);
	cr_assert_eq(ending->guards[GUARD_LEFTOVERS], GUARD_WARNED);
	assert_contains(ending->text->str, "1 other entity (minecraft:cow");
}

Test(guard, resuming_needs_a_prefix_in_order)
{
	const struct attempt resume = {.options.resume = true};
	g_autoptr(relay_t) relay = world((struct habits){0}, false);

	place(relay, "a", 1);
	assert_run(relay, resume, RESTORE_REFUSED, "index 1 is there while index 0 is not",
		   "summon");
	place(relay, "a", 0);
	assert_run(relay, resume, RESTORE_REFUSED, "index 1 is out of order", "summon");
}

Test(guard, resuming_keeps_to_the_window)
{
	g_autoptr(relay_t) relay = world((struct habits){0}, false);

	place(relay, "a", 0);
	assert_run(relay, (struct attempt){.options.resume = true, .limit = 2}, RESTORE_PROVED,
		   "1 of 2 there already", NULL);
	assert_run(relay, (struct attempt){.options.resume = true, .from = 2}, RESTORE_PROVED,
		   "1 of 2 there already", NULL);
	assert_run(relay, (struct attempt){.options.resume = true}, RESTORE_PROVED,
		   "4 of 4 there already", "summon");
	assert_matches(relay);
}

Test(guard, replacing_kills_the_drops_but_nothing_in_the_next_chunk)
{
	g_autoptr(relay_t) relay = world((struct habits){.drops = 3}, true);
	g_autoptr(ending_t) ending = NULL;

	place(relay, "a", 3);
	order(relay, "summon bat 15.9 5000.0 -16.1");
	order(relay, "summon cow 16.1 64.0 -20.5");
	assert_run(relay, (struct attempt){.options.replace_existing = true}, RESTORE_REFUSED,
		   "--freeze", "kill");
	ending =
		run(relay, (struct attempt){.options = {.replace_existing = true, .freeze = true}});
	assert_contains(ending->text->str,
			"5 killed, and the world saved; 1 other entity (minecraft:cow");
	cr_assert_eq(ending->verdict, RESTORE_PROVED);
	cr_assert(
		g_regex_match_simple("unfreeze.*kill.*save-all.*tick freeze.*summon minecraft:pig",
				     ending->log, G_REGEX_DOTALL, 0));
	assert_frozen(relay, true);
}

Test(guard, replacing_gives_up_on_endless_drops)
{
	g_autoptr(relay_t) relay = world((struct habits){.drops = 100}, false);

	place(relay, "a", 0);
	assert_run(relay, (struct attempt){.options.replace_existing = true}, RESTORE_REFUSED,
		   "after 8 rounds", "summon minecraft:pig");
}

Test(guard, replacing_kills_nothing_if_a_leftover_is_out_of_reach)
{
	g_autoptr(relay_t) relay = world((struct habits){0}, false);
	g_autofree struct test_entity *herd = herd_new(2);

	herd[1].pos[0] = 500;
	forks_write("old", herd, 2);
	place(relay, "old", 0);
	place(relay, "old", 1);
	assert_run(relay, (struct attempt){.options.replace_existing = true}, RESTORE_REFUSED,
		   "index 1 is in the world already at 500.0", "kill");
}

Test(guard, replacing_spares_an_earlier_window)
{
	g_autoptr(relay_t) relay = world((struct habits){0}, false);

	assert_run(relay, (struct attempt){0}, RESTORE_PROVED, "4 entities", NULL);
	assert_run(relay, (struct attempt){.options.replace_existing = true, .from = 2},
		   RESTORE_PROVED, "1 killed", "freeze");
	assert_matches(relay);
}

Test(guard, without_a_snapshot_nothing_is_killed_or_resumed)
{
	g_autoptr(relay_t) relay = world((struct habits){.deaf_to = "kill"}, false);

	place(relay, "a", 0);
	scratch_write("lab/snapshots/blocked", "a file, where the snapshot's folder would go");
	assert_run(relay,
		   (struct attempt){.options = {.replace_existing = true, .check.name = "blocked"}},
		   RESTORE_BROKEN, "--replace-existing needs a snapshot", "summon");
	assert_run(relay, (struct attempt){.options = {.resume = true, .check.name = "blocked"}},
		   RESTORE_BROKEN, "--resume needs a snapshot", "summon");
	assert_run(relay, (struct attempt){.options.check.name = "blocked", .from = 1},
		   RESTORE_UNVERIFIED, "could not look for leftovers", NULL);
}

Test(guard, the_wrong_world_gets_no_command)
{
	g_autoptr(relay_t) relay = world((struct habits){0}, false);

	assert_run(relay,
		   (struct attempt){.options = {.expect_world_dir = "/srv/other", .freeze = true}},
		   RESTORE_REFUSED, "/srv/other", "command");
}

Test(guard, world_paths_are_normalised)
{
	static const struct {
		const char *named, *world;
		enum guard_state state;
	} cases[] = {
		{"/srv/lab/world/", "/srv/lab/./world/.", GUARD_PASSED},
		{"/srv/x/../lab//world", "/srv/lab/world", GUARD_PASSED},
		{"f:/LAB/World", "F:\\lab\\.\\world\\.", GUARD_PASSED},
		{"F:\\lab", "\\\\?\\F:\\lab", GUARD_PASSED},
		{"//host/share/É", "\\\\HOST\\share\\é", GUARD_PASSED},
		{"G:\\lab", "F:\\lab", GUARD_FAILED},
		{"/srv/Lab", "/srv/lab", GUARD_FAILED},
		{"/srv/lab", "/srv/lab/world", GUARD_FAILED},
		{"", ".", GUARD_FAILED},
		{"/srv/lab", NULL, GUARD_FAILED},
		{"world", "./world/.", GUARD_WARNED},
		{NULL, NULL, GUARD_WARNED},
		{NULL, "c:\\live\\.", GUARD_WARNED},
		{NULL, "C:\\lab", GUARD_PASSED},
	};
	const struct fork fork = {.meta.world_dir = (char[]){"C:\\Live"}};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *why = NULL, *dir = g_strdup(cases[i].world);
		struct restore_options options = {.expect_world_dir = cases[i].named};
		enum guard_state state = guard_world(
			&fork, &options, &(struct bridge_state){.world_dir = dir}, &why);

		cr_assert_eq(state, cases[i].state, "case %zu: %s", i, why);
	}
}

Test(guard, a_retry_sends_nothing_to_another_world_on_the_same_port)
{
	g_autoptr(relay_t) relay = world((struct habits){.deaf_to = "summon"}, false);
	g_autoptr(fork_t) fork = forks_load("a");
	g_autoptr(plan_t) plan = plan_new(fork, 0, 0, NULL, NULL);
	g_autoptr(restore_t) restore = restore_new(
		plan, relay->bridge, &(struct restore_options){.freeze = true}, NULL, NULL);
	struct restore_outcome *outcome;
	g_autofree char *log = NULL;

	while (restore_progress(restore)->phase != RESTORE_STALLED)
		restore_step(restore, NULL);
	relay->habits = (struct habits){.world_dir = "/srv/live"};
	g_free(standin_take_log(relay->standin));
	restore_retry(restore);
	while (!(outcome = restore_take_outcome(restore)))
		restore_step(restore, NULL);
	log = standin_take_log(relay->standin);
	assert_lacks(log, "command");
	cr_assert_eq(outcome->verdict, RESTORE_BROKEN);
	assert_contains(outcome->summary, "now leads to the sandbox 'lab' in /srv/live");
	restore_outcome_free(outcome);
}

Test(guard, later_records_that_are_in_their_place_are_no_warning)
{
	g_autoptr(relay_t) relay = world((struct habits){0}, false);
	g_autoptr(ending_t) whole = run(relay, (struct attempt){0});
	g_autoptr(ending_t) part = run(relay, (struct attempt){.options.resume = true, .limit = 1});

	cr_assert_eq(whole->verdict, RESTORE_PROVED);
	cr_assert_eq(part->verdict, RESTORE_PROVED);
	cr_assert_eq(part->guards[GUARD_LEFTOVERS], GUARD_PASSED, "%s", part->text->str);
}

Test(guard, resuming_says_that_what_it_found_has_changed)
{
	g_autoptr(relay_t) relay = world((struct habits){0}, false);

	forks_write_herd("a", COUNT);
	place(relay, "a", 0);
	order(relay, "tp @e 3.5 70.0 -20.5");
	assert_run(relay,
		   (struct attempt){.options = {.resume = true, .check.compare.no_nbt = true}},
		   RESTORE_PROVED,
		   "1 entity differs from the recording in position, velocity, riding or NBT; "
		   "--resume",
		   NULL);
}

Test(guard, late_riders_survive_a_connection_lost_at_any_request)
{
	for (int unrun = 0; unrun <= 1; unrun++) {
		struct habits habits = {.lose = 1, .lose_unrun = unrun};

		while (survives(habits, (struct attempt){.late_riders = true}, false))
			habits.lose++;
		cr_assert_gt(habits.lose, COUNT + 3 + 3);
	}
}

Test(guard, late_riders_come_back_through_any_two_windows)
{
	for (size_t cut = 1; cut < COUNT; cut++) {
		g_autoptr(relay_t) relay = relay_new((struct habits){0});

		write_fork(true);
		assert_run(relay, (struct attempt){.limit = cut}, RESTORE_PROVED, "restored", NULL);
		assert_run(relay, (struct attempt){.from = cut}, RESTORE_PROVED, "restored", NULL);
		assert_matches(relay);
	}
}

Test(guard, a_rider_that_did_not_mount_fails_the_proof_and_the_check)
{
	g_autoptr(relay_t) relay = relay_new((struct habits){.no_riding = true});
	g_autoptr(fork_t) fork = NULL;
	g_autoptr(check_t) check = NULL;

	write_fork(true);
	assert_run(relay, (struct attempt){0}, RESTORE_FAILED, "index 0 does not ride", NULL);
	fork = forks_load("a");
	check = check_run(fork, relay->direct, &(struct check_options){0}, NULL, NULL);
	cr_assert_not(check->match);
	assert_contains((char *)check->notes->pdata[0], "but nothing in the world");
	relay->habits.no_riding = false;
	assert_run(relay, (struct attempt){.options.resume = true}, RESTORE_PROVED, "4 of 4 there",
		   "summon");
	assert_matches(relay);
}

Test(guard, a_window_fails_if_an_earlier_rider_is_missing)
{
	g_autoptr(relay_t) relay = relay_new((struct habits){0});

	write_fork(true);
	assert_run(relay, (struct attempt){.from = 1}, RESTORE_FAILED,
		   "index 2 is not joined by its rider", NULL);
}

Test(guard, a_paused_game_gets_no_command)
{
	g_autoptr(relay_t) relay = world((struct habits){.paused = true}, false);

	assert_run(relay, (struct attempt){.options.freeze = true}, RESTORE_REFUSED,
		   "pause-when-empty-seconds", "command");
}

Test(guard, replacing_works_without_save_all)
{
	g_autoptr(relay_t) relay = world((struct habits){.single_player = true}, false);

	place(relay, "a", 0);
	assert_run(relay, (struct attempt){.options.replace_existing = true}, RESTORE_PROVED,
		   "no `save-all`", NULL);
}

Test(guard, resuming_never_repeats_a_record_without_a_uuid_tag)
{
	const struct attempt resume = {.options.resume = true};
	g_autoptr(relay_t) relay = relay_new((struct habits){0});

	forks_write_herd("a", 2);
	forks_edit("a/entities.jsonl", "UUID:[I;2,", "Owner:[I;2,");
	place(relay, "a", 1);
	assert_run(relay, resume, RESTORE_REFUSED, "whether index 1 is there", "summon");
	place(relay, "a", 0);
	assert_run(relay, resume, RESTORE_REFUSED, "whether index 1 is there", "summon");
}

Test(guard, a_daemon_out_of_step_ends_it_despite_keep_going)
{
	static const char *const moments[] = {"forceload", "summon", "ride"};

	for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
		g_autoptr(relay_t) relay = relay_new((struct habits){.late_from = moments[i]});

		write_fork(true);
		assert_run(relay, (struct attempt){.options = {.keep_going = true, .freeze = true}},
			   RESTORE_BROKEN, "restart", "summon minecraft:pig 4.5");
		assert_frozen(relay, false);
	}
}
