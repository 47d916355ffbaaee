#include "base/json.h"
#include "sandbox/command/run.h"
#include "sandbox/test/manifest.h"
#include "tests/support/program.h"

SCRATCH_SUITE(manifest);

/* With ' for ", and a pack. */
static void write_manifest(const char *path, const char *members)
{
	g_autofree char *text = g_strdup_printf("{'packs':['pack'],%s}", members);

	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"min_format\":1,\"max_format\":999}}");
	scratch_write("pack/data/t/function/nothing.mcfunction", "");
	scratch_write(path, g_strdelimit(text, "'", '"'));
}

static void reports(int status, const char *arguments, const char *words)
{
	g_autoptr(run_t) run = program_run(status, "test %s", arguments);
	g_autofree char *all = g_strconcat(run->out, run->err, NULL);

	assert_contains(all, words);
}

static void ends(int status, const char *members, const char *words)
{
	write_manifest("a.dps.json", members);
	reports(status, "a.dps.json", words);
}

Test(manifest, the_examples_pass_strictly)
{
	g_autoptr(run_t) run =
		program_run(0, "test --strict '%s/data/examples'", g_getenv("MCFORK_SOURCE"));

	assert_contains(run->out, "4 passed, 0 failed, 0 errors");
	cr_assert_str_empty(run->err);
}

Test(manifest, bad_input_names_its_place)
{
	ends(2, "\n'steps':[,]", "line 2");
	ends(2, "'steps':[{'ticks':1},{'ticks':'2','allowFailure':true}]", "steps[1].ticks");
	ends(2, "'steps':[{'comand':'say hi'}]", "did you mean 'command'");
	ends(2, "'world':{'blocks':[{'pos':[0,0.5,0],'id':'dirt'}]}", "world.blocks[0].pos");
	ends(2, "'world':{'regions':[{'from':[0,0,0],'to':[32,31,31],'id':'dirt'}]}", "32768");
	ends(2, "'world':{'blocks':[{'pos':[0,320,0],'id':'dirt'}]}", "0 320 0 is outside");
	ends(2, "'include':'a.dps.json'", "cycle");
	ends(2, "'version':'26.2','versions':['26.2']", "not both");
	ends(3, "'version':'1.8'", "VERSION_MISMATCH");
}

Test(manifest, what_cannot_be_done_never_passes)
{
	ends(3, "'steps':[{'loot':{'table':'t:a'}}]", "unknown loot table t:a");
}

Test(manifest, loot_is_rolled_and_discarded)
{
	ends(0,
	     "'steps':[{'loot':{'table':'empty','player':'Steve','seed':3}}],"
	     "'assertions':[{'loot':{'table':'empty','count':0}}]",
	     "PASS");
	ends(1, "'assertions':[{'loot':{'table':'empty','item':'egg'}}]", "minecraft:egg");
	ends(3, "'steps':[{'loot':{'table':'empty','player':'Alex'}}]", "no player named 'Alex'");
}

Test(manifest, a_mistyped_key_warns_or_under_strict_fails)
{
	ends(0, "'world':{'gameTiem':4}", "did you mean 'gameTime'");
	reports(2, "--strict a.dps.json", "gameTiem");
}

Test(manifest, the_worst_status_wins_and_all_run)
{
	g_autofree char *xml = NULL;

	write_manifest("a.dps.json", "'steps':[{'function':'t:absent'}]");
	write_manifest("b.dps.json", "'assertions':[{'entityCount':{'equals':7}}]");
	write_manifest("c&d.dps.json", "'steps':[]");
	reports(3, "--junit out/report.xml .", "1 passed, 1 failed, 1 error");
	xml = scratch_read("out/report.xml");
	assert_contains(xml, "tests=\"3\" failures=\"1\" errors=\"1\"");
	assert_contains(xml, "c&amp;d");
	reports(1, "--json b.dps.json", "ASSERTION_FAILED");
	reports(2, "pack", "no tests");
	reports(2, "--out fork .", "one manifest");
}

Test(manifest, out_writes_a_valid_fork_once)
{
	g_autoptr(run_t) run = NULL;

	write_manifest("a.dps.json", "'world':{'entities':[{'type':'pig'},{'type':'cow'}]}");
	reports(0, "--out fork a.dps.json", "2 entities");
	run = program_run(0, "inspect fork");
	assert_contains(run->out, "minecraft:cow");
	reports(2, "--out fork a.dps.json", "already holds a fork");
}

Test(manifest, a_snapshot_replaces_only_a_snapshot)
{
	ends(0, "'steps':[{'snapshot':'s/a.json'},{'snapshot':'s/a.json'}]", "PASS");
	ends(2, "'steps':[{'snapshot':'pack/pack.mcmeta'}]", "is no snapshot");
}

Test(manifest, a_function_file_may_have_a_bom_and_crlf)
{
	scratch_write("f.mcfunction", "\xef\xbb\xbf# note\r\n\r\n/say hi\r\nsey\r\n");
	ends(2, "'steps':[{'mcfunction':'f.mcfunction'}]", "f.mcfunction: line 4");
}

Test(manifest, a_sandbox_takes_a_world_with_no_files)
{
	g_autoptr(sandbox_t) sandbox = NULL;
	g_autoptr(json_object) clock = json_tokener_parse("{\"dayTime\":24005}");
	g_autoptr(json_object) file = json_tokener_parse("{\"fixture\":\"a.dps.json\"}");
	g_autoptr(GError) error = NULL;

	write_manifest("a.dps.json", "'world':{'gameTime':5},'steps':[{'ticks':2}]");
	sandbox = manifest_sandbox("a.dps.json", &(struct manifest_options){0}, NULL, NULL);
	cr_assert(sandbox && sandbox->world->game_time == 7);
	cr_assert(manifest_apply_world(sandbox->world, clock, NULL, NULL, NULL, NULL));
	cr_assert_eq(sandbox->world->day_time, 5);
	cr_assert_not(manifest_apply_world(sandbox->world, file, NULL, NULL, NULL, &error));
	assert_contains(error->message, "files cannot be named");
}

Test(manifest, comments_are_skipped_outside_strings)
{
	ends(0,
	     "// it's\n'steps':[/* a\n */{'command':'say \\' // #x'}], # b\n"
	     "'assertions':[{'output':{'contains':'// #x'}}]",
	     "1 passed");
	ends(2, "/*\n*/\n'steps':[,]", "line 3");
}

Test(manifest, a_fixtures_ids_are_checked)
{
	ends(0, "'world':{'blocks':[{'pos':[0,0,0],'id':'stoen'}]}", "did you mean 'stone'");
	reports(2, "a.dps.json --strict", "unknown block 'stoen'");
	write_manifest("a.dps.json", "'world':{'entities':[{'type':'boat'}]}");
	reports(0, "a.dps.json --strict", "'boat' is of another version");
}
