#include "base/json.h"
#include "sandbox/predicate/entity.h"
#include "sandbox/world/slots.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(predicate);

/* The JSON is written with apostrophes for quotes. */
struct example {
	const char *json;
	enum truth expected;
};

static void check(struct sandbox *sandbox, predicate_fn *test, struct predicate_input input,
		  const struct example *examples)
{
	for (const struct example *each = examples; each->json; each++) {
		g_autofree char *text = g_strdelimit(g_strdup(each->json), "'", '"');
		g_autoptr(json_object) json = json_tokener_parse(text);
		struct predicate_context context = {.sandbox = sandbox};
		enum truth found;

		cr_assert_not_null(json, "%s", text);
		found = test(&context, &input, json);
		cr_expect_eq(found, each->expected, "%s gave %d", text, found);
		cr_expect(found != TRUTH_UNKNOWN || context.unknown || context.fault,
			  "%s gave no reason", text);
		g_clear_error(&context.fault);
		g_free(context.unknown);
	}
}

static struct sandbox *sandbox_with_pack(void)
{
	scratch_write("pack/pack.mcmeta", "{\"pack\": {\"pack_format\": 107}}");
	scratch_write("pack/data/t/tags/item/fruit.json", "{\"values\": [\"apple\"]}");
	scratch_write("pack/data/t/tags/block/boxes.json", "{\"values\": [\"chest\"]}");
	scratch_write("pack/data/t/tags/entity_type/farm.json", "{\"values\": [\"pig\"]}");
	scratch_write("pack/data/t/advancement/a.json",
		      "{\"criteria\": {\"c\": {\"trigger\": \"impossible\"}}}");
	return test_sandbox();
}

static struct predicate_input steve(const struct sandbox *sandbox)
{
	return predicate_input_of(entity_find_player(sandbox->world, "Steve"));
}

Test(predicate, items)
{
	static const struct example of_apples[] = {
		{"{'items': ['bread', 'minecraft:apple']}", TRUTH_YES},
		{"{'item': 'bread'}", TRUTH_NO},
		{"{'items': '#t:fruit'}", TRUTH_YES},
		{"{'tag': 't:fruit'}", TRUTH_YES},
		{"{'items': '#t:absent'}", TRUTH_UNKNOWN},
		{"{'items': 5}", TRUTH_UNKNOWN},
		{"{'count': 3}", TRUTH_YES},
		{"{'count': {'max': 2}}", TRUTH_NO},
		{"{'count': 'many'}", TRUTH_UNKNOWN},
		{"{'nbt': '{a:1b}'}", TRUTH_YES},
		{"{'nbt': '{a:1}'}", TRUTH_NO},
		{"{'nbt': '{a:'}", TRUTH_UNKNOWN},
		{"{'predicates': {'custom_data': {'a': true, 'list': [2], 'f': 0.1}}}", TRUTH_YES},
		{"{'predicates': {'custom_data': {'list': [3]}}}", TRUTH_NO},
		{"{'predicates': {'custom_data': {'list': []}}}", TRUTH_NO},
		{"{'predicates': {'custom_data': {'a': null}}}", TRUTH_NO},
		{"{'components': {'custom_data': {'a': 1, 'list': [1, 2], 'f': 0.1}}}", TRUTH_YES},
		{"{'components': {'custom_data': {'a': 1, 'list': [2, 1], 'f': 0.1}}}", TRUTH_NO},
		{"{'components': {'custom_data': {'a': 1}}}", TRUTH_NO},
		{"{'components': {'rarity': 'epic'}}", TRUTH_YES},
		{"{'components': {'damage': 1}}", TRUTH_NO},
		{"{'components': []}", TRUTH_UNKNOWN},
		{"{'items': 'apple', 'potion': 'water'}", TRUTH_UNKNOWN},
		{"{'items': 'bread', 'potion': 'water'}", TRUTH_NO},
		{"[]", TRUTH_UNKNOWN},
		{0},
	};
	static const struct example of_nothing[] = {
		{"{'items': 'air', 'count': 0}", TRUTH_YES},
		{"{'items': '#t:fruit'}", TRUTH_NO},
		{0},
	};
	g_autoptr(sandbox_t) box = sandbox_with_pack();
	g_autoptr(nbt_t) components =
		snbt_parse("{custom_data:{a:1b,list:[1,2],f:0.1f},rarity:epic}", SNBT_MODERN, NULL);
	g_autoptr(nbt_t) apples = stack_new("apple", 3, components);

	check(box, predicate_item, (struct predicate_input){.stack = apples}, of_apples);
	check(box, predicate_item, (struct predicate_input){0}, of_nothing);
}

Test(predicate, locations)
{
	static const struct example at_chest[] = {
		{"{'dimension': 'overworld'}", TRUTH_YES},
		{"{'dimension': 'the_end'}", TRUTH_NO},
		{"{'position': {'x': {'max': 0}, 'y': 2}}", TRUTH_YES},
		{"{'position': {'z': {'min': 4}}}", TRUTH_NO},
		{"{'block': {'blocks': 'chest', 'tag': 't:boxes'}}", TRUTH_YES},
		{"{'block': 'stone'}", TRUTH_NO},
		{"{'block': {'state': {'facing': 'east'}}}", TRUTH_YES},
		{"{'block': {'state': {'facing': 'west'}}}", TRUTH_NO},
		{"{'block': {'state': {'facing': {'min': 'east'}}}}", TRUTH_UNKNOWN},
		{"{'block': {'state': 1}}", TRUTH_UNKNOWN},
		{"{'block': {'nbt': '{x:-1}'}}", TRUTH_YES},
		{"{'block': {'nbt': '{x:0}'}}", TRUTH_NO},
		{"{'biomes': ['desert']}", TRUTH_YES},
		{"{'biome': 'plains'}", TRUTH_NO},
		{0},
	};
	static const struct example nowhere[] = {
		{"{'position': {'x': 0}}", TRUTH_UNKNOWN},
		{"{'biome': 'plains'}", TRUTH_UNKNOWN},
		{"{'block': {'tag': 't:boxes'}}", TRUTH_NO},
		{0},
	};
	const struct predicate_input chest = {
		.dimension = id_overworld(), .has_pos = true, .pos = {-0.5, 2, 3.5}};
	g_autoptr(sandbox_t) box = sandbox_with_pack();

	succeeds(box, "setblock -1 2 3 chest[facing=east]");
	biome_set(box->world, (struct cell_pos){id_overworld(), -1, 2, 3}, id_of("desert"));
	check(box, predicate_location, chest, at_chest);
	check(box, predicate_location, (struct predicate_input){0}, nowhere);
}

Test(predicate, entities)
{
	static const struct example of_steve[] = {
		{"{'type': 'player', 'team': 'red', 'nbt': '{Tags:[a]}'}", TRUTH_YES},
		{"{'type': '#t:farm'}", TRUTH_NO},
		{"{'team': 'blue'}", TRUTH_NO},
		{"{'nbt': '{Tags:[b]}'}", TRUTH_NO},
		{"{'vehicle': {'type': '#t:farm'}}", TRUTH_YES},
		{"{'vehicle': {'vehicle': {}}}", TRUTH_NO},
		{"{'vehicle': {'type_specific': {'type': 'player'}}}", TRUTH_NO},
		{"{'equipment': {'head': {'items': 'apple'}, 'mainhand': {'items': 'air'}}}",
		 TRUTH_YES},
		{"{'equipment': {'feet': {'items': 'apple'}}}", TRUTH_NO},
		{"{'equipment': {'tail': {}}}", TRUTH_NO},
		{"{'equipment': 1}", TRUTH_UNKNOWN},
		{"{'effects': {'speed': {'amplifier': 2, 'duration': 200, 'visible': true}}}",
		 TRUTH_YES},
		{"{'effects': {'speed': {'visible': false}}}", TRUTH_NO},
		{"{'effects': {'haste': {}}}", TRUTH_NO},
		{"{'effects': {'speed': {'ambient': true}}}", TRUTH_UNKNOWN},
		{"{'effects': {'speed': 1}}", TRUTH_UNKNOWN},
		{"{'effects': 1}", TRUTH_UNKNOWN},
		{"{'type_specific': {'type': 'player', 'gamemode': ['survival'], 'level': 4}}",
		 TRUTH_YES},
		{"{'player': {'gamemode': 'creative'}}", TRUTH_NO},
		{"{'player': {'advancements': {'t:a': false}}}", TRUTH_YES},
		{"{'player': {'advancements': {'t:a': true}}}", TRUTH_NO},
		{"{'player': {'advancements': {'t:absent': true}}}", TRUTH_UNKNOWN},
		{"{'player': {'advancements': 1}}", TRUTH_UNKNOWN},
		{"{'type_specific': {'type': 'slime'}}", TRUTH_UNKNOWN},
		{0},
	};
	static const struct example of_type_alone[] = {
		{"{'type': 'pig'}", TRUTH_YES},
		{"{'type': 'pig', 'team': 'red'}", TRUTH_UNKNOWN},
		{0},
	};
	g_autoptr(sandbox_t) box = sandbox_with_pack();

	succeeds(box, "team add red");
	succeeds(box, "team join red Steve");
	succeeds(box, "tag Steve add a");
	succeeds(box, "summon pig");
	succeeds(box, "ride Steve mount @e[type=pig,limit=1]");
	succeeds(box, "item replace entity Steve armor.head with apple");
	succeeds(box, "effect give Steve speed 10 2");
	succeeds(box, "xp set Steve 4 levels");
	check(box, predicate_entity, steve(box), of_steve);
	check(box, predicate_entity, (struct predicate_input){.type = id_of("pig")}, of_type_alone);
	check(box, predicate_entity, (struct predicate_input){0},
	      (struct example[]){{"{}", TRUTH_NO}, {0}});
}

#define HOLDS "{'condition': 'entity_scores', 'entity': 'this', 'scores': {'n': {'min': 5}}}"
#define FAILS "{'condition': 'entity_properties', 'entity': 'this', 'predicate': {'type': 'pig'}}"
#define UNDECIDED "{'condition': 'damage_source_properties'}"

Test(predicate, conditions_combine_in_three_values)
{
	static const struct example examples[] = {
		{"[" HOLDS "," HOLDS "]", TRUTH_YES},
		{"[" HOLDS "," UNDECIDED "]", TRUTH_UNKNOWN},
		{"{'condition': 'all_of', 'terms': [" UNDECIDED "," FAILS "]}", TRUTH_NO},
		{"{'condition': 'any_of', 'terms': [" UNDECIDED "," HOLDS "]}", TRUTH_YES},
		{"{'condition': 'any_of', 'terms': [" UNDECIDED "," FAILS "]}", TRUTH_UNKNOWN},
		{"{'condition': 'any_of', 'terms': []}", TRUTH_NO},
		{"{'condition': 'any_of', 'terms': 1}", TRUTH_UNKNOWN},
		{"{'condition': 'inverted', 'term': " HOLDS "}", TRUTH_NO},
		{"{'condition': 'inverted', 'term': " FAILS "}", TRUTH_YES},
		{"{'condition': 'inverted', 'term': " UNDECIDED "}", TRUTH_UNKNOWN},
		{"{'condition': 'entity_scores', 'entity': 'this', 'scores': {'n': 6}}", TRUTH_NO},
		{"{'condition': 'entity_scores', 'entity': 'this', 'scores': {'absent': 0}}",
		 TRUTH_NO},
		{"{'condition': 'entity_scores', 'entity': 'this', 'scores': 1}", TRUTH_UNKNOWN},
		{"{'condition': 'entity_scores', 'entity': 'attacker', 'scores': {}}", TRUTH_NO},
		{"{'condition': 'location_check', 'offsetY': 1, 'predicate': {}}", TRUTH_YES},
		{0},
	};
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "scoreboard objectives add n dummy");
	succeeds(box, "scoreboard players set Steve n 7");
	check(box, predicate_entity, steve(box), examples);
}
