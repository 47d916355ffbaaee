#include "base/json.h"
#include "sandbox/advancement/advancement.h"
#include "sandbox/advancement/event_log.h"
#include "sandbox/command/tick.h"
#include "sandbox/test/assertion.h"
#include "sandbox/test/snapshot.h"
#include "sandbox/world/player.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(assertion);

#define PIG "00000000-0000-0000-0000-000000000001"
#define RIDER "00000000-0000-0000-0000-000000000002"

/* Here and in the words expected, ' stands for ". */
static char *requote(const char *text)
{
	return g_strdelimit(g_strdup(text), "'", '"');
}

static void write_json(const char *path, const char *text)
{
	g_autofree char *json = requote(text);

	scratch_write(path, json);
}

static void raise_event(struct sandbox *sandbox, struct player_event event)
{
	cr_assert(event_raise(sandbox, entity_find_player(sandbox->world, "Steve"), &event, NULL));
}

static struct sandbox *furnished(void)
{
	static const char *const commands[] = {
		"scoreboard objectives add v dummy",
		"scoreboard objectives setdisplay sidebar v",
		"scoreboard players set #n v 3",
		"data merge storage t:s {f:0.1f,big:9007199254740993L,on:1b,s:'a b',l:[B;1b,2b]}",
		"gamerule keep_inventory true",
		"random reset t:dice 42",
		"forceload add 16 32",
		"setblock 1 2 3 chest[facing=east]",
		"execute in the_end run setblock 0 0 0 stone",
		("summon pig 1.5 2.0 3.5 "
		 "{UUID:[I;0,0,0,1],Tags:[p],Health:4.1f,Passengers:[{id:zombie,UUID:[I;0,0,0,2]}]"
		 "}"),
		"summon pig 9.5 2.0 3.5 {Health:9f}",
		"effect give @e[type=zombie] speed 10 1",
		"item replace entity @e[type=zombie] armor.head with iron_helmet",
		"attribute @n[type=zombie] max_health base set 30",
		"give Steve arrow[custom_data={k:1}] 5",
		"team add red",
		"team join red Steve",
		"team modify red color red",
		"bossbar add t:bar \"Bar\"",
		"bossbar set t:bar players Steve",
		"schedule function t:f 5t",
		"say all   set",
		"playsound t:ding master Steve",
		"tellraw Steve [{text:'n: '},{text:'4',color:gold,bold:true}]",
	};
	struct sandbox *sandbox;

	write_json("pack/pack.mcmeta", "{'pack':{'min_format':107,'max_format':107}}");
	scratch_write("pack/data/t/function/f.mcfunction", "say later\n");
	write_json(
		"pack/data/t/advancement/a.json",
		"{'criteria':{'hurt':{'trigger':'entity_hurt_player'},'ticked':{'trigger':'tick'},"
		"'never':{'trigger':'impossible'}}}");
	sandbox = test_sandbox();
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
		succeeds(sandbox, commands[i]);
	raise_event(sandbox,
		    (struct player_event){.type = "damage", .has_amount = true, .amount = 4.5});
	raise_event(sandbox, (struct player_event){.type = "key_input", .key = "key.jump"});
	cr_assert(tick_run(sandbox, 2, NULL));
	return sandbox;
}

/* For the caller to free: "PASS", "FAIL ...", "INPUT ..." or "UNSUPPORTED ...", and warnings. */
static char *cached_verdict(struct sandbox *sandbox, struct assertion_cache *cache,
			    const char *text)
{
	struct diagnostic diagnostic = {2, "INPUT_FORMAT", (char[]){"bogus now"},
					(char[]){"unknown command"}};
	g_autoptr(GPtrArray) diagnostics = g_ptr_array_new();
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	struct assertion_scope scope = {.sandbox = sandbox,
					.diagnostics = diagnostics,
					.dir = ".",
					.warnings = warnings,
					.cache = cache};
	g_autofree char *json = requote(text);
	g_autoptr(json_object) assertion = NULL;
	g_autoptr(GError) error = NULL;
	g_autofree char *failure = NULL;
	GString *out = g_string_new(NULL);

	g_ptr_array_add(diagnostics, &diagnostic);
	cr_assert(json_parse(json, strlen(json), &assertion, NULL, NULL), "%s", json);
	if (assertion_check(&scope, assertion, &failure, &error))
		g_string_printf(out, "%s%s", failure ? "FAIL " : "PASS", failure ?: "");
	else
		g_string_printf(out, "%s %s",
				error_is(error, ERROR_UNSUPPORTED) ? "UNSUPPORTED" : "INPUT",
				error->message);
	for (guint i = 0; i < warnings->len; i++)
		g_string_append_printf(out, " | %s", (char *)warnings->pdata[i]);
	return g_strdelimit(g_string_free(out, FALSE), "\"", '\'');
}

static char *verdict(struct sandbox *sandbox, const char *text)
{
	return cached_verdict(sandbox, NULL, text);
}

/* Each row is an assertion, and words of its verdict. */
static void expect_all(const char *start, const char *const (*rows)[2], size_t count)
{
	g_autoptr(sandbox_t) sandbox = furnished();

	for (size_t i = 0; i < count; i++) {
		g_autofree char *found = verdict(sandbox, rows[i][0]);

		cr_expect(g_str_has_prefix(found, start) &&
				  (rows[i][1] ? strstr(found, rows[i][1]) != NULL
					      : strcmp(found, start) == 0),
			  "%s gave: %s", rows[i][0], found);
	}
}

Test(assertion, each_family_holds)
{
	static const char *const rows[][2] = {
		{"{'score':{'target':'#n','objective':'v','equals':3,'min':3,'max':3}}"},
		{"{'score':{'target':'x','objective':'none','equals':0}}", "never set"},
		{"{'storage':{'id':'t:s','equals':{'f':0.1,'big':9007199254740993,'on':true,'s':'a "
		 "b','l':[1,2.0]}}}"},
		{"{'storage':{'id':'t:s','contains':'\\n  \\'on\\': 1,','matches':'a.b'}}"},
		{"{'storage':{'id':'t:none','missing':true}}"},
		{"{'storage':{'id':'t:s','path':'{f:0.1,on:1,l:[1,2]}','exists':true}}"},
		{"{'storage':{'id':'t:s','path':'{big:9007199254740992L}','missing':true}}"},
		{"{'player':{'name':'Steve','nbt':{'path':'Inventory[{Slot:0}].count','equals':5}}"
		 "}"},
		{"{'world':{'time':2,'weather':'CLEAR','forcedChunk':[1,2],'worldSpawn':{'pos':[0,"
		 "0,0]},'worldBorder':{'damageAmount':0.2},'randomSequences':{'t:dice':42}}}"},
		{"{'gamerule':{'name':'keep_inventory','value':true}}"},
		{"{'randomSequence':{'name':'t:dice','state':42}}"},
		{"{'block':{'pos':[1,2,3],'id':'chest','properties':{'facing':'east'},'nbt':{'path'"
		 ":'x','equals':1}}}"},
		{"{'block':{'pos':[0,0,0],'dimension':'the_end','id':'stone'}}"},
		{"{'block':{'pos':[0,0,0],'exists':false}}"},
		{"{'entity':{'tag':'p','health':4.1,'pos':[1.5,2,3.5],'passenger':'" RIDER
		 "','passengerCount':1,'nbt':{'path':'UUID','equals':'" PIG "'},'count':1}}"},
		{"{'entity':{'vehicle':'" PIG
		 "','equipment':{'slot':'armor.head','id':'iron_helmet'},'effects':['speed',{'id':'"
		 "haste','exists':false}],'attribute':{'id':'generic.max_health','min':30}}}"},
		{"{'entity':{'type':'cow','exists':false}}"},
		{"{'entityCount':{'type':'pig','equals':2}}"},
		{"{'player':{'name':'Steve','health':15.5,'inventoryCount':1,'stat':{'id':'jump','"
		 "equals':0},'lastInput':{'code':'key.jump'},'nbt':{'path':'playerGameType','"
		 "equals':'survival'}}}"},
		{"{'player':{'name':'Alex','exists':false}}"},
		{"{'item':{'player':'Steve','slot':0,'id':'arrow','minCount':5,'nbt':{'path':'k','"
		 "equals':1}}}"},
		{"{'scheduled':{'id':'t:f','dueTick':5,'count':1}}"},
		{"{'scoreboardObjective':{'name':'v','criteria':'dummy','renderType':'integer'}}"},
		{"{'scoreboardDisplay':{'slot':'sidebar','objective':'v'}}"},
		{"{'advancement':{'player':'Steve','id':'t:a','done':false,'criterion':'hurt'}}"},
		{"{'output':{'command':'say','normalizedText':'<Server> all "
		 "set','targets':['Steve'],'order':1}}"},
		{"{'output':{'payloadPath':'sender','payloadEquals':'Server','count':1}}"},
		{"{'output':{'segment':{'text':'4','color':'gold','bold':true,'italic':false}}}"},
		{"{'diagnostic':{'step':2,'root':'bogus','contains':'now','count':1}}"},
		{"{'snapshot':{'path':'scores.v.#n','equals':3}}"},
		{"{'output':{'command':'playsound','channel':'sound','count':1}}"},
		{"{'forcedChunk':{'x':1,'z':2}}"},
		{"{'team':{'name':'red','member':'Steve','memberCount':1,'option':{'name':'color','"
		 "equals':'red'}}}"},
		{"{'bossbar':{'id':'t:bar','name':'Bar','max':100,'visible':true,'player':'Steve'}"
		 "}"},
		{"{'eventTrace':{'type':'damage','amount':4.5,'success':true,'advancement':'t:a','"
		 "criterion':'hurt','count':1}}"},
		{"{'eventTrace':{'type':'tick','criterion':'ticked','count':1}}"},
		{"{'eventTrace':{'device':'keyboard','key':'key.jump','action':'press'}}"},
		{"{'score':{'target':'#n','objective':'v','min':1,'maxx':2}}",
		 "did you mean 'max'"},
	};

	expect_all("PASS", rows, G_N_ELEMENTS(rows));
}

Test(assertion, each_family_fails_and_says_why)
{
	static const char *const rows[][2] = {
		{"{'score':{'target':'#n','objective':'v','equals':4}}",
		 "score: #n in v: expected 4, found 3"},
		{"{'score':{'target':'#n','objective':'w','min':1}}",
		 "(no such objective): expected min 1, found 0"},
		{"{'storage':{'id':'t:s','path':'big','equals':9007199254740992}}",
		 "found 9007199254740993"},
		{"{'storage':{'id':'t:s','path':'on','equals':'1b'}}",
		 "t:s: on: expected '1b', found 1"},
		{"{'storage':{'id':'t:s','equals':{'on':true}}}", "found {"},
		{"{'storage':{'id':'t:s','path':'l','equals':[2,1]}}", "found [1,2]"},
		{"{'storage':{'id':'t:s','path':'s','missing':true}}", "not to exist, found 'a b'"},
		{"{'storage':{'id':'t:s','path':'x','matches':''}}", "found nothing"},
		{"{'world':{'gameTime':1,'seed':5}}",
		 "gameTime 1, found 2; expected seed 5, found 0"},
		{"{'world':{'biome':{'pos':[0,0,0],'id':'desert'}}}", "biome: expected id"},
		{"{'gamerule':{'name':'other'}}", "other: expected it to exist"},
		{"{'randomSequence':{'name':'t:dice','state':1}}", "found 42"},
		{"{'block':{'pos':[0,0,0],'id':'air'}}", "found nothing"},
		{"{'block':{'pos':[1,2,3],'properties':{'facing':'up'}}}",
		 "properties.facing 'up', found 'east'"},
		{"{'entity':{'type':'pig','health':8}}",
		 "health 8 ruled out the last 2 (nearest: 9.0)"},
		{"{'entity':{'type':'pig','count':1}}",
		 "expected 1 with type 'minecraft:pig', found 2"},
		{"{'entity':{'tag':'p','exists':false}}", "expected none"},
		{"{'entity':{'type':'pig','effect':'speed'}}", "effect: expected at least one"},
		{"{'entity':{'type':'zombie','attribute':{'id':'max_health','max':29}}}",
		 "found 30.0"},
		{"{'entity':{'type':'zombie','equipment':{'slot':'armor.head','exists':false}}}",
		 "found 1"},
		{"{'entityCount':{'max':3}}", "found 4"},
		{"{'player':{'name':'Steve','gameMode':'creative'}}", "found 'survival'"},
		{"{'player':{'name':'Steve','spawn':{'angle':0}}}", "found nothing"},
		{"{'item':{'player':'Steve','id':'arrow','count':4}}", "nearest: 5"},
		{"{'item':{'player':'Alex','id':'arrow','exists':false}}", "the player to exist"},
		{"{'item':{'player':'Steve','container':'enderItems','id':'arrow'}}", "found 0"},
		{"{'scheduled':{'id':'t:f','dueTick':6}}", "nearest: 5"},
		{"{'scoreboardObjective':{'name':'v','exists':false}}", "not to exist"},
		{"{'scoreboardDisplay':{'slot':'list','objective':'v'}}", "found nothing"},
		{"{'advancement':{'player':'Steve','id':'t:a','criterion':'never'}}",
		 "found false"},
		{"{'advancement':{'player':'Steve','id':'t:b','done':true}}", "in no pack"},
		{"{'output':{'text':'n: 5'}}", "nearest: 'n: 4'"},
		{"{'output':{'segment':{'text':'n: ','color':'gold'}}}", "segment"},
		{"{'diagnostic':{'code':'COMMAND_ERROR'}}", "nearest: 'INPUT_FORMAT'"},
		{"{'snapshot':{'path':'blocks','equals':[]}}", "minecraft:chest"},
		{"{'forcedChunk':{'x':2,'z':1}}", "found nothing"},
		{"{'team':{'name':'red','member':'Alex'}}", "found ['Steve']"},
		{"{'bossbar':{'id':'t:bar','visible':false}}", "found true"},
		{"{'eventTrace':{'type':'key_input','advancement':'t:a'}}", "ruled out the last 1"},
	};

	expect_all("FAIL", rows, G_N_ELEMENTS(rows));
}

Test(assertion, malformed_ones_never_pass)
{
	static const char *const rows[][2] = {
		{"[]", "an object"},
		{"null", "an object"},
		{"{}", "empty"},
		{"{'scor':{}}", "did you mean 'score'"},
		{"{'world':null}", "an object"},
		{"{'world':{'seed':0},'player':{'name':'Steve'}}", "of their own"},
		{"{'world':{'seed':0},'playr':{'name':'Alex'}}", "unknown key 'playr'"},
		{"{'world':{}}", "checks nothing"},
		{"{'world':{'seed':0,'worldBorder':{}}}", "checks nothing"},
		{"{'world':{'seed':0,'gameTime':null}}", "found null"},
		{"{'entity':{}}", "checks nothing"},
		{"{'entity':{'tag':'p','helth':1}}", "a key is unknown"},
		{"{'entity':{'type':'cow','exists':false,'nbt':{'matches':'('}}}",
		 "regular expression"},
		{"{'entity':{'uuid':'1','exists':false}}", "UUID"},
		{"{'entity':{'count':4,'exists':false}}", "contradicts"},
		{"{'player':{'name':'Steve','helth':1}}", "a key is unknown"},
		{"{'player':{'name':'Alex','exists':false,'xp':1}}", "must not exist"},
		{"{'score':{'target':'#n','objective':'v'}}", "checks nothing"},
		{"{'score':{'target':'#n','objective':'v','equals':'3'}}", "whole number"},
		{"{'score':{'target':'@p','objective':'v','equals':0}}", "selector"},
		{"{'score':{'objective':'v','equals':0}}", "'target' is missing"},
		{"{'storage':{'id':'t:s','path':'on'}}", "checks nothing"},
		{"{'storage':{'id':'t:s','path':'a[','missing':true}}", "storage.path"},
		{"{'storage':{'id':'t:s','exists':true,'missing':true}}", "contradicts"},
		{"{'block':{'pos':[1,2,3],'properties':{}}}", "checks nothing"},
		{"{'block':{'pos':[1,2,3],'id':'chest','properties':[]}}", "an object"},
		{"{'advancement':{'player':'Steve','id':'t:a','criterionDone':false}}",
		 "'criterion'"},
		{"{'output':{'targets':[]}}", "checks nothing"},
		{"{'snapshot':{'equalsFile':'absent.json'}}", "absent.json"},
	};

	expect_all("INPUT", rows, G_N_ELEMENTS(rows));
}

Test(assertion, what_is_not_recorded_never_passes)
{
	static const char *const rows[][2] = {
		{"{'loot':{'table':'blocks/dirt','count':0}}", "blocks/dirt, which is missing"},
		{"{'trace':{}}", "trace"},
		{"{'snapshotDiff':{}}", "snapshotDiff"},
		{"{'coverage':{}}", "coverage"},
		{"{'output':{'channel':'data','count':0}}", "no record of 'data'"},
		{"{'output':{'command':'data get','count':0}}", "no record of 'data get'"},
		{"{'snapshot':{'path':'traces[0]','missing':true}}", "no record"},
		{"{'eventTrace':{'type':'tick','count':0}}", "no record"},
		{"{'eventTrace':{'failedCriterion':'x','count':0}}", "no record"},
	};

	expect_all("UNSUPPORTED", rows, G_N_ELEMENTS(rows));
}

Test(assertion, a_full_event_log_proves_nothing)
{
	g_autoptr(sandbox_t) sandbox = test_sandbox();
	g_autofree char *found = NULL;

	for (int i = 0; i <= EVENT_LOG_LIMIT; i++)
		raise_event(sandbox, (struct player_event){.type = "moved"});
	found = verdict(sandbox, "{'eventTrace':{'type':'death','count':0}}");
	assert_contains(found, "UNSUPPORTED");
}

Test(assertion, a_snapshot_equals_its_file_until_the_world_changes)
{
	g_autoptr(sandbox_t) sandbox = furnished();
	g_autoptr(json_object) snapshot = snapshot_of(sandbox);
	g_autofree char *before = NULL;
	g_autofree char *after = NULL;

	assert_contains(json_text(snapshot), "\"tickFrozen\":false");
	assert_contains(json_text(snapshot), "\"f\":0.1,\"l\":[1,2],\"on\":1");
	scratch_write("saved.json", json_text(snapshot));
	before = verdict(sandbox, "{'snapshot':{'equalsFile':'saved.json'}}");
	succeeds(sandbox, "scoreboard players add #n v 1");
	after = verdict(sandbox, "{'snapshot':{'equalsFile':'saved.json'}}");
	cr_assert_str_eq(before, "PASS");
	assert_contains(after, "FAIL snapshot: expected scores.v.#n 3, found 4");
}

Test(assertion, a_mistyped_snapshot_key_is_not_just_missing)
{
	static const char *const rows[][2] = {
		{"{'snapshot':{'path':'scorez.v','missing':true}}", "no key 'scorez'"},
	};

	expect_all("INPUT", rows, G_N_ELEMENTS(rows));
}

Test(assertion, a_series_gets_the_verdicts_that_each_gets_alone)
{
	/* N stands for a number. Those from 10 to 29 have an entity and an output. */
	static const char *const patterns[] = {
		"{'entity':{'tag':'tN','count':1}}",
		"{'entity':{'tag':'tN','exists':false}}",
		"{'entity':{'type':'cow','pos':[N.5,-0.0,0.1]}}",
		"{'entity':{'type':'cow','health':N.1}}",
		"{'entity':{'uuid':'00000000-0000-0000-0000-0000000001N','tag':'odd1'}}",
		"{'entity':{'tag':'tN','nbt':{'path':'Health','equals':15.1}}}",
		"{'entity':{'tag':'tN','effect':'speed'}}",
		"{'entityCount':{'tag':'tN','type':'cow','equals':1}}",
		"{'output':{'text':'<Server> line N, again line N'}}",
		"{'output':{'contains':'line N','count':1}}",
		"{'output':{'contains':'N'}}",
		"{'output':{'contains':'line N, again line N','count':0}}",
		"{'output':{'normalizedContains':'line   N'}}",
		"{'output':{'order':N,'matches':'line 1'}}",
		"{'output':{'target':'Steve','count':N}}",
	};
	g_autoptr(sandbox_t) sandbox = furnished();
	g_autoptr(assertion_cache_t) cache = assertion_cache_new();
	int passed = 0, failed = 0;

	for (int n = 10; n < 30; n++) {
		g_autofree char *say = g_strdup_printf("say line %d, again line %d", n, n);
		g_autofree char *summon = g_strdup_printf(
			"summon cow %d.5 0.0 0.1 {Tags:[t%d,odd%d],Health:%d.1f,UUID:[I;0,0,0,%d]}",
			n, n, n % 2, n, 256 + n / 10 * 16 + n % 10);

		succeeds(sandbox, say);
		succeeds(sandbox, summon);
	}
	for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
		for (int n = 34; n >= 10; n--) {
			g_autoptr(GString) text = g_string_new(patterns[i]);
			g_autofree char *number = g_strdup_printf("%d", n);
			g_autofree char *alone = NULL, *in_series = NULL;

			g_string_replace(text, "N", number, 0);
			alone = verdict(sandbox, text->str);
			in_series = cached_verdict(sandbox, cache, text->str);
			cr_assert_str_eq(in_series, alone, "%s gave: %s", text->str, in_series);
			passed += g_str_has_prefix(alone, "PASS");
			failed += g_str_has_prefix(alone, "FAIL");
		}
	cr_assert_eq(passed + failed, 25 * G_N_ELEMENTS(patterns));
	cr_assert(passed > 150 && failed > 100, "%d passed and %d failed", passed, failed);
}
