/* `mcfork run`, call stacks, last writers, traces and coverage. */
#include "tests/support/program.h"

SCRATCH_SUITE(tracing);

static void write_function(const char *name, const char *text)
{
	g_autofree char *path = g_strdup_printf("pack/data/t/function/%s.mcfunction", name);

	scratch_write(path, text);
}

static void write_pack(void)
{
	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"min_format\":1,\"max_format\":999}}");
	scratch_write("pack/data/minecraft/tags/function/load.json", "{\"values\":[\"t:load\"]}");
	write_function("load", "scoreboard objectives add coins dummy\n");
	write_function("main", "execute as Steve run function t:pay {n:3}\n"
			       "data merge storage t:s {a:1,b:1}\n"
			       "data modify storage t:s b set value 2\n"
			       "fill 0 0 0 1 1 1 stone\n"
			       "setblock 1 1 1 dirt\n"
			       "scoreboard players set Steve gone 1\n"
			       "execute if entity @e[type=pig] run say pig\n");
	write_function("pay", "# A comment.\nscoreboard players set @s coins 10\n"
			      "$scoreboard players add @s coins $(n)\n");
	write_function("unused", "say never\n");
}

static void says(int status, const char *arguments, const char *words)
{
	g_autoptr(run_t) run = program_run(status, "%s", arguments);
	g_autofree char *all = g_strconcat(run->out, run->err, NULL);

	assert_contains(all, words);
}

/* Writes a manifest that loads and runs t:main, with ' for ". */
static void write_manifest(const char *path, const char *steps, const char *members)
{
	g_autofree char *text = g_strdup_printf(
		"{'packs':['pack'],'steps':[{'load':true},{'function':'t:main'}%s],%s}", steps,
		members);

	write_pack();
	scratch_write(path, g_strdelimit(text, "'", '"'));
}

static void asserts(int status, const char *assertion, const char *words)
{
	g_autofree char *members = g_strdup_printf("'assertions':[{%s}]", assertion);

	write_manifest("a.dps.json", "", members);
	says(status, "test a.dps.json", words);
}

Test(tracing, run_prints_replies_and_gives_the_worst_status)
{
	write_manifest("a.dps.json", "", "'seed':1");
	says(0,
	     "run pack --command 'function t:main' --command 'scoreboard players get Steve coins'",
	     "Steve has 13");
	says(0, "run a.dps.json --command 'scoreboard players get Steve coins'", "Steve has 13");
	says(1, "run --command 'kill @e[type=pig]' --command 'say on'", "Server> on");
	says(2, "run --command 'sey hi' --command 'kill @e[type=pig]'", "command 1: ");
	says(2, "run --game-version 1.8 --command 'say hi'", "1.8");
	says(2, "run pack a.dps.json", "give it alone");
	write_function("bad", "sey hi\n");
	says(0, "run pack --command 'say hi'", "bad.mcfunction: line 1");
	says(2, "run pack --strict --command 'say hi'", "bad.mcfunction: line 1");
}

Test(tracing, run_reads_a_file_as_users_save_it)
{
	g_autoptr(run_t) run = NULL;

	scratch_write("in", "\xef\xbb\xbftellraw @a \"a\"\r\n\r\n# b\r\nsey\r\n/tellraw @a \"c\"");
	run = script_run(2, "\"$MCFORK\" run <in");
	cr_assert(g_str_has_prefix(run->out, "a\n"), "%s", run->out);
	assert_contains(run->out, "\nc\n");
	assert_contains(run->err, "line 4: ");
}

Test(tracing, the_trace_shows_results_and_failures)
{
	g_autoptr(run_t) run = NULL;

	write_manifest("a.dps.json", "", "'seed':1");
	run = program_run(0, "test a.dps.json --trace --json");
	assert_lacks(run->out, "=>");
	assert_contains(run->err, "\nt:main:1 [server] execute as Steve run function t:pay {n:3}\n"
				  "  t:pay:2 [Steve] ");
	assert_contains(run->err, "\n  t:pay:3 [Steve] scoreboard players add @s coins 3 => 13: ");
	assert_contains(run->err, "gone 1 => failed: Unknown scoreboard objective 'gone'\n");
	assert_contains(run->err, "say pig => not run");
}

Test(tracing, an_error_has_a_bounded_call_stack)
{
	write_pack();
	write_function("down",
		       "scoreboard players add n coins 1\n"
		       "execute if score n coins matches ..500 run return run function t:down\n"
		       "execute as Steve run function t:end {key:nonsense}\n");
	write_function("end", "$summon pig 0 0 0 {$(key):1}\n");
	says(2, "run pack --command 'function t:down'",
	     "; in `summon pig 0 0 0 {nonsense:1}` as Steve, from t:down line 3, "
	     "from t:down line 2 (500 times), from `function t:down`\n");
	write_function("down",
		       "scoreboard players add n coins 1\n"
		       "execute if score n coins matches ..500 run return run function t:up\n"
		       "function t:end {key:nonsense}\n");
	write_function("up", "function t:down\n");
	says(2, "run pack --command 'function t:down'", "from 993 more, from `function t:down`\n");
}

Test(tracing, a_failure_names_the_last_change)
{
	asserts(1, "'score':{'target':'Steve','objective':'coins','equals':7}",
		"pay.mcfunction: line 3, in `scoreboard players add @s coins 3` as Steve, "
		"from t:main line 1");
	asserts(1, "'score':{'target':'Alex','objective':'coins','equals':7}",
		"nothing ever changed");
	asserts(1, "'storage':{'id':'t:s','path':'a','equals':7}", "main.mcfunction: line 2,");
	asserts(1, "'storage':{'id':'t:s','path':'b','equals':7}", "main.mcfunction: line 3,");
	asserts(1, "'block':{'pos':[0,0,0],'id':'sand'}", "main.mcfunction: line 4,");
	asserts(1, "'block':{'pos':[1,1,1],'id':'sand'}", "main.mcfunction: line 5,");
	write_manifest("a.dps.json", ",{'block':{'pos':[0,0,0],'id':'dirt'}}",
		       "'assertions':[{'block':{'pos':[0,0,0],'id':'sand'}}]");
	says(1, "test a.dps.json", "outside any command");
}

Test(tracing, coverage_is_summed_and_has_what_never_ran)
{
	g_autofree char *lcov = NULL;

	write_manifest("a.dps.json", "", "'seed':1");
	write_manifest("b.dps.json", "", "'assertions':[{'block':{'pos':[0,0,0],'id':'sand'}}]");
	says(1, "test a.dps.json ./b.dps.json --coverage out.info", "1 passed, 1 failed");
	lcov = scratch_read("out.info");
	assert_contains(lcov, "pay.mcfunction\nFN:2,t:pay\nFNDA:2,t:pay\nFNF:1\nFNH:1\n"
			      "DA:2,2\nDA:3,2\nLF:2\nLH:2\nend_of_record\n");
	assert_contains(lcov, "FNDA:0,t:unused\nFNF:1\nFNH:0\nDA:1,0\nLF:1\nLH:0\n");
	says(0, "test a.dps.json --coverage out.info", "1 passed");
	says(2, "test a.dps.json --coverage b.dps.json", "b.dps.json");
}

Test(tracing, coverage_can_be_required)
{
	asserts(0, "'coverage':{'minimumLine':90,'minimumFunction':75}", "PASS");
	asserts(0, "'coverage':{'minimumLine':100,'exclude':['t:un*']}", "PASS");
	asserts(1, "'coverage':{'minimumFunction':76}", "3 of 4 functions ran (not t:unused)");
	asserts(2, "'coverage':{'minimumLine':100,'include':'x:*'}", "no function");
	write_manifest("a.dps.json", "", "'coverage':{'minimumLine':100}");
	says(1, "test a.dps.json", "10 of 11 lines");
}

Test(tracing, trace_assertions_filter_the_commands)
{
	asserts(0, "'trace':{'root':'scoreboard','count':4}", "PASS");
	asserts(0, "'trace':{'function':'t:main','contains':'coins 3','success':true}", "PASS");
	asserts(0, "'trace':{'success':false,'count':2}", "PASS");
	asserts(0, "'trace':{'diffPath':'/storage/t:s/b','diffKind':'changed','count':1}", "PASS");
	asserts(1, "'trace':{'fileContains':'unused'}", "found 0");
	asserts(1, "'trace':{'root':'fill','hasDiff':false}", "found 0");
	asserts(0, "'output':{'command':'data modify','payloadPath':'changed','payloadEquals':1}",
		"PASS");
}

Test(tracing, a_trace_step_replaces_only_a_trace)
{
	g_autofree char *text = NULL;

	write_manifest("a.dps.json", ",{'trace':'out.jsonl'},{'trace':'out.jsonl'}", "'seed':1");
	says(0, "test a.dps.json", "PASS");
	text = scratch_read("out.jsonl");
	assert_contains(text, "\"functions\":[\"t:main\",\"t:pay\"],\"line\":3");
	scratch_write("out.jsonl", "mine");
	says(2, "test a.dps.json", "is no trace");
}

Test(tracing, snapshot_diffs_start_at_the_fixtures)
{
	write_manifest(
		"a.dps.json", "",
		"'world':{'storage':{'t:s':{'a':1,'b':5,'c/d':1}}},'assertions':["
		"{'snapshotDiff':{'path':'/storage/t:s/b','before':5,'after':2}},"
		"{'snapshotDiff':{'pathContains':'/storage','count':1}},"
		"{'snapshotDiff':{'path':'/scores/coins','kind':'ADDED','after':{'Steve':13}}}]");
	says(0, "test a.dps.json", "PASS");
	asserts(1, "'snapshotDiff':{'kind':'removed'}", "found 0");
	asserts(2, "'snapshotDiff':{'path':'/score/coins','count':0}", "no key 'score'");
}

static void packtest_says(const char *lines, const char *flags, const char *words)
{
	g_autofree char *text =
		g_strconcat("# @timeout 2\ndummy Steve spawn\nfunction t:main\n", lines, NULL);
	g_autofree char *arguments = g_strconcat("test pack ", flags, NULL);

	write_pack();
	scratch_write("pack/data/t/test/a.mcfunction", text);
	says(1, arguments, words);
}

Test(tracing, a_failed_packtest_names_the_last_change)
{
	g_autofree char *lcov = NULL;

	packtest_says("await score Steve coins matches 7", "", "pay.mcfunction: line 3,");
	packtest_says("assert data storage t:s {a:7}", "", "main.mcfunction: line 2,");
	packtest_says("assert not data storage t:s b", "", "main.mcfunction: line 3,");
	packtest_says("setblock 0 0 0 dirt\nassert block 0 0 0 sand", "", "by line 4 of the test");
	packtest_says("fail \"no\"", "--trace", "\ntest:3 [server] function t:main\n");
	packtest_says("assert block 1 1 1 sand", "--coverage out.info", "main.mcfunction: line 5,");
	lcov = scratch_read("out.info");
	assert_contains(lcov, "FNDA:1,t:main\n");
}

Test(tracing, an_event_trace_has_the_targets_type_and_response)
{
	write_manifest(
		"a.dps.json",
		",{'command':'summon interaction 0 0 0 {response:true}'},"
		"{'event':{'player':'Steve','type':'entity_interacted',"
		"'target':'@e[type=interaction]'}},{'event':{'player':'Steve','type':'tick'}}",
		"'assertions':[{'eventTrace':{'entity':'interaction','response':true,'count':1}},"
		"{'eventTrace':{'response':false,'count':0}},"
		"{'eventTrace':{'type':'tick','count':1}}]");
	says(0, "test a.dps.json", "PASS");
}

Test(tracing, an_events_block_is_in_the_players_dimension)
{
	write_manifest(
		"a.dps.json",
		",{'player':{'name':'Steve','dimension':'the_nether'}},"
		"{'event':{'player':'Steve','type':'placed_block','block':'sand','pos':[9,0,0]}},"
		"{'event':{'player':'Steve','type':'placed_block','block':'dirt','pos':[8,0,0],"
		"'dimension':'overworld'}}",
		"'assertions':[{'block':{'pos':[9,0,0],'id':'sand'}},"
		"{'block':{'pos':[9,0,0],'dimension':'the_nether','id':'sand'}},"
		"{'block':{'pos':[9,0,0],'dimension':'overworld','exists':false}},"
		"{'block':{'pos':[8,0,0],'id':'dirt'}}]");
	says(0, "test a.dps.json", "PASS");
}

Test(tracing, a_criterion_may_name_the_damage_type)
{
	const char *members =
		"'assertions':[{'advancement':{'player':'Steve','id':'t:a','done':true}}]";

	scratch_write("pack/data/t/advancement/a.json",
		      "{\"criteria\":{\"a\":{\"trigger\":\"entity_hurt_player\",\"conditions\":"
		      "{\"damage_source\":\"fall\",\"damage\":{\"type\":{\"type\":\"fall\"}}}}}}");
	write_manifest("a.dps.json",
		       ",{'event':{'player':'Steve','type':'damage','damageType':'fall'}}",
		       members);
	says(0, "test a.dps.json", "PASS");
	write_manifest("a.dps.json",
		       ",{'event':{'player':'Steve','type':'damage','damageType':'lava'}}",
		       members);
	says(1, "test a.dps.json", "found false");
}
