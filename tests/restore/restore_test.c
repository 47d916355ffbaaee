#include "restore/restore.h"

#include "tests/support/forks.h"
#include "tests/support/standin.h"

#define COUNT 4

SCRATCH_SUITE(machine);

/* A restore of the fork "a" into a stand-in, prepared and ready for its first summon. */
struct rig {
	struct standin *standin;
	struct bridge *bridge;
	struct restore *restore;
	struct task task;
	enum summon_state states[COUNT];
	char warning[200]; /* the last one */
	struct restore_outcome *outcome;
};

static void rig_clear(struct rig *rig)
{
	restore_outcome_free(rig->outcome);
	restore_free(rig->restore);
	bridge_free(rig->bridge);
	standin_free(rig->standin);
}

DEFINE_AUTO(rig, rig_clear)

static void observe(const struct restore_event *event, void *data)
{
	struct rig *rig = data;

	if (event->kind == RESTORE_RECORD)
		rig->states[event->index] = event->state;
	if (event->kind == RESTORE_WARNING)
		g_strlcpy(rig->warning, event->text, sizeof(rig->warning));
}

static void step_through(struct rig *rig, enum restore_phase phase)
{
	while (restore_progress(rig->restore)->phase == phase)
		restore_step(rig->restore, &rig->task);
}

static void rig_start(struct rig *rig, struct standin_options faults)
{
	g_autoptr(fork_t) fork = forks_load("a");
	g_autoptr(plan_t) plan = plan_new(fork, 0, 0, NULL, NULL);

	faults.dir = "lab";
	rig->standin = standin_new(&faults, NULL);
	rig->bridge =
		bridge_new(&(struct bridge_options){.port = standin_port(rig->standin)}, NULL);
	rig->restore = restore_new(plan, rig->bridge, &(struct restore_options){0}, observe, rig);
	step_through(rig, RESTORE_PREPARING);
	cr_assert_eq(restore_progress(rig->restore)->phase, RESTORE_READY);
}

static void assert_ends(struct rig *rig, enum restore_verdict verdict, const char *summary)
{
	step_through(rig, RESTORE_READY);
	step_through(rig, RESTORE_VERIFYING);
	rig->outcome = restore_take_outcome(rig->restore);
	cr_assert(rig->outcome);
	assert_contains(rig->outcome->summary, summary);
	cr_assert_eq(rig->outcome->verdict, verdict);
}

static unsigned take_summons(struct rig *rig)
{
	g_autofree char *log = standin_take_log(rig->standin);
	g_auto(GStrv) parts = g_strsplit(log, "run summon ", -1);

	return *log ? g_strv_length(parts) - 1 : 0;
}

static void write_with_rider(size_t rider, unsigned vehicle)
{
	g_autofree struct test_entity *herd = herd_new(COUNT);

	herd[rider].vehicle = vehicle;
	forks_write("a", herd, COUNT);
}

/* Summons a record behind the restore's back. */
static void spawn(struct rig *rig, size_t index)
{
	g_autoptr(fork_t) fork = forks_load("a");
	g_autoptr(GString) command = g_string_new(NULL);

	cr_assert(plan_command(fork, index, SUMMON_FUNCTION, command, NULL));
	g_free(bridge_command(rig->bridge, command->str, NULL, NULL));
}

Test(machine, a_step_is_one_summon_and_takes_the_riders_along)
{
	g_auto(rig_t) rig = {0};

	write_with_rider(1, 1);
	rig_start(&rig, (struct standin_options){0});
	cr_assert_eq(take_summons(&rig), 0);
	restore_step(rig.restore, NULL);
	cr_assert_eq(take_summons(&rig), 1);
	cr_assert_eq(rig.states[1], SUMMON_RIDER);
	cr_assert_eq(restore_progress(rig.restore)->next, 2);
	assert_ends(&rig, RESTORE_PROVED, "4 entities");
	cr_assert_eq(rig.states[1], SUMMON_VERIFIED);
	cr_assert(rig.outcome->check->match);
}

Test(machine, the_proof_sees_a_changed_order)
{
	g_auto(rig_t) rig = {0};
	g_autofree char *kill = g_strconcat("kill ", TEST_UUID(1), NULL);

	forks_write_herd("a", COUNT);
	rig_start(&rig, (struct standin_options){0});
	step_through(&rig, RESTORE_READY);
	g_free(bridge_command(rig.bridge, kill, NULL, NULL));
	spawn(&rig, 0);
	assert_ends(&rig, RESTORE_FAILED, "index 1 is out of order");
}

Test(machine, a_retry_does_not_repeat_a_summon_that_ran)
{
	g_auto(rig_t) rig = {0};

	forks_write_herd("a", COUNT);
	rig_start(&rig, (struct standin_options){.drop_summon = 2});
	step_through(&rig, RESTORE_READY);
	cr_assert_eq(rig.states[1], SUMMON_UNKNOWN);
	restore_retry(rig.restore);
	assert_ends(&rig, RESTORE_PROVED, "4 entities");
	cr_assert_eq(take_summons(&rig), COUNT);
	cr_assert_eq(restore_progress(rig.restore)->failed, 0);
}

Test(machine, a_skip_takes_the_riders_and_is_no_success)
{
	g_auto(rig_t) rig = {0};

	write_with_rider(1, 1);
	rig_start(&rig, (struct standin_options){0});
	restore_skip(rig.restore);
	assert_ends(&rig, RESTORE_FAILED, "index 0 was skipped");
	cr_assert_eq(restore_progress(rig.restore)->skipped, 2);
	cr_assert_eq(take_summons(&rig), 2);
}

Test(machine, a_skip_is_no_success_without_a_snapshot_either)
{
	g_auto(rig_t) rig = {0};

	forks_write_herd("a", COUNT);
	forks_edit("a/meta.json", "overworld", "the_nether");
	rig_start(&rig, (struct standin_options){0});
	restore_skip(rig.restore);
	assert_ends(&rig, RESTORE_FAILED, "1 of 4 skipped, and the rest is unverified");
}

Test(machine, a_cancellation_gives_the_index_reached)
{
	g_auto(rig_t) rig = {0};

	forks_write_herd("a", COUNT);
	rig_start(&rig, (struct standin_options){0});
	restore_step(rig.restore, &rig.task);
	rig.task.cancelled = true;
	assert_ends(&rig, RESTORE_STOPPED, "index 1");
	cr_assert_eq(take_summons(&rig), 1);
}

Test(machine, a_fork_that_changes_is_not_sent)
{
	g_auto(rig_t) rig = {0};

	forks_write_herd("a", COUNT);
	rig_start(&rig, (struct standin_options){0});
	scratch_write("a/entities.jsonl", "");
	assert_ends(&rig, RESTORE_BROKEN, "index 0");
	cr_assert_eq(take_summons(&rig), 0);
}

Test(machine, chunks_are_forced_a_few_at_a_time)
{
	g_autofree struct test_entity *herd = herd_new(5);
	g_auto(rig_t) rig = {0};
	g_autofree char *log = NULL;

	for (int i = 0; i < 5; i++) {
		herd[i].pos[0] = -0.5;
		herd[i].pos[2] = i * 16;
	}
	forks_write("a", herd, 5);
	rig_start(&rig, (struct standin_options){0});
	log = standin_take_log(rig.standin);
	assert_contains(log, "forceload add -16 0 -16 48\"");
	assert_contains(log, "forceload add -16 64 -16 64\"");
}

Test(machine, a_failed_retry_says_so_and_a_skip_keeps_the_refusal)
{
	struct uuid_text first = uuid_format(test_uuid(1));
	g_auto(rig_t) rig = {0};

	forks_write_herd("a", COUNT);
	rig_start(&rig, (struct standin_options){.refuse_uuid = first.text});
	restore_step(rig.restore, NULL);
	cr_assert_str_empty(rig.warning);
	restore_retry(rig.restore);
	restore_step(rig.restore, NULL);
	assert_contains(rig.warning, "index 0 failed again, on retry 1: Unable to ");
	restore_skip(rig.restore);
	assert_ends(&rig, RESTORE_FAILED, "index 0 was skipped after it failed (Unable to ");
}
