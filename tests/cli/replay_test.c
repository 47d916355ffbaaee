#include <stdio.h>

#include "tests/restore/relay.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/standin.h"

SCRATCH_SUITE(replay_command);

/* A pack moves a pig on each tick, and a command tags it at step 1. */
static void record_run(void)
{
	g_autoptr(lab_t) lab = NULL;

	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"pack_format\":81,\"description\":\"\"}}");
	scratch_write("pack/data/t/function/tick.mcfunction",
		      "execute as @e at @s run tp @s ~0.125 ~ ~\n");
	scratch_write("pack/data/minecraft/tags/function/tick.json", "{\"values\":[\"t:tick\"]}");
	scratch_write("empty.dps.json", "{\"packs\":[\"pack\"]}");
	scratch_write("pig.dps.json", "{\"packs\":[\"pack\"],\"world\":{\"entities\":[{\"type\":"
				      "\"pig\",\"pos\":[0.5,64,0.5]}]}}");
	lab = lab_new(&(struct lab_options){.manifest = "pig.dps.json"}, NULL);
	cr_assert(lab);
	lab_start(lab);
	run_free(program_run(
		0, "record --out a --ticks 4 --every 2 --at '1:tag @e add x' --api-port %u",
		lab_port(lab)));
}

Test(replay_command, a_dry_run_prints_the_commands_in_order_and_sends_none)
{
	g_autoptr(standin_t) game = standin_new(&(struct standin_options){.dir = "lab"}, NULL);
	g_autoptr(run_t) run = NULL;
	g_autofree char *log = NULL;

	record_run();
	run = program_run(0, "replay a --api-port %u", standin_port(game));
	cr_assert(g_str_has_prefix(run->out, "/tick freeze\n/summon minecraft:pig 0.5 "));
	cr_assert(g_str_has_suffix(run->out,
				   "\n/tick step 1\n/tag @e add x\n/tick step 1\n/tick step 2\n"));
	log = standin_take_log(game);
	cr_assert_str_eq(log, "");
}

Test(replay_command, the_lab_reproduces_a_run_only_with_its_pack)
{
	g_autoptr(run_t) with = NULL, without = NULL;

	record_run();
	with = program_run(0, "replay a --apply --lab --manifest empty.dps.json");
	assert_contains(with->out, "rehearsal: ");
	assert_contains(with->out, "result: REPRODUCED\n");
	without = program_run(1, "replay a --apply --lab --json");
	assert_contains(without->out, "\"identical\":false");
	assert_contains(without->out, "\"firstDivergentStep\":2");
}

Test(replay_command, an_ignored_path_that_matches_nothing_gets_a_warning)
{
	g_autoptr(run_t) run = NULL;

	record_run();
	run = program_run(0, "replay a --apply --lab --manifest empty.dps.json --ignore Tags "
			     "--ignore Tgas");
	assert_contains(run->err, "--ignore Tgas matches nothing");
	assert_lacks(run->err, "--ignore Tags");
}

Test(replay_command, replacing_kills_what_is_in_the_chunks_of_any_frame_and_nothing_else)
{
	g_autoptr(lab_t) lab = NULL;
	g_autoptr(run_t) refused = NULL, replaced = NULL, left = NULL;

	record_run();
	/* The recorded pig ends in another chunk than it began in, where a cow now stands. */
	scratch_write("far.dps.json", "{\"packs\":[\"pack\"],\"world\":{\"entities\":[{\"type\":"
				      "\"pig\",\"pos\":[15.75,64,0.5]}]}}");
	lab = lab_new(&(struct lab_options){.manifest = "far.dps.json", .dir = "lab"}, NULL);
	cr_assert(lab);
	lab_start(lab);
	run_free(program_run(0, "record --out b --ticks 4 --api-port %u", lab_port(lab)));
	run_free(program_run(0,
			     "record --out setup --ticks 1 --at '0:summon cow 24 64 8' "
			     "--at '0:summon sheep 200 64 8' --api-port %u",
			     lab_port(lab)));
	refused = program_run(1, "replay b --apply --expect-world-dir lab/world --api-port %u",
			      lab_port(lab));
	assert_contains(refused->out, "result: REFUSED");
	replaced = program_run(0,
			       "replay b --apply --replace-existing --select '@e[type=!sheep]' "
			       "--expect-world-dir lab/world --api-port %u",
			       lab_port(lab));
	assert_contains(replaced->out, "result: REPRODUCED");
	assert_contains(replaced->out, "ticks are running");
	run_free(program_run(0, "record --out after --ticks 1 --api-port %u", lab_port(lab)));
	left = program_run(0, "find after/000000 @e");
	assert_contains(left->out, "sheep");
	assert_lacks(left->out, "cow");
}

Test(replay_command, an_unreadable_frame_is_found_before_any_summon)
{
	g_autoptr(standin_t) game = standin_new(&(struct standin_options){.dir = "lab"}, NULL);
	g_autoptr(run_t) run = NULL;

	record_run();
	cr_assert_eq(remove("a/000002/entities.jsonl"), 0);
	run = program_run(2, "replay a --apply --json --api-port %u", standin_port(game));
	assert_contains(run->out, "\"identical\":false");
	assert_contains(run->out, "nothing was summoned");
}

Test(replay_command, frames_that_agree_until_a_command_fails_are_not_identical)
{
	g_autoptr(relay_t) game = NULL;
	g_autoptr(run_t) run = NULL;

	record_run();
	game = relay_new((struct habits){.deaf_to = "tag @e"});
	run = program_run(2, "replay a --apply --json --api-port %u", bridge_port(game->bridge));
	assert_contains(run->out, "\"state\":\"same\"");
	assert_contains(run->out, "\"identical\":false");
}

Test(replay_command, a_run_with_a_missing_frame_is_refused)
{
	g_autoptr(run_t) run = NULL;

	record_run();
	cr_assert_eq(rename("a/000002", "elsewhere"), 0);
	run = program_run(1, "replay a --apply --lab");
	assert_contains(run->err, "step 2 is missing");
	assert_lacks(run->err, "restoring into");
}

Test(replay_command, snapshots_with_no_steps_and_a_lone_fork_are_explained)
{
	g_autoptr(run_t) folder = NULL, fork = NULL;

	forks_write_herd("snapshots/one", 2);
	forks_write_herd("snapshots/two", 2);
	folder = program_run(2, "replay snapshots --apply --lab");
	assert_contains(folder->err, "snapshots with no steps");
	fork = program_run(2, "replay snapshots/one");
	assert_contains(fork->err, "is one fork, not a run");
}
