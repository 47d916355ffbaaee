#include "bridge/bridge.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/standin.h"

#define COUNT 8
#define COWS "--select @e[type=cow]"

SCRATCH_SUITE(restore_select);

/* Pigs, with cows at the indexes 1, 4 and 6. The pig at index 7 rides the second cow. */
static struct standin *farm(void)
{
	g_autofree struct test_entity *herd = herd_new(COUNT);

	herd[1].type = herd[4].type = herd[6].type = "minecraft:cow";
	herd[7].vehicle = 5;
	forks_write("a", herd, COUNT);
	return standin_new(&(struct standin_options){.dir = "lab"}, NULL);
}

static void expect(const struct standin *lab, int status, const char *arguments, const char *said)
{
	g_autoptr(run_t) run =
		program_run(status, "%s --api-port %u", arguments, standin_port(lab));
	g_autofree char *both = g_strconcat(run->out, run->err, NULL);

	assert_contains(both, said);
}

static void send_command(const struct standin *lab, const char *command)
{
	g_autoptr(bridge_t) bridge =
		bridge_new(&(struct bridge_options){.port = standin_port(lab)}, NULL);
	g_autofree char *reply = bridge_command(bridge, command, NULL, NULL);

	cr_assert(reply);
}

Test(restore_select, a_dry_run_has_the_matches_and_their_riders)
{
	g_autoptr(standin_t) lab = farm();

	expect(lab, 0, "restore a " COWS, "5 commands for 4 of 8 records");
	expect(lab, 0, "restore a --function " COWS, "counting 1 that rides or carries a match");
	expect(lab, 0, "restore a --json --from 2 --limit 2 " COWS,
	       "\"from\":4,\"count\":2,\"selection\":\"@e[type=cow]\"");
}

Test(restore_select, matching_nothing_is_an_error)
{
	g_autoptr(standin_t) lab = farm();

	expect(lab, 2, "restore a --apply --select @e[type=bat]", "matches nothing");
	expect(lab, 2, "check a --select @e[type=bat]", "matches nothing");
}

Test(restore_select, the_verdict_says_that_it_is_of_a_selection)
{
	g_autoptr(standin_t) lab = farm();

	expect(lab, 0, "restore a --apply --limit 2 " COWS, "result: RESTORED IN PART (selection)");
	expect(lab, 1, "check a " COWS, "result: MISMATCH (selection)");
	expect(lab, 1, "check a " COWS, "place 2 of the selection, which is index 6 of the fork");
	expect(lab, 1, "restore a --apply --from 2 " COWS, "the first at index 4");
	expect(lab, 0, "restore a --apply --resume " COWS, "2 of 4 there already");
	send_command(lab, "summon pig 1 64 -20");
	expect(lab, 0, "check a --json " COWS, "\"result\":\"MATCH (selection)\"");
	expect(lab, 1, "check a", "result: MISMATCH\n");
	send_command(lab, "summon cow 1 64 -20");
	expect(lab, 1, "check a " COWS, "result: MISMATCH (selection)");
}

Test(restore_select, replacing_spares_what_is_outside)
{
	g_autoptr(standin_t) lab = farm();
	g_autoptr(bridge_t) bridge =
		bridge_new(&(struct bridge_options){.port = standin_port(lab)}, NULL);
	struct bridge_state state = {0};
	g_autofree char *cows = NULL, *one = NULL;

	cr_assert(bridge_state(bridge, &state, NULL, NULL));
	cows = g_strdup_printf("restore a --apply --replace-existing --expect-world-dir %s " COWS,
			       state.world_dir);
	one = g_strdup_printf("restore a --apply --replace-existing --expect-world-dir %s --select "
			      "@e[type=cow,limit=1]",
			      state.world_dir);
	bridge_state_clear(&state);
	send_command(lab, "summon cow 1 64 -20");
	send_command(lab, "summon sheep 1 64 -20");
	expect(lab, 0, "restore a --apply", "result: RESTORED\n");
	expect(lab, 0, one, "leftovers: 1 killed");
	expect(lab, 0, cows, "leftovers: 5 killed");
	expect(lab, 0, "check a --select @e[type=pig,x=0,y=60,z=-30,dx=4,dy=9,dz=20]",
	       "result: MATCH (selection)");
}

Test(restore_select, only_the_chunks_that_it_forced_are_released)
{
	g_autofree struct test_entity *herd = herd_new(COUNT);
	g_autoptr(standin_t) lab = farm();
	g_autoptr(run_t) run = NULL;

	for (int i = 0; i < COUNT; i++)
		herd[i].pos[0] = 16 * i;
	forks_write("b", herd, COUNT);
	send_command(lab, "forceload add 32 -20");
	run = program_run(0, "restore b --apply --api-port %u", standin_port(lab));
	assert_contains(run->out, "1 chunk was force-loaded before");
	assert_contains(run->out, "forceload remove 0 -32 16 -32\n");
	assert_contains(run->out, "forceload remove 48 -32 112 -32\n");
	assert_lacks(run->out, "remove all");
}
