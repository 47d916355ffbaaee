#include "lab/lab.h"

#include <stdio.h>
#include <unistd.h>

#include "base/json.h"
#include "bridge/game.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(lab);

static struct lab *open_lab(struct lab_options options)
{
	options.dir = ".";
	return lab_new(&options, NULL);
}

/* Both texts have ' for ". An error's text begins with "error: ". */
static void expect(struct lab *lab, const char *method, const char *params, const char *part)
{
	g_autofree char *text = g_strdelimit(g_strdup(params), "'", '"'), *answer = NULL;
	g_autoptr(json_object) parsed = json_tokener_parse(text);
	g_autoptr(GError) error = NULL;
	g_autoptr(json_object) result = lab_call(lab, method, parsed, &error);

	answer =
		result ? g_strdup(json_text(result)) : g_strconcat("error: ", error->message, NULL);
	assert_contains(g_strdelimit(answer, "\"", '\''), part);
}

static void count_warning(const char *line G_GNUC_UNUSED, void *count)
{
	++*(int *)count;
}

Test(lab, keeps_what_the_schemas_lack_and_warns_once)
{
	int count = 0;
	g_autoptr(lab_t) lab =
		open_lab((struct lab_options){.warn = count_warning, .data = &count});

	for (int i = 0; i < 2; i++)
		expect(lab, "command", "{'command':'summon pig 0 0 0 {Zz:1}'}", "'warnings':['unk");
	cr_assert_eq(count, 1);
	expect(lab, "snapshot", "{}", "'entities':2");
}

Test(lab, refuses_it_when_strict)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){.strict = true});

	expect(lab, "command", "{'command':'summon pig 0 0 0 {Zz:1}'}", "unknown field");
	expect(lab, "command", "{'command':'summon pig 0 0 0 {Passengers:[{id:gnu}]}'}",
	       "unknown entity type");
	expect(lab, "snapshot", "{}", "'entities':0");
}

Test(lab, words_hard_errors_as_refusals)
{
	static const char *const commands[] = {"nonsense", "summon", "summon player",
					       "function a:b", "tick sprint 2000000000"};
	g_autoptr(lab_t) lab = open_lab((struct lab_options){.seconds = 0.05});
	struct bridge_options where = lab_bridge_options(lab);
	g_autoptr(bridge_t) bridge = bridge_new(&where, NULL);

	lab_start(lab);
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
		g_autofree char *reply = bridge_command(bridge, commands[i], NULL, NULL);

		cr_assert(reply && reply_is_refusal(reply), "%s: %s", commands[i], reply);
	}
}

Test(lab, is_one_world_by_direct_call_and_by_socket)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});
	struct bridge_options where = lab_bridge_options(lab);
	g_autoptr(bridge_t) direct = bridge_new(&where, NULL);
	g_autoptr(bridge_t) remote =
		bridge_new(&(struct bridge_options){.port = where.port, .own_lab = true}, NULL);
	g_autofree char *summoned = NULL, *killed = NULL;

	lab_start(lab);
	summoned = bridge_command(direct, "summon pig", NULL, NULL);
	killed = bridge_command(remote, "kill @e[type=pig]", NULL, NULL);
	cr_assert_str_eq(summoned, "Summoned new Pig");
	cr_assert_str_eq(killed, "Killed Pig");
	for (int i = 0; i < 2; i++) {
		g_autoptr(GError) error = NULL;

		cr_assert_null(bridge_command(i ? remote : direct, " ", NULL, &error));
		cr_assert(error_is(error, ERROR_REFUSED));
		cr_assert(g_str_has_suffix(error->message, ": command: 'command' is empty"));
	}
}

Test(lab, keeps_snapshots_in_its_folder)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});

	cr_assert_eq(symlink("../world", "snapshots/link"), 0);
	expect(lab, "snapshot", "{'name':'link'}", "is a link");
	expect(lab, "snapshot", "{'name':'..'}", "error: ");
	expect(lab, "snapshot", "{'name':'a/b'}", "error: ");
	expect(lab, "snapshot", "{'radius':4}", "error: a radius");
	expect(lab, "snapshots", "{}", "'snapshots':[]");
}

Test(lab, resets_and_asserts)
{
	static const char *const stored =
		"{'assertions':[{'storage':{'id':'a:b','path':'n','equals':1}}]}";
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});

	scratch_write("w.json", "{}");
	expect(lab, "reset", "{'world':{'storage':{'a:b':{'n':1}}}}", "'type':'reset'");
	expect(lab, "reset", "{'world':{'extends':'w.json'}}", "error: ");
	expect(lab, "assert", stored, "'passed':true");
	expect(lab, "reset", "{}", "'entities':0");
	expect(lab, "assert", stored, "'passed':false");
}

Test(lab, restores_a_fork_once)
{
	static const char *const apply =
		"{'directory':'a','dry_run':false,'expect_level':'lab','strict':false}";
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});

	forks_write_herd("a", 3);
	expect(lab, "restore", "{'dir':'a'}", "'commands':['/summon");
	expect(lab, "restore", "{'dir':'a','dry_run':false}", "error: to apply");
	expect(lab, "order", "{'dir':'a'}", "'match':false");
	expect(lab, "restore", apply, "'verdict':'ok'");
	expect(lab, "restore", apply, "already in the world");
	expect(lab, "order", "{'dir':'a'}", "'match':true");
	expect(lab, "order", "{'dir':'snapshots/order-check'}", "order-check-2");
}

Test(lab, rehearses_a_fork_of_the_nether)
{
	forks_write_herd("a", 3);
	forks_edit("a/meta.json", "overworld", "the_nether");
	run_free(program_run(0, "restore a --apply --lab"));
}

static void expect_said(struct lab *lab, const char *command, const char *part)
{
	g_autofree char *params = g_strdup_printf("{'command':'%s'}", command);

	expect(lab, "command", params, part);
}

Test(lab, answers_in_the_games_words)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});

	expect_said(lab, "summon chest_minecart", "['Summoned new Minecart with Chest']");
	expect_said(lab, "summon oak_chest_boat", "['Summoned new Oak Boat with Chest']");
	expect_said(lab, "summon player", "['Can't summon entity of type minecraft:player']");
	expect_said(lab, "summon fishing_bobber",
		    "['Can't summon entity of type minecraft:fishing");
	expect_said(lab, "tick query", "(Target: 50.0ms)','Percentiles: P50: ");
	expect_said(lab, "tick freeze", "['The game is frozen']");
	expect_said(lab, "tick step 3", "['Stepping 3 tick(s)']");
	expect_said(lab, "time query gametime", "['The game time is 3 tick(s)']");
	expect_said(lab, "data get entity @e[limit=1]", "Chest has the following entity data: {");
	expect_said(lab, "kill @e[type=pig]", "['No entity was found']");
}

Test(lab, zeroes_motion_above_ten)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});

	expect_said(lab,
		    "summon pig 0 0 0 {Motion:[-10.5d,10d,3d],"
		    "Passengers:[{id:cow,Motion:[1d,11d,-10d]}]}",
		    "Summoned");
	expect_said(lab, "data get entity @e[type=pig,limit=1] Motion", "[0.0d,10.0d,3.0d]");
	expect_said(lab, "data get entity @e[type=cow,limit=1] Motion", "[1.0d,0.0d,-10.0d]");
	expect_said(lab, "data modify entity @e[type=pig,limit=1] Motion[2] set value 12d",
		    "Modif");
	expect_said(lab, "data get entity @e[type=pig,limit=1] Motion", "[0.0d,10.0d,0.0d]");
}

Test(lab, mounts_by_uuid_and_keeps_the_order)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});
	g_autoptr(fork_t) fork = NULL;
	g_autofree char *lines = NULL;
	uint32_t vehicle;

	expect_said(lab, "summon pig 0 0 0 {UUID:[I;0,0,0,1]}", "Summoned");
	expect_said(lab, "summon oak_boat 0 0 0 {UUID:[I;0,0,0,2]}", "Summoned");
	expect_said(lab,
		    "ride 00000000-0000-0000-0000-000000000001 mount "
		    "00000000-0000-0000-0000-000000000002",
		    "['Pig started riding Oak Boat']");
	expect(lab, "snapshot", "{'name':'s'}", "'id':'s'");
	fork = forks_load("snapshots/s");
	cr_assert_eq(fork->issue_count, 0);
	cr_assert_str_eq(fork_type(fork, 0), "minecraft:pig");
	cr_assert(fork_vehicle(fork, 0, &vehicle) && vehicle == 1);
	cr_assert(g_file_get_contents("snapshots/s/entities.jsonl", &lines, NULL, NULL));
	assert_contains(lines, "\"restorable\":false");
	assert_contains(lines, "\"passengers\":[\"00000000-0000-0000-0000-000000000001\"]");
	assert_contains(lines, "Passengers");
}

Test(lab, never_looks_paused)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});

	expect(lab, "state", "{}", "'tick':0,'gameTime':0,");
	expect_said(lab, "tick freeze", "frozen");
	expect(lab, "state", "{}", "'tick':1,'gameTime':0,");
	expect_said(lab, "tick step 5", "Stepping");
	expect(lab, "state", "{}", "'tick':7,'gameTime':5,");
	expect(lab, "snapshot", "{}", "'tick':5,");
	expect(lab, "reset", "{}", "'reset'");
	expect(lab, "state", "{}", "'tick':8,'gameTime':0,");
}

Test(lab, repeats_a_long_command_whole)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});
	g_autofree char *word = g_strnfill(3 << 20, 'x');
	g_autofree char *command = g_strconcat("/say ", word, NULL);
	g_autoptr(json_object) params = json_object_new_object(), result = NULL;

	json_set_string(params, "command", command);
	result = lab_call(lab, "command", params, NULL);
	cr_assert_str_eq(json_get_string(result, "type"), "cmd_ack");
	cr_assert(g_str_equal(json_get_string(result, "detail"), command + 1));
}

Test(lab, replaces_only_its_own_snapshots)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});

	forks_write_herd("snapshots/recorded", 3);
	expect(lab, "snapshot", "{'name':'recorded'}", "never replaced");
	expect(lab, "snapshot", "{'name':'own'}", "'replaced':false");
	expect(lab, "snapshot", "{'name':'own'}", "'replaced':true");
}

#define APPLY "{'directory':'a','dry_run':false,'expect_level':'lab'"

/* The lab records the fork itself, so that its NBT is exactly what a restore gives back. */
static struct lab *lab_with_a_late_rider(void)
{
	struct lab *lab = open_lab((struct lab_options){0});

	expect_said(lab, "summon pig 0 0 0", "Summoned");
	expect_said(lab, "summon cow 0 0 0", "Summoned");
	expect_said(lab, "summon oak_boat 0 0 0", "Summoned");
	expect_said(lab, "ride @e[type=pig,limit=1] mount @e[type=oak_boat,limit=1]", "started");
	expect(lab, "snapshot", "{'name':'a'}", "'entities':3");
	cr_assert_eq(rename("snapshots/a", "a"), 0);
	expect(lab, "reset", "{}", "'entities':0");
	return lab;
}

Test(lab, restores_a_rider_that_boarded_late)
{
	g_autoptr(lab_t) lab = lab_with_a_late_rider();

	expect(lab, "restore", "{'dir':'a'}", "'/ride ");
	expect(lab, "restore", APPLY "}", "'verdict':'ok'");
	expect(lab, "order", "{'dir':'a'}", "'match':true");
}

Test(lab, heeds_the_daemons_restore_parameters)
{
	g_autoptr(lab_t) lab = lab_with_a_late_rider();

	expect(lab, "restore", APPLY ",'verify':false,'forceload':false}",
	       "'verdict':'unverified'");
	expect_said(lab, "forceload query", "No force loaded");
	expect(lab, "restore", APPLY ",'check_existing':false}", "'issued':0,'notAttempted':2");
	expect(lab, "restore", APPLY ",'check_existing':false}", "duplicate UUIDs");
	expect(lab, "restore", APPLY ",'check_existing':false,'keep_going':true}",
	       "'notAttempted':0");
	expect(lab, "restore", APPLY ",'check_existing':false}", "'verdict':'failed'");
	expect_said(lab, "forceload query 0 0", "is marked");
	expect(lab, "restore", APPLY ",'replace_existing':true,'release_forceload':true}",
	       "'verdict':'ok'");
	expect_said(lab, "forceload query 0 0", "is not marked");
	expect_said(lab, "summon bat", "Summoned");
	expect(lab, "restore", APPLY ",'replace_existing':true}", "'verdict':'failed'");
}

Test(lab, names_a_missing_riding_player_as_the_failure)
{
	g_autoptr(lab_t) lab = lab_with_a_late_rider();

	forks_edit("a/entities.jsonl", "\"passengers\":[\"",
		   "\"passengers\":[\"00000000-0000-4000-8000-00000000004d\",\"");
	expect(lab, "restore", APPLY "}", "'failures':['ridingMismatches']");
}

Test(lab, warns_when_the_command_limit_cuts)
{
	g_autoptr(lab_t) lab = open_lab((struct lab_options){0});

	expect(lab, "command", "{'command':'gamerule maxCommandChainLength 1'}", "cmd_ack");
	for (int i = 0; i < 2; i++)
		expect(lab, "command", "{'command':'summon pig'}", "cmd_ack");
	expect(lab, "command", "{'command':'execute as @e run seed'}",
	       "'warnings':['stopped after");
}
