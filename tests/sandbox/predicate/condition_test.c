#include "sandbox/command/tick.h"
#include "sandbox/world/player.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(condition);

#define THIS(predicate) "{condition:entity_properties,entity:this,predicate:{" predicate "}}"
#define PLAYER(predicate) THIS("'type_specific/player':{" predicate "}")

static void write_predicate(const char *name, const char *json)
{
	g_autofree char *path = g_strdup_printf("pack/data/t/predicate/%s.json", name);
	g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');

	scratch_write("pack/pack.mcmeta", "{\"pack\": {\"pack_format\": 107}}");
	scratch_write(path, text);
}

/* `how` is the start of an `execute`. Exactly one of `if` and `unless` must hold. */
static void gives(struct sandbox *box, const char *how, const char *predicate, bool holds)
{
	g_autofree char *with_if = g_strdup_printf("execute %s if predicate %s", how, predicate);
	g_autofree char *with_unless =
		g_strdup_printf("execute %s unless predicate %s", how, predicate);

	succeeds(box, holds ? with_if : with_unless);
	fails(box, holds ? with_unless : with_if);
	cr_assert_eq(g_hash_table_size(box->unmodelled), 0, "%s", predicate);
}

Test(condition, a_file_works_in_execute_and_selectors)
{
	write_predicate("rich", "\xef\xbb\xbf[{'condition': 'entity_scores', 'entity': 'this',\r\n"
				"'scores': {'n': {'min': 5}}}]");
	write_predicate("poor", "{'condition': 'inverted', 'note': 1, 'term': "
				"{'condition': 'minecraft:reference', 'name': 't:rich'}}");
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "scoreboard objectives add n dummy");
	succeeds(box, "scoreboard players set Steve n 7");
	gives(box, "as Steve", "t:rich", true);
	gives(box, "as Steve", "t:poor", false);
	gives(box, "at Steve", "t:rich", false);
	succeeds(box, "execute if entity @a[predicate=t:rich,predicate=!t:poor]");
	fails(box, "execute if entity @a[predicate=!t:rich]");
}

Test(condition, neither_sense_holds_for_what_is_not_modelled)
{
	write_predicate("lit", "{'condition': 'location_check', 'predicate': {'light': {}}}");
	g_autoptr(sandbox_t) box = test_sandbox();

	gives(box, "as Steve",
	      "[{condition:reference,name:'t:lit'},{condition:random_chance,chance:0}]", false);
	fails(box, "execute if predicate t:lit");
	fails(box, "execute unless predicate t:lit");
	fails(box, "execute if entity @a[predicate=t:lit]");
	fails(box, "execute if entity @a[predicate=!t:lit]");
	cr_assert(g_hash_table_contains(box->unmodelled, "a condition of predicate t:lit (light)"));
	box->unsupported = UNSUPPORTED_ERROR;
	refuses(box, "execute unless predicate t:lit run say a", ERROR_UNSUPPORTED, "light");
	refuses(box, "execute if entity @a[predicate=!t:lit]", ERROR_UNSUPPORTED, "light");
}

Test(condition, a_bad_file_is_named)
{
	write_predicate("cut", "[\n{'condition': ");
	write_predicate("typo", "{'condition': 'randon_chance'}");
	write_predicate("outer", "{'condition': 'reference', 'name': 't:typo'}");
	write_predicate("a", "{'condition': 'reference', 'name': 't:b'}");
	write_predicate("b", "[{'condition': 'reference', 'name': 't:a'}]");
	g_autoptr(sandbox_t) box = test_sandbox();

	refuses(box, "execute if predicate t:cut", ERROR_INPUT, "cut.json: line 2");
	refuses(box, "execute if predicate t:outer", ERROR_INPUT, "typo.json: expected one of");
	refuses(box, "execute if predicate t:a", ERROR_INPUT, "b.json: predicate t:a refers to");
	refuses(box, "execute if entity @a[predicate=t:gone]", ERROR_NOT_FOUND, "predicate t:gone");
}

Test(condition, references_that_double_are_cut_off)
{
	for (int i = 0; i < 40; i++) {
		g_autofree char *name = g_strdup_printf("p%d", i);
		g_autofree char *json = g_strdup_printf("[{'condition':'reference','name':'t:p%d'},"
							"{'condition':'reference','name':'t:p%d'}]",
							i + 1, i + 1);

		write_predicate(name, json);
	}
	write_predicate("p40", "[]");
	g_autoptr(sandbox_t) box = test_sandbox();

	gives(box, "as Steve", "t:p30", true);
	refuses(box, "execute if predicate t:p0", ERROR_LIMIT, "65536 references");
}

Test(condition, of_the_world)
{
	static const struct {
		const char *predicate;
		bool holds;
	} rows[] = {
		{"{condition:time_check,value:25000}", true},
		{"{condition:time_check,value:{max:1000},period:24000,clock:overworld}", true},
		{"{condition:weather_check,raining:true,thundering:false}", true},
		{"{condition:weather_check,raining:false}", false},
		{"{condition:location_check,offsetY:1,predicate:{block:{blocks:water}}}", true},
		{"{condition:location_check,offsetY:1,predicate:{fluid:{fluids:'#water'}}}", true},
		{"{condition:location_check,offsetY:1,predicate:{block:{state:{level:{min:'4'}}}}}",
		 false},
		{"{condition:location_check,predicate:{block:{blocks:water}}}", false},
		{"{condition:match_tool}", false},
		{"{condition:block_state_property,block:air}", false},
		{"{condition:random_chance,chance:1}", true},
		{"{condition:value_check,value:{type:binomial,n:3,p:1},range:3}", true},
		{"{condition:value_check,value:{min:2,max:4},range:{min:2,max:4}}", true},
		{"{condition:value_check,range:4,value:"
		 "{type:score,target:{type:fixed,name:x},score:n,scale:0.5}}",
		 true},
		{"{condition:value_check,value:8,range:"
		 "{min:{type:storage,storage:'t:s',path:'a[0]'}}}",
		 false},
	};
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "time set 25000");
	succeeds(box, "weather rain");
	succeeds(box, "setblock 0 1 0 water[level=3]");
	succeeds(box, "scoreboard objectives add n dummy");
	succeeds(box, "scoreboard players set x n 7");
	succeeds(box, "data modify storage t:s a set value [9]");
	for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
		gives(box, "positioned 0 0 0", rows[i].predicate, rows[i].holds);
}

Test(condition, of_entities)
{
	static const struct {
		const char *how, *predicate;
		bool holds;
	} rows[] = {
		{"as @n[type=pig]", THIS("flags:{is_baby:true,is_on_fire:false}"), true},
		{"as @n[type=pig]", THIS("distance:{absolute:5,y:{max:0}}"), true},
		{"as @n[type=pig] at @s", THIS("distance:{horizontal:{min:1}}"), false},
		{"as @n[type=pig]", THIS("location:{position:{x:3}}"), true},
		{"as @n[type=pig]", THIS("passenger:{entity_type:cow}"), true},
		{"as @n[type=pig]", THIS("movement:{x:10,vertical_speed:0}"), true},
		{"as @n[type=pig]", THIS("entity_tags:{all_of:[a],none_of:[b]}"), true},
		{"as @n[type=pig]", THIS("entity_tags:{any_of:[b,c]}"), false},
		{"as @n[type=pig]", THIS("nbt:{Age:-9}"), true},
		{"as @n[type=pig]", THIS("nbt:{Age:-9b}"), false},
		{"as Steve", THIS("flags:{is_sneaking:true,is_sprinting:false}"), true},
		{"as Steve", PLAYER("input:{sneak:true,jump:false}"), true},
		{"as Steve", THIS("slots:{'hotbar.*':{items:stick,count:2}}"), true},
		{"as Steve", THIS("slots:{'armor.*':{items:stick}}"), false},
		{"as Steve",
		 THIS("equipment:{mainhand:{predicates:{enchantments:[{levels:{min:2}}]}}}"), true},
	};
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon pig 3.0 0 4.0 {Age:-9,Tags:[a],Motion:[0.5,0.0,0.0],"
		      "Passengers:[{id:cow}]}");
	succeeds(box, "give Steve stick[enchantments={knockback:2}] 2");
	entity_find_player(box->world, "Steve")->player->sneaking = true;
	for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
		g_autofree char *how = g_strconcat("positioned 0.0 0 0.0 ", rows[i].how, NULL);

		gives(box, how, rows[i].predicate, rows[i].holds);
	}
}

Test(condition, periodic_tick_counts_from_the_spawn)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	cr_assert(tick_run(box, 1, NULL));
	succeeds(box, "summon pig");
	cr_assert(tick_run(box, 3, NULL));
	gives(box, "as @n[type=pig]", THIS("periodic_tick:3"), true);
	gives(box, "as Steve", THIS("periodic_tick:3"), false);
}

Test(condition, a_player_looks_at_the_nearest_hitbox)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "tp Steve 0.5 0 0.5 0 0");
	succeeds(box, "summon zombie 0.5 0 9.5");
	succeeds(box, "summon pig 0.5 0 2.5");
	succeeds(box, "summon interaction 0.5 0 5.5 {height:2f}");
	gives(box, "as Steve", PLAYER("looking_at:{type:interaction,distance:{absolute:5}}"), true);
	gives(box, "as Steve", PLAYER("looking_at:{type:zombie}"), false);
	succeeds(box, "tp Steve 0.5 0 0.5 90 0");
	gives(box, "as Steve", PLAYER("looking_at:{}"), false);
	succeeds(box, "tp Steve 0.5 0 0.5 0 0");
	succeeds(box, "setblock 0 1 3 torch");
	box->unsupported = UNSUPPORTED_ERROR;
	refuses(box, "execute as Steve if predicate " PLAYER("looking_at:{}"), ERROR_UNSUPPORTED,
		"line of sight");
}
