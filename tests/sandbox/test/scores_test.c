/* The teams, boss bars, objectives, scores and display slots of a manifest's `world`. */
#include "tests/support/program.h"

SCRATCH_SUITE(score_fixture);

/* `world` and `rest` are JSON with ' for ". */
static void expect(int status, const char *world, const char *rest, const char *part)
{
	g_autofree char *text = g_strdup_printf("{'packs':['p'],'world':{%s}%s}", world, rest);
	g_autoptr(run_t) run = NULL;

	scratch_write("p/pack.mcmeta", "{\"pack\":{\"pack_format\":107,\"description\":\"\"}}");
	scratch_write("m.dps.json", g_strdelimit(text, "'", '"'));
	run = program_run(status, "test m.dps.json --strict");
	assert_contains(run->out, part);
}

Test(score_fixture, sets_scores_that_commands_can_use)
{
	const char *world = "'scores':[{'target':'a','objective':'n','value':-7},"
			    "{'target':'b','objective':'n','value':2147483647},"
			    "{'target':'a','objective':'d','criteria':'deathCount','value':1}]";

	expect(0, world,
	       ",'steps':[{'command':'scoreboard players add a n 10'}],'assertions':["
	       "{'score':{'target':'a','objective':'n','equals':3}},"
	       "{'score':{'target':'b','objective':'n','equals':2147483647}},"
	       "{'scoreboardObjective':{'name':'n','criteria':'dummy'}},"
	       "{'scoreboardObjective':{'name':'d','criteria':'deathCount'}}]",
	       "PASS");
	expect(1, world, ",'assertions':[{'score':{'target':'a','objective':'n','equals':3}}]",
	       "a in n: expected 3, found -7");
	expect(1, world, ",'assertions':[{'score':{'target':'c','objective':'n','min':1}}]",
	       "c in n (unset)");
	expect(1, world, ",'assertions':[{'score':{'target':'a','objective':'x','min':1}}]",
	       "a in x (no such objective)");
}

Test(score_fixture, sets_objectives_and_displays)
{
	expect(0,
	       "'objectiveDetails':[{'name':'plain'},{'name':'hp','criteria':'health',"
	       "'displayName':'Life','renderType':'hearts','displayAutoUpdate':false}],"
	       "'scoreboardDisplays':[{'slot':'sidebar','objective':'hp'}]",
	       ",'assertions':[{'scoreboardObjective':{'name':'hp','criteria':'health',"
	       "'displayName':'Life','renderType':'hearts','displayAutoUpdate':false}},"
	       "{'scoreboardObjective':{'name':'plain','criteria':'dummy','displayName':'plain',"
	       "'renderType':'integer','displayAutoUpdate':true}},"
	       "{'scoreboardDisplay':{'slot':'sidebar','objective':'hp'}},"
	       "{'scoreboardDisplay':{'slot':'list','exists':false}}]",
	       "PASS");
}

Test(score_fixture, a_member_is_only_in_the_last_team_that_lists_it)
{
	expect(0,
	       "'teams':[{'name':'red','displayName':'Reds','members':['a','b'],"
	       "'options':{'friendlyFire':false}},{'name':'blue','members':['b']}]",
	       ",'assertions':[{'team':{'name':'red','displayName':'Reds','member':'a',"
	       "'memberCount':1,'option':{'name':'friendlyFire','equals':'false'}}},"
	       "{'team':{'name':'blue','displayName':'blue','member':'b'}}]",
	       "PASS");
}

Test(score_fixture, sets_boss_bars)
{
	expect(0,
	       "'bossbars':[{'id':'t:plain'},{'id':'t:b','name':'Boss','color':'red','value':3,"
	       "'max':9,'style':'notched_6','visible':false,'players':['Steve']}]",
	       ",'assertions':[{'bossbar':{'id':'t:b','name':'Boss','color':'red','value':3,"
	       "'max':9,'style':'notched_6','visible':false,'player':'Steve'}},"
	       "{'bossbar':{'id':'t:plain','name':'t:plain','color':'white','value':0,'max':100,"
	       "'style':'progress','visible':true}}]",
	       "PASS");
}

Test(score_fixture, bad_input_names_its_place)
{
	static const char *const cases[][2] = {
		{"'scores':[{'target':'a','objective':'n'}]",
		 "scores[0]: the key 'value' is missing"},
		{"'scores':[{'target':'a','objective':'n','value':2147483648}]",
		 "scores[0].value: expected a number from"},
		{"'teams':[{'name':'a'},{'name':'b c'}]", "teams[1].name: expected one word"},
		{"'teams':[{'name':'a','members':['b',null]}]", "members[1]: expected a value"},
		{"'bossbars':[{}]", "bossbars[0]: the key 'id' is missing"},
		{"'bossbars':[{'id':'b','color':'teal'}]", "color: expected one of white"},
		{"'objectiveDetails':[{'name':''}]", "name: expected one word"},
		{"'scoreboardDisplays':[{'slot':'list'}]", "the key 'objective' is missing"},
		{"'scoreboardDisplays':[{'slot':'list','objective':'n'}]", "no objective 'n'"},
		{"'objectiveDetails':[{'name':'n'}],'scoreboardDisplays':[{'slot':'top','objective'"
		 ":'n'}]",
		 "no display slot 'top'"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect(2, cases[i][0], "", cases[i][1]);
}
