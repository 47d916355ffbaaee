#include "base/json.h"
#include "nbt/encode.h"
#include "nbt/snbt.h"
#include "tests/support/program.h"

SCRATCH_SUITE(packtest);

/* `name` is under the pack's data folder. */
static void write_file(const char *name, const char *text)
{
	g_autofree char *path = g_build_filename("pack/data", name, NULL);

	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"min_format\":1,\"max_format\":999}}");
	scratch_write(path, text);
}

static void write_library(void)
{
	write_file("minecraft/tags/function/load.json", "{\"values\":[\"t:load\"]}");
	write_file("t/function/load.mcfunction", "scoreboard objectives add n dummy");
	write_file("t/function/bump.mcfunction", "scoreboard players add x n 1");
}

static void reports(int status, const char *arguments, const char *words)
{
	g_autoptr(run_t) run = program_run(status, "test %s", arguments);
	g_autofree char *all = g_strconcat(run->out, run->err, NULL);

	assert_contains(all, words);
}

static void ends(int status, const char *test, const char *words)
{
	write_library();
	write_file("t/test/a.mcfunction", test);
	reports(status, "pack", words);
}

static void passes(const char *test)
{
	ends(0, test, "PASS: 1 passed");
}

Test(packtest, each_test_has_a_fresh_world_and_a_fixed_place_in_the_report)
{
	g_autoptr(run_t) run = NULL;
	g_autoptr(json_object) report = NULL;
	json_object *tests;

	write_library();
	for (int i = 10; i < 30; i++) {
		g_autofree char *name = g_strdup_printf("t/test/%d.mcfunction", i);

		write_file(name, "function t:bump\nassert score x n matches 1");
	}
	write_file("t/test/z.mcfunction", "\n\nfail \"no\"");
	run = program_run(1, "test pack --json");
	report = json_tokener_parse(run->out);
	tests = json_get(report, "tests", json_type_array);
	cr_assert_eq(json_object_array_length(tests), 21);
	for (int i = 0; i < 20; i++) {
		json_object *test = json_object_array_get_idx(tests, i);
		g_autofree char *id = g_strdup_printf("t:%d", i + 10);

		cr_assert_str_eq(json_get_string(test, "id"), id);
		cr_assert_str_eq(json_get_string(test, "status"), "passed");
	}
	assert_contains(json_text(json_object_array_get_idx(tests, 20)),
			"\"status\":\"failed\",\"line\":3,\"message\":\"no\"");
	reports(0, "pack --filter 't:1*'", "PASS: 10 passed");
	reports(0, "pack --filter 27", "PASS: 1 passed");
	reports(2, "pack --filter 'u:*'", "no test matches");
}

Test(packtest, a_failure_says_what_was_found)
{
	ends(1, "function t:bump\nassert score x n matches 2", "matches 2, found 1");
	ends(1, "function t:bump\nassert score x n = y n", "found 1 and no score");
	ends(1, "assert not score x gone matches 2", "found no objective gone");
	ends(1, "setblock ~ ~ ~ stone\nassert block ~ ~ ~ dirt", "found minecraft:stone");
	ends(1, "data merge storage t:s {a:{b:1,c:2}}\nassert data storage t:s a{b:3}",
	     "found a = {b:1}");
	ends(1, "summon pig\nassert not entity @e", "found Pig");
	ends(1, "summon pig ~5 ~ ~\nassert entity @e inside", "outside the test's area");
	ends(1, "# @dummy\ntellraw @s \"hi\"\nassert chat \"^i\"", "found \"hi\"");
	ends(1, "say hi\nassert chat hi", "needs a player");
}

Test(packtest, a_bad_line_fails_the_test_before_it_starts)
{
	ends(1, "succeed\nassert scor x n matches 1", "line 2");
	ends(1, "assert entity @e run say hi", "nothing may follow");
	ends(1, "# @timeout\u00a05\nsucceed", "a no-break space hides this directive");
	ends(1, "#\u00a0@optional\nsucceed", "a no-break space hides this directive");
	ends(1, "say\u00a0hi", "there is a no-break space in it");
	ends(1, "time set\u00a0day", "there is a no-break space in it");
	passes("#\u00a0@author\u00a0me\nsay a\u00a0b");
	ends(1, "# @timeout soon\nsucceed", "@timeout: expected");
}

Test(packtest, commands_fail_alone_and_a_function_can_end_the_test)
{
	passes("scoreboard objectives remove gone\nsucceed\nfail \"too far\"");
	write_file("t/function/check.mcfunction", "assert entity @e\nsucceed");
	ends(1, "function t:check\nsucceed", "expected entity @e");
}

Test(packtest, await_tries_once_a_tick_until_the_timeout)
{
	passes("# @timeout 5\nschedule function t:bump 5t\nawait score x n matches 1");
	ends(1,
	     "\xef\xbb\xbf#> A\r\n\r\n# @timeout 4\r\nschedule function t:bump 5t\r\nawait score x "
	     "n matches 1",
	     "timed out after 4 ticks");
	passes("schedule function t:bump 3t\nawait delay 2t\nassert not score x n matches 1\n"
	       "await delay 1t\nassert score x n matches 1");
	ends(1, "await delay 101t", "timed out");
}

Test(packtest, dummies_join_and_leave)
{
	passes("# @dummy\nexecute positioned ~.5 ~ ~.5 run assert entity @s[distance=0]\n"
	       "dummy bob spawn\ngive bob stick\ndummy bob swap\n"
	       "assert items entity bob weapon.offhand stick\n"
	       "scoreboard objectives add j custom:jump\ndummy bob jump\nassert score bob j "
	       "matches 1\n"
	       "summon interaction\ndummy bob attack @n[type=interaction]\n"
	       "assert data entity @n[type=interaction] attack.player\n"
	       "dummy bob leave\ndummy @s leave\nassert not entity @a\nawait delay 1t\nsay @s");
}

Test(packtest, what_is_lacking_is_never_a_plain_result)
{
	ends(1, "function t:gone", "UNSUPPORTED missing: unknown function t:gone");
	ends(1, "jfr start\nfail \"no\"", "INCOMPLETE: 0 passed, 0 failed, 1 unsupported");
	ends(1, "assert run say hi", "UNSUPPORTED not modelled: the condition 'run'");
	ends(1, "# @template t:gone\nsucceed", "missing: structure t:gone");
	ends(1, "summon pig ~ ~9 ~\nawait entity @e[distance=..2]", "not modelled: gravity");
	ends(1, "summon pig ~ ~9 ~\nawait delay 1s\nassert not entity @e[distance=..2]", "gravity");
	ends(1, "summon pig ~.5 ~ ~.5\nawait not entity @e[distance=..2]", "AI");
	ends(1, "summon pig ~ ~9 ~\nawait delay 1s\nfail \"still up\"", "gravity");
	ends(1, "setblock ~ ~ ~ water\nawait block ~1 ~ ~ water", "what minecraft:water does");
	write_file("t/function/clock.mcfunction", "data get block ~ ~ ~ LastOutput");
	ends(1, "setblock ~ ~ ~ command_block\nfunction t:clock\nfail \"no time\"",
	     "UNSUPPORTED not modelled: the output of command blocks");
	write_file("t/function/typo.mcfunction", "sya hi");
	ends(1, "function t:typo", "UNSUPPORTED missing: function t:typo");
	write_file("t/test/b.mcfunction", "succeed");
	reports(0, "pack --junit a.xml", "INCOMPLETE: 1 passed");
	reports(1, "pack --strict --junit b.xml", "FAIL: 1 passed");

	g_autofree char *lenient = scratch_read("a.xml"), *strict = scratch_read("b.xml");

	assert_contains(lenient, "<skipped message=\"missing: function t:typo");
	assert_contains(strict, "tests=\"2\" failures=\"0\" errors=\"1\" skipped=\"0\"");
}

Test(packtest, a_load_that_lacks_something_affects_only_its_users)
{
	write_library();
	write_file("minecraft/tags/function/load.json", "{\"values\":[\"t:load\",\"u:load\"]}");
	write_file("u/function/load.mcfunction", "jfr start");
	write_file("u/function/f.mcfunction", "");
	write_file("t/function/indirect.mcfunction", "function u:f");
	write_file("t/test/apart.mcfunction", "function t:bump");
	write_file("t/test/user.mcfunction", "function t:indirect");
	reports(0, "pack", "(at load, in u:load)\n  t:user\nINCOMPLETE: 1 passed");
}

Test(packtest, an_optional_failure_does_not_fail_the_run)
{
	write_file("t/test/b.mcfunction", "succeed");
	ends(0, "# @optional\nfail \"no\"", "1 failed (1 optional)");
}

Test(packtest, the_area_has_its_template_barriers_and_environment)
{
	g_autoptr(nbt_t) structure = snbt_parse(
		"{size:[2,1,1],palette:[{Name:'minecraft:dirt'}],blocks:[{pos:[1,0,0],state:0}],"
		"entities:[{pos:[0.5,0.0,0.5],nbt:{id:'minecraft:marker'}}]}",
		SNBT_MODERN, NULL);
	g_autoptr(GByteArray) bytes = nbt_encode(structure);

	write_file("t/structure/s.nbt", "");
	cr_assert(g_file_set_contents("pack/data/t/structure/s.nbt", (char *)bytes->data,
				      bytes->len, NULL));
	passes("# @template t:s\nassert block ~1 ~ ~ dirt\nassert block ~2 ~ ~ barrier\n"
	       "assert block ~ ~1 ~ barrier\nassert entity @e[type=marker] inside");
	passes("# @skyaccess\nassert block ~ ~1 ~ air\nassert block ~ ~-1 ~ barrier");
	write_file("t/test_environment/e.json", "{\"type\":\"all_of\",\"definitions\":[{\"type\":"
						"\"function\",\"setup\":\"t:bump\"}]}");
	passes("# @environment t:e\nassert score x n matches 1");
}

Test(packtest, the_version_can_be_chosen)
{
	write_file("t/test/a.mcfunction", "succeed");
	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"pack_format\":61}}");
	reports(0, "pack", "its pack format does not include");
	reports(0, "pack --json --game-version 1.21.4", "\"version\":\"1.21.4\"");
}

Test(packtest, packs_and_manifests_are_told_apart)
{
	write_library();
	reports(2, "pack", "no tests");
	scratch_write("m.dps.json", "{\"packs\":[\"pack\"],\"steps\":[{\"command\":\"succeed\"}]}");
	reports(2, "m.dps.json", "unknown command 'succeed'");
	reports(2, "pack m.dps.json", "separately");
	scratch_write("pack/m.dps.json", "{\"packs\":[\".\"]}");
	reports(0, "pack", "PASS pack/m.dps.json");
}

Test(packtest, traces_and_coverage_follow_the_tests)
{
	g_autofree char *lcov = NULL;

	passes("function t:bump\nfunction t:bump");
	reports(0, "pack --trace --coverage out.info", "scoreboard players add x n 1");
	lcov = scratch_read("out.info");
	assert_contains(lcov, "DA:1,2");
}

Test(packtest, a_failure_names_the_last_writer_and_what_failed_on_the_way)
{
	write_file("t/function/copy.mcfunction", "function t:bump\ndata get storage t:s absent");
	ends(1, "function t:copy\nassert score x n matches 2", "bump.mcfunction: line 1");
	reports(1, "pack", "failed on the way: t:copy line 2");
}

Test(packtest, a_write_to_a_player_fails_alone)
{
	passes("# @dummy\ndata merge entity @s {Health:1f}\nassert data entity @s {Health:20f}");
}

Test(packtest, a_summoned_item_frame_hangs_on_a_side_of_its_block)
{
	passes("summon item_frame ~ ~ ~ {Facing:5b}\n"
	       "assert data entity @n {Pos:[1024.03125d,-57.5d,1024.5d]}\nkill @n\n"
	       "summon glow_item_frame ~ ~ ~\n"
	       "assert data entity @n {Pos:[1024.5d,-57.03125d,1024.5d],Rotation:[0f,90f]}");
}

Test(packtest, a_dummy_drops_one_item_or_all)
{
	passes("# @dummy\ngive @s stick 3\ndummy @s drop\n"
	       "assert items entity @s weapon stick[count=2]\ndummy @s drop all\n"
	       "assert not items entity @s weapon *\n"
	       "assert entity @e[type=item,nbt={Item:{count:2}}]");
}

Test(packtest, a_result_that_rests_on_drops_or_a_fuse_is_unsupported)
{
	ends(1, "summon cow\nkill @e[type=cow]\nassert not entity @e[type=item]",
	     "destroyed block drops");
	ends(1, "setblock ~ ~ ~ dirt\nsetblock ~ ~ ~ air destroy\nassert entity @e[type=item]",
	     "destroyed block drops");
	passes("summon cow\nkill @e[type=cow]\nassert not entity @e[type=item_display]");
	ends(1, "summon tnt ~ ~ ~ {fuse:2}\nawait delay 9t\nassert entity @e[type=tnt]",
	     "what minecraft:tnt does");
}

Test(packtest, files_that_no_test_uses_are_checked_at_load)
{
	static const char *const cases[][3] = {
		{"t/test/Big.mcfunction", "fail \"x\"", "Big.mcfunction: not loaded"},
		{"t/advancements/a.json", "{\"criteria\":{\"c\":{\"trigger\":\"impossible\"}}}",
		 "reads the folder advancement, not advancements"},
		{"t/predicate/cut.json", "{\"condition\":", "cut.json: line 1"},
		{"t/predicate/odd.json", "{\"condition\":\"chanse\"}", "odd.json: expected one of"},
		{"t/loot_table/l.json",
		 "{\"pools\":[{\"rolls\":1,\"entries\":[{\"type\":\"item\",\"name\":\"diamnod\"}]}]"
		 "}",
		 "l.json: unknown item 'diamnod'"},
		{"t/item_modifier/m.json",
		 "[{\"function\":\"set_count\",\"count\":1,\"conditions\":[{\"condition\":"
		 "\"reference\",\"name\":\"t:no\"}]}]",
		 "m.json: unknown predicate t:no"},
		{"t/function/p.mcfunction", "execute unless predicate t:p",
		 "line 1: unknown predicate t:p"},
		{"t/function/l.mcfunction", "loot give @a loot t:gone",
		 "line 1: unknown loot table t:gone"},
		{"t/function/m.mcfunction", "item modify entity @a weapon t:gone",
		 "line 1: unknown item modifier t:gone"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		write_file(cases[i][0], cases[i][1]);
		ends(0, "succeed", cases[i][2]);
	}

	g_autoptr(run_t) run = program_run(0, "run pack --command seed");

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		assert_contains(run->err, cases[i][2]);
}

Test(packtest, a_misspelt_id_in_a_predicate_is_no_mismatch)
{
	write_file("t/predicate/p.json", "{\"condition\":\"entity_properties\",\"entity\":\"this\","
					 "\"predicate\":{\"type\":[\"cow\",\"zombei\"]}}");
	ends(1, "# @dummy\nassert not predicate t:p", "did you mean 'zombie'");
}

Test(packtest, a_failed_test_also_warns_of_a_misspelt_directive)
{
	g_autoptr(run_t) run = NULL;

	write_file("t/test/a.mcfunction", "# @dumy\nfail \"no\"");
	run = program_run(1, "test pack");
	assert_contains(run->out, "did you mean @dummy?");
	cr_assert_str_empty(run->err, "%s", run->err);
}

Test(packtest, misspellings_are_named)
{
	ends(0, "# @author me\n# @dumy\nsucceed", "did you mean @dummy?");
	ends(1, "summon pgi", "did you mean 'pig'");
	ends(1, "give @a stick[enchantments={sharpnes:1}]", "did you mean 'sharpness'");
	passes("give @a stick[enchantments={sharpness:1,\"t:own\":1}]");
	write_file("t/function/d.mcfunction",
		   "execute in the_end run seed\nexecute in nether run seed");
	ends(0, "succeed", "line 2: unknown dimension minecraft:nether");
}
