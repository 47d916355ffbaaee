#include "demo/demo.h"

#include <unistd.h>

#include "tests/support/program.h"

SCRATCH_SUITE(demo);

static void record(const char *dir)
{
	g_autoptr(GError) error = NULL;

	cr_assert(demo_record(dir, NULL, &error), "%s", error->message);
}

static struct run *diff_at(int status, int step, const char *flags)
{
	return program_run(status, "diff monday/%06d tuesday/%06d --top 0 %s", step, step, flags);
}

Test(demo, tick_order_alone_differs_until_the_carts_meet)
{
	g_autoptr(run_t) before = NULL, push = NULL, end = NULL;

	record(".");
	run_free(diff_at(0, 11, "--blocks"));
	before = diff_at(1, 17, "");
	assert_contains(before->out, "findings: 1 reordered\n");
	assert_contains(before->out, "\"Express\"");
	push = diff_at(1, 18, "");
	assert_contains(push->out, "findings: 2 changed\n");
	assert_contains(push->out, "\"Ore\"");
	end = diff_at(1, 60, "");
	assert_contains(end->out, "\"Whiskers\" at 31.5 64 16.5: Health 10 → 3");
	assert_contains(end->out, "coal ×23 → coal ×18");
	assert_contains(end->out, "\"Henrietta\"");
}

Test(demo, a_frame_has_the_blocks_of_its_own_step)
{
	g_autoptr(run_t) lit = NULL, end = NULL;

	record(".");
	lit = diff_at(1, 12, "--blocks");
	assert_contains(lit->out, "nether_portal[axis=z]");
	assert_lacks(lit->out, "wheat");
	end = diff_at(1, 60, "--blocks");
	assert_contains(end->out, "wheat");
}

Test(demo, it_is_the_same_every_time)
{
	record("one");
	record("two");
	run_free(program_run(0, "diff one/tuesday two/tuesday --blocks"));
}

Test(demo, each_run_replays_with_the_pack_and_not_without)
{
	g_autoptr(run_t) without = NULL;

	record(".");
	run_free(program_run(0, "replay monday --apply --lab --manifest " DEMO_LAB_MANIFEST));
	run_free(program_run(0, "replay tuesday --apply --lab --manifest " DEMO_LAB_MANIFEST));
	without = program_run(1, "replay monday --apply --lab");
	assert_contains(without->out, "\"Ferry\"");
}

Test(demo, a_folder_that_cannot_be_made_is_named)
{
	g_autoptr(GError) error = NULL;

	scratch_write("taken", "");
	cr_assert_not(demo_record("taken", NULL, &error));
	assert_contains(error->message, "taken");
}

Test(demo, with_no_terminal_it_prints_where_the_runs_part)
{
	g_autoptr(run_t) run = script_run(1, "mkdir temp && TMPDIR=$PWD/temp \"$MCFORK\" demo");

	assert_contains(run->out, "The runs part at step 12");
	assert_contains(run->out, "\nresult: DIFFERENT");
	cr_assert_eq(rmdir("temp"), 0, "it left files behind");
}

Test(demo, out_overwrites_nothing)
{
	g_autoptr(run_t) run = NULL;
	g_autofree char *kept = NULL;

	scratch_write("mine/" DEMO_LAB_MANIFEST, "mine");
	run = program_run(2, "demo --out mine");
	assert_contains(run->err, "mine is not empty");
	kept = scratch_read("mine/" DEMO_LAB_MANIFEST);
	cr_assert_str_eq(kept, "mine");
}
