#include "sandbox/advancement/advancement.h"

#include "sandbox/command/tick.h"
#include "sandbox/world/slots.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(advancement);

/* The JSON is written with apostrophes for quotes. */
static void define(const char *name, const char *json)
{
	g_autofree char *path = g_strdup_printf("pack/data/t/advancement/%s.json", name);
	g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');

	scratch_write("pack/pack.mcmeta", "{\"pack\": {\"pack_format\": 107}}");
	scratch_write(path, text);
}

static void define_trigger(const char *name, const char *trigger, const char *conditions)
{
	g_autofree char *json = g_strdup_printf(
		"{'criteria': {'c': {'trigger': '%s', 'conditions': {%s}}}}", trigger, conditions);

	define(name, json);
}

static struct entity *steve(const struct sandbox *sandbox)
{
	return entity_find_player(sandbox->world, "Steve");
}

static bool is_done(struct sandbox *sandbox, const char *id)
{
	bool done;

	cr_assert(advancement_progress(sandbox, steve(sandbox), id_of(id), NULL, &done));
	return done;
}

static void happens(struct sandbox *sandbox, struct player_event event)
{
	g_autoptr(GError) error = NULL;

	cr_assert(event_raise(sandbox, steve(sandbox), &event, &error), "%s", error->message);
}

#define NEVER "{'trigger': 'impossible'}"

Test(advancement, grant_and_revoke_follow_the_tree)
{
	g_autoptr(sandbox_t) sandbox = NULL;

	define("root", "{'criteria': {'a': " NEVER "}}");
	define("mid", "{'parent': 't:root', 'criteria': {'a': " NEVER "}}");
	define("leaf", "{'parent': 't:mid', 'criteria': {'a': " NEVER "}}");
	define("loop", "{'parent': 't:loop', 'criteria': {'a': " NEVER "}}");
	sandbox = test_sandbox();
	cr_assert_eq(succeeds(sandbox, "advancement grant Steve until t:mid"), 2);
	cr_assert_not(is_done(sandbox, "t:leaf"));
	cr_assert_eq(succeeds(sandbox, "advancement grant Steve everything"), 2);
	fails(sandbox, "advancement grant Steve only t:leaf");
	cr_assert_eq(succeeds(sandbox, "advancement revoke Steve from t:mid"), 2);
	cr_assert_eq(succeeds(sandbox, "advancement revoke Steve through t:mid"), 1);
	cr_assert_eq(succeeds(sandbox, "advancement revoke Steve through t:loop"), 1);
	fails(sandbox, "advancement revoke @a everything");
	refuses(sandbox, "advancement grant Steve only t:no", ERROR_NOT_FOUND, "t:no");
	refuses(sandbox, "advancement grant Steve only t:mid b", ERROR_NOT_FOUND, "'b'");
}

Test(advancement, rewards_come_once_the_requirements_are_met)
{
	g_autoptr(sandbox_t) sandbox = NULL;

	define("x", "{'criteria': {'a': " NEVER ", 'b': " NEVER ", 'c': " NEVER "},"
		    "'requirements': [['a', 'b'], ['c']],"
		    "'rewards': {'experience': 5, 'recipes': ['bread'], 'loot': ['t:box']}}");
	scratch_write(
		"pack/data/t/loot_table/box.json",
		"{\"pools\":[{\"rolls\":3,\"entries\":[{\"type\":\"item\",\"name\":\"egg\"}]}]}");
	sandbox = test_sandbox();
	succeeds(sandbox, "advancement grant Steve only t:x a");
	cr_assert_not(is_done(sandbox, "t:x"));
	succeeds(sandbox, "advancement grant Steve only t:x c");
	succeeds(sandbox, "advancement grant Steve only t:x b");
	cr_assert_eq(steve(sandbox)->player->xp, 5);
	cr_assert(g_hash_table_contains(steve(sandbox)->player->recipes, id_of("bread")));
	cr_assert_eq(succeeds(sandbox, "clear Steve egg"), 3);
}

Test(advancement, a_reward_may_revoke_itself)
{
	g_autoptr(sandbox_t) sandbox = NULL;

	define("x", "{'criteria': {'a': {'trigger': 'tick'}}, 'rewards': {'function': 't:f', "
		    "'experience': 1}}");
	define("y", "{'criteria': {'a': " NEVER "}, 'rewards': {'function': 't:g'}}");
	scratch_write("pack/data/t/function/f.mcfunction", "advancement revoke @s only t:x");
	scratch_write("pack/data/t/function/g.mcfunction",
		      "advancement revoke @s only t:y\nadvancement grant @s only t:y");
	sandbox = test_sandbox();
	cr_assert(tick_run(sandbox, 4, NULL));
	cr_assert_eq(steve(sandbox)->player->xp, 4);
	succeeds(sandbox, "gamerule max_command_sequence_length 1000000");
	refuses(sandbox, "advancement grant Steve only t:y", ERROR_LIMIT, "depth");
}

Test(advancement, item_events)
{
	g_autoptr(nbt_t) apples = stack_new(id_of("apple"), 2, NULL);
	g_autoptr(nbt_t) bread = stack_new(id_of("bread"), 1, NULL);
	g_autoptr(sandbox_t) sandbox = NULL;

	define_trigger("four", "inventory_changed",
		       "'items': [{'items': 'apple', 'count': {'min': 4}}]");
	define_trigger("marked", "inventory_changed",
		       "'items': [{'predicates': {'custom_data': '{a:1b}'}}]");
	define_trigger("ate", "consume_item", "'item': {'items': '#t:fruit'}");
	scratch_write("pack/data/t/tags/item/fruit.json", "{\"values\": [\"apple\"]}");
	sandbox = test_sandbox();
	steve(sandbox)->player->food = 2;
	happens(sandbox, (struct player_event){.type = "item_picked_up", .stack = apples});
	happens(sandbox, (struct player_event){.type = "item_consumed", .stack = bread});
	cr_assert(!is_done(sandbox, "t:four") && !is_done(sandbox, "t:ate"));
	happens(sandbox, (struct player_event){.type = "inventory_changed", .stack = apples});
	happens(sandbox, (struct player_event){.type = "item-consumed", .stack = apples});
	cr_assert(is_done(sandbox, "t:four") && is_done(sandbox, "t:ate"));
	cr_assert_eq(stack_count(steve(sandbox)->player->inventory[0]), 3);
	cr_assert_eq(steve(sandbox)->player->food, 11);
	cr_assert_not(is_done(sandbox, "t:marked"));
	succeeds(sandbox, "give Steve stick[custom_data={a:1b,b:2}]");
	cr_assert(is_done(sandbox, "t:marked"));
}

Test(advancement, place_and_entity_events)
{
	g_autoptr(sandbox_t) sandbox = NULL;
	struct player_event block = {
		.type = "placed_block", .block = id_of("dirt"), .has_pos = true};

	define_trigger("went", "changed_dimension", "'from': 'overworld', 'to': 'the_end'");
	define_trigger("built", "placed_block",
		       "'location': [{'condition': 'location_check', 'predicate': {'block': "
		       "{'blocks': ['stone']}}}]");
	define_trigger("hurt", "entity_hurt_player", "'damage': {'taken': {'min': 4}}");
	define_trigger("slew", "player_killed_entity",
		       "'entity': {'type': 'pig', 'nbt': '{Tags:[a]}'}");
	sandbox = test_sandbox();
	succeeds(sandbox, "summon pig 0 0 0 {Tags:[a]}");
	happens(sandbox, block);
	happens(sandbox, (struct player_event){.type = "killed_entity", .entity = id_of("cow")});
	happens(sandbox, (struct player_event){.type = "damage", .has_amount = true, .amount = 1});
	cr_assert(!is_done(sandbox, "t:built") && !is_done(sandbox, "t:hurt") &&
		  !is_done(sandbox, "t:slew"));
	block.block = id_of("stone");
	happens(sandbox, block);
	succeeds(sandbox, "execute if block 0 0 0 stone");
	happens(sandbox, (struct player_event){.type = "block_broken", .has_pos = true});
	succeeds(sandbox, "execute if block 0 0 0 air");
	happens(sandbox, (struct player_event){.type = "killed_entity", .target = "@e[type=pig]"});
	happens(sandbox, (struct player_event){.type = "damage", .has_amount = true, .amount = 4});
	happens(sandbox,
		(struct player_event){.type = "changed_dimension", .to = id_of("the_end")});
	happens(sandbox, (struct player_event){.type = "key_released", .key = "key.jump"});
	cr_assert(is_done(sandbox, "t:built") && is_done(sandbox, "t:hurt"));
	cr_assert(is_done(sandbox, "t:slew") && is_done(sandbox, "t:went"));
	cr_assert_eq(steve(sandbox)->dimension, id_of("the_end"));
	cr_assert_str_eq(steve(sandbox)->player->input_action, "release");
	assert_data(sandbox, "entity Steve Health", "15f");
}

Test(advancement, an_unknown_condition_never_matches)
{
	g_autoptr(sandbox_t) sandbox = NULL;
	g_autoptr(GError) error = NULL;

	define_trigger("x", "tick",
		       "'player': [{'condition': 'inverted', 'term': {'condition': 't:own'}}]");
	sandbox = test_sandbox();
	cr_assert(tick_run(sandbox, 3, NULL));
	cr_assert_not(is_done(sandbox, "t:x"));
	cr_assert_eq(sandbox->world->outputs->len, 1);
	sandbox->unsupported = UNSUPPORTED_ERROR;
	cr_assert_not(tick_run(sandbox, 1, &error));
	assert_contains(error->message, "t:x (t:own)");
}

Test(advancement, commands_fire_triggers)
{
	static const struct {
		const char *trigger, *conditions, *miss, *hit;
	} cases[] = {
		{"effects_changed", "'effects': {'minecraft:speed': {}}", "effect give Steve haste",
		 "effect give Steve speed"},
		{"player_hurt_entity", "'entity': {'type': 'pig'}", "damage @n[type=pig] 1",
		 "damage @n[type=pig] 2 generic by Steve"},
		{"player_killed_entity", "'entity': {'type': 'pig'}",
		 "damage @n[type=pig] 3 generic by Steve",
		 "damage @n[type=pig] 99 generic by Steve"},
		{"changed_dimension", "'from': 'overworld'", "tp Steve 1 2 3",
		 "execute in the_end run tp Steve 0 0 0"},
		{"entity_hurt_player", "'damage': {'dealt': {'min': 5}}", "damage Steve 1",
		 "kill Steve"},
	};
	g_autoptr(sandbox_t) sandbox = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		define_trigger(cases[i].trigger, cases[i].trigger, cases[i].conditions);
	sandbox = test_sandbox();
	succeeds(sandbox, "summon pig");
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *id = g_strconcat("t:", cases[i].trigger, NULL);

		succeeds(sandbox, cases[i].miss);
		cr_assert_not(is_done(sandbox, id), "%s", id);
		succeeds(sandbox, cases[i].hit);
		cr_assert(is_done(sandbox, id), "%s", id);
	}
}
