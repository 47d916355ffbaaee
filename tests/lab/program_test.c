/* `mcfork lab` as a program, on a port that the system picks. */
#include "tests/support/program.h"

#include "tests/support/forks.h"

SCRATCH_SUITE(lab_program);

/* Runs bash commands while a lab listens on $port, then stops the lab and prints its status. */
static struct run *with_lab(const char *arguments, const char *commands)
{
	g_autofree char *script = g_strdup_printf(
		"set -e; mkfifo lines\n"
		"\"$MCFORK\" lab --api-port 0 %s >lines & lab=$!\n"
		"trap 'kill $lab; wait $lab || echo \"lab status $?\"' EXIT\n"
		"exec 3<lines; read -r address <&3; read -r world <&3; port=${address##* }\n"
		"echo \"$address\"; echo \"$world\"\n"
		"ask() {\n"
		"  exec 4<>/dev/tcp/127.0.0.1/$port; echo \"$1\" >&4; head -n 1 <&4\n"
		"}\n"
		"%s\n",
		arguments, commands);

	return script_run(0, script);
}

Test(lab_program, takes_a_restore_and_ends_on_a_signal)
{
	g_autoptr(run_t) run = NULL;

	forks_write_herd("a", 3);
	run = with_lab("--dir kept", "\"$MCFORK\" restore a --apply --api-port $port\n"
				     "\"$MCFORK\" check a --name after --api-port $port");
	assert_contains(run->out, "the lab is listening on 127.0.0.1, port ");
	assert_contains(run->out, "/kept/world\n");
	assert_contains(run->out, "result: RESTORED");
	assert_contains(run->out, "result: MATCH");
	assert_contains(run->out, "lab status 130");
	cr_assert(g_file_test("kept/snapshots/after/entities.jsonl", G_FILE_TEST_IS_REGULAR));
}

Test(lab_program, removes_its_temporary_folder)
{
	g_autoptr(run_t) run = with_lab("", "test -d \"${world#world: }\"\n"
					    "printf %s \"${world#world: }\" >folder");
	g_autofree char *folder = NULL;

	cr_assert(g_file_get_contents("folder", &folder, NULL, NULL));
	cr_assert_not(g_file_test(folder, G_FILE_TEST_EXISTS), "%s is still there", folder);
}

Test(lab_program, starts_from_a_manifest_and_can_be_strict)
{
	g_autoptr(run_t) run = NULL;

	scratch_write("p/pack.mcmeta", "{\"pack\":{\"pack_format\":107,\"description\":\"\"}}");
	scratch_write("m.dps.json", "{\"packs\":[\"p\"],\"world\":{\"gameTime\":41}}");
	run = with_lab("m.dps.json --strict",
		       "ask '{\"id\":1,\"method\":\"state\"}'\n"
		       "ask '{\"id\":2,\"method\":\"command\","
		       "\"params\":{\"command\":\"summon pig 0 0 0 {Zz:1}\"}}'");
	assert_contains(run->out, "\"gameTime\":41");
	assert_contains(run->out, "Incorrect argument for command");
}

Test(lab_program, names_a_taken_port_and_a_missing_manifest)
{
	g_autoptr(run_t) taken = with_lab("", "\"$MCFORK\" lab --api-port $port || echo second $?");
	g_autoptr(run_t) missing = program_run(2, "lab absent.dps.json --api-port 0");

	assert_contains(taken->out, "second 2");
	assert_contains(taken->err, "cannot listen on port");
	assert_contains(missing->err, "absent.dps.json");
}

/* The pig ticks before its boat, so only a `ride` command can bring back both order and seat. */
Test(lab_program, its_restore_method_mounts_a_rider_that_boarded_late)
{
	static const struct test_entity entities[] = {
		{.number = 1, .type = "minecraft:pig", .vehicle = 3},
		{.number = 2, .type = "minecraft:cow"},
		{.number = 3, .type = "minecraft:oak_boat"},
	};
	g_autoptr(run_t) run = NULL;

	forks_write("a", entities, G_N_ELEMENTS(entities));
	run = with_lab("", "ask '{\"id\":1,\"method\":\"restore\",\"params\":{\"dir\":\"a\","
			   "\"dry_run\":false,\"strict\":false,\"expect_level\":\"lab\"}}'\n"
			   "ask '{\"id\":2,\"method\":\"command\",\"params\":{\"command\":"
			   "\"execute as @e[type=pig] on vehicle run kill @s\"}}'");
	assert_contains(run->out, "\"skipped\":[]");
	assert_contains(run->out, "\"issued\":3");
	assert_contains(run->out, "\"verdict\":\"ok\"");
	assert_contains(run->out, "Killed Oak Boat");
}
