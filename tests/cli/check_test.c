#include <unistd.h>

#include "tests/bridge/script.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/standin.h"

/* The lab, like the game, always saves these. */
#define AT_REST "Pos:[0d,0d,0d],Motion:[0d,0d,0d],Rotation:[0f,0f],"

SCRATCH_SUITE(check);

/* A lab into which `herd` has been restored from the fork "a". */
static struct standin *lab_holding(const struct test_entity *herd, size_t count)
{
	struct standin *lab = standin_new(&(struct standin_options){.dir = "lab"}, NULL);

	forks_write("a", herd, count);
	run_free(program_run(0, "restore a --apply --api-port %u", standin_port(lab)));
	return lab;
}

static void assert_check(int status, const struct standin *lab, const char *arguments,
			 const char *wanted)
{
	g_autoptr(run_t) run =
		program_run(status, "check %s --api-port %u", arguments, standin_port(lab));
	const char *text = status == 2 ? run->err : run->out;

	assert_contains(text, wanted);
}

Test(check, order_and_types_decide_but_positions_do_not)
{
	g_autofree struct test_entity *herd = herd_new(3);
	g_autoptr(standin_t) lab = NULL;

	herd[0].type = "minecraft:cow";
	lab = lab_holding(herd, 3);
	herd[2].pos[1] += 1;
	forks_write("moved", herd, 3);
	assert_check(0, lab, "moved", "orderHash: MATCH\ncounts: MATCH\nresult: MATCH");
	herd[0].type = herd[1].type;
	herd[1].type = "minecraft:cow";
	forks_write("retyped", herd, 3);
	assert_check(1, lab, "retyped", "orderHash: MATCH\ncounts: MATCH\nresult: MISMATCH");
	herd_swap(herd, 1, 2);
	forks_write("swapped", herd, 3);
	assert_check(1, lab, "swapped --json", "\"match\":false");
}

Test(check, leads_with_findings_and_warns_of_a_useless_ignore)
{
	struct test_entity pig = {1, "minecraft:pig", .tags = AT_REST "Air:300s"};
	g_autoptr(standin_t) lab = lab_holding(&pig, 1);
	g_autoptr(run_t) run = NULL;

	pig.tags = AT_REST "Air:20s";
	forks_write("b", &pig, 1);
	run = program_run(1, "check b --full --ignore Aer --api-port %u", standin_port(lab));
	assert_contains(run->out, "Air 20 → 300");
	assert_contains(run->err, "Aer");
}

Test(check, full_makes_the_state_count)
{
	struct test_entity pig = {1, "minecraft:pig", .tags = AT_REST "Air:300s"};
	g_autoptr(standin_t) lab = lab_holding(&pig, 1);

	assert_check(0, lab, "a --full", "state: MATCH\nresult: MATCH");
	pig.tags = AT_REST "Air:20s";
	forks_write("b", &pig, 1);
	assert_check(0, lab, "b", "Air: 20s -> 300s");
	assert_check(1, lab, "b --full", "state: MISMATCH\nresult: MISMATCH");
	assert_check(0, lab, "b --full --ignore Air", "result: MATCH");
	forks_edit("a/entities.jsonl", "\"passengers\":[]", "\"passengers\":[\"steve\"]");
	assert_check(0, lab, "a", "passengers: steve");
	assert_check(1, lab, "a --full", "state: MISMATCH\nresult: MISMATCH");
}

Test(check, a_fork_with_an_issue_never_matches)
{
	g_autoptr(standin_t) lab = lab_holding(NULL, 0);

	assert_check(0, lab, "a", "forkverify-");
	forks_edit("a/meta.json", "\"protocol\":1", "\"protocol\":2");
	assert_check(1, lab, "a", "result: MISMATCH");
}

Test(check, it_says_when_a_radius_was_dropped)
{
	g_autoptr(standin_t) lab = lab_holding(NULL, 0);

	assert_check(0, lab, "a --radius 8", "radius of 8");
}

Test(check, it_never_overwrites_the_fork)
{
	g_autoptr(standin_t) lab = lab_holding(NULL, 0);
	g_autoptr(fork_t) fork = NULL;

	assert_check(0, lab, "a --name before", "snapshots/before");
	forks_write_herd("lab/snapshots/before", 2);
	cr_assert_eq(symlink("lab/snapshots/before", "link"), 0);
	assert_check(2, lab, "lab/snapshots/before --name before", "overwrite");
	assert_check(2, lab, "link --name before", "overwrite");
	assert_check(2, lab, "link --name ../snapshots/before", "--name");
	forks_write_herd("files", 2);
	cr_assert_eq(unlink("files/entities.jsonl"), 0);
	cr_assert_eq(symlink("../link/entities.jsonl", "files/entities.jsonl"), 0);
	assert_check(2, lab, "files --name before", "overwrite");
	fork = forks_load("link");
	cr_assert_eq(fork->count, 2);
}

Test(check, the_fork_is_no_proof_of_itself)
{
	g_autofree char *alias = g_canonicalize_filename("alias", NULL);
	g_autofree char *ack = g_strdup_printf(RESULT("{'id':'alias','dir':'%s'}"), alias);
	g_autoptr(script_t) daemon = SCRIPT(RESULT("{}"), ack);
	g_autoptr(run_t) run = NULL;

	forks_write_herd("a", 1);
	cr_assert_eq(symlink("a", alias), 0);
	run = program_run(2, "check a --name alias --api-port %u", daemon->port);
	assert_contains(run->err, "the fork itself");
}

Test(check, it_repeats_that_an_imported_order_was_never_recorded)
{
	g_autofree struct test_entity *herd = herd_new(2);
	g_autoptr(standin_t) lab = lab_holding(herd, 2);

	forks_edit("a/meta.json", "\"radius\"", "\"order\":\"storage\",\"radius\"");
	assert_check(0, lab, "a", "storage order, not a recorded tick order");
}
