#include "tests/bridge/script.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(browse);

/* Takes over the run. */
static void assert_says(struct run *run, const char *wanted)
{
	const char *text = run->status == 2 ? run->err : run->out;

	assert_contains(text, wanted);
	run_free(run);
}

Test(browse, find)
{
	forks_write_herd("a", 3);
	assert_says(program_run(0, "find a @e[sort=furthest,limit=1]"),
		    "2  00000003-0000-4000-8000-000000000003  minecraft:pig  3.5 64.0 -20.5\n");
	assert_says(program_run(0, "find a 00000002 --json"), "[{\"index\":1,\"uuid\":");
	assert_says(program_run(1, "find a @e[type=cow] --json"), "[]");
	assert_says(program_run(2, "find a @e[typo=cow]"), "'typo' at column 4");
}

Test(browse, list_a_folder)
{
	forks_write_herd("runs/a", 3);
	forks_write_herd("runs/b", 3);
	assert_says(program_run(0, "list"), "same order: group 1");
	assert_says(program_run(0, "list runs --json"),
		    "\"path\":\"runs/b\",\"tick\":77,\"records\":3");
	assert_says(program_run(2, "list absent"), "absent: ");
	assert_says(program_run(2, "list runs --target x"), "not both");
}

Test(browse, list_a_bridge)
{
	g_autoptr(script_t) script =
		SCRIPT(RESULT("{'snapshots':[{'id':'bad','metaError':'x'},{'id':'good','tick':5,"
			      "'entities':0,'orderHash':'e3b0c44298fc1c14','createdAt':9}]}"));

	assert_says(program_run(0, "list --json --api-port %u", script->port),
		    "\"createdAt\":9,\"group\":null,\"valid\":null,\"problem\":null},{\"name\":"
		    "\"bad\"");
}

#define FROZEN_AND_SAVED SAYS("The game is frozen"), SAYS("Saved the game")

Test(browse, snapshot)
{
	g_autoptr(script_t) script =
		SCRIPT(RESULT("{'dir':'/far/one'}"), FROZEN_AND_SAVED,
		       RESULT("{'snapshotDir':'two','forkDir':'two/world'}"), FROZEN_AND_SAVED,
		       RESULT("{'snapshotDir':'three'}"), FROZEN_AND_SAVED,
		       FAILURE("'unknown bridge method: fork'"));
	unsigned port = script->port;

	assert_says(program_run(2, "snapshot --name ../x --api-port %u", port), "cannot name");
	assert_says(program_run(0, "snapshot --api-port %u", port), "/far/one\n");
	assert_says(program_run(0, "snapshot --world --json --api-port %u", port),
		    "\"path\":\"two\",\"world\":\"two/world\"");
	assert_says(program_run(1, "snapshot --world --api-port %u", port), "three\n");
	assert_says(program_run(2, "snapshot --world --api-port %u", port),
		    "cannot copy the world");
}
