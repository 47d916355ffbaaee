#include <criterion/criterion.h>

#include "sandbox/world/blocks.h"
#include "sandbox/world/output.h"
#include "tests/support/sandbox.h"

static void assert_reply(struct sandbox *sandbox, const char *command, const char *expected)
{
	g_autoptr(GPtrArray) replies = g_ptr_array_new_with_free_func(g_free);

	sandbox->feedback = replies;
	cr_assert(sandbox_command(sandbox, command, NULL, NULL), "%s", command);
	sandbox->feedback = NULL;
	cr_assert_gt(replies->len, 0, "%s", command);
	cr_assert_str_eq(replies->pdata[0], expected);
}

Test(globals, forceload_answers_as_the_game_does)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	assert_reply(s, "forceload add 3 -1",
		     "Marked chunk [0, -1] in minecraft:overworld to be force loaded");
	assert_reply(s, "forceload add 47 -1 0 -48",
		     "Marked 8 chunks in minecraft:overworld from [0, -3] to [2, -1] to be force "
		     "loaded");
	fails(s, "forceload add 0 -1");
	fails(s, "forceload add 0 0 4096 0");
	fails(s, "forceload add -2147483648 -2147483648 2147483647 2147483647");
	cr_assert_eq(succeeds(s, "execute in the_end run forceload add 0 0 255 255"), 256);
	succeeds(s, "forceload remove 0 -1");
	fails(s, "forceload query 0 -1");
	cr_assert_eq(succeeds(s, "forceload query"), 8);
	succeeds(s, "forceload remove all");
	cr_assert_eq(succeeds(s, "forceload query"), 0);
	cr_assert(chunk_is_forced(s->world, id_of("the_end"), 15, 15));
}

Test(globals, tick_steps_only_while_frozen)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	assert_reply(s, "execute if loaded 9999 0 0 run tick query",
		     "The game is running normally");
	fails(s, "tick step");
	assert_reply(s, "tick freeze", "The game is frozen");
	succeeds(s, "tick step");
	succeeds(s, "tick sprint 1s");
	fails(s, "tick sprint stop");
	cr_assert_eq(succeeds(s, "time query gametime"), 21);
	succeeds(s, "tick rate 40.5");
	cr_assert_eq(succeeds(s, "tick query"), 40);
	refuses(s, "tick sprint 5d", ERROR_LIMIT, "100000");
}

Test(globals, random_gives_the_known_values)
{
	g_autoptr(sandbox_t) s = test_sandbox();
	const struct output *roll;

	succeeds(s, "random reset t:dice 42");
	cr_assert_eq(succeeds(s, "random value 1..100 t:dice"), 34);
	cr_assert_eq(*(int64_t *)g_hash_table_lookup(s->world->random_sequences, "t:dice"),
		     7475729365300101066);
	cr_assert_eq(succeeds(s, "random roll 1..100 t:dice"), 16);
	roll = s->world->outputs->pdata[0];
	cr_assert_str_eq(roll->text, "Server rolled 16 (from 1 to 100)");
	fails(s, "random value 0..");

	/* A new sequence starts from the hash of its name: 97 for "a". */
	succeeds(s, "random reset b 97");
	cr_assert_eq(succeeds(s, "random value 0..1023 a"), succeeds(s, "random value 0..1023 b"));
	cr_assert_eq(succeeds(s, "random reset *"), 3);
}

Test(globals, game_rules_have_types_and_defaults)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	cr_assert_eq(succeeds(s, "gamerule max_entity_cramming"), 24);
	cr_assert_eq(succeeds(s, "gamerule keep_inventory true"), 1);
	cr_assert_eq(succeeds(s, "gamerule minecraft:keep_inventory"), 1);
	refuses(s, "gamerule keepInventory 1", ERROR_INPUT, "true or false");
	refuses(s, "gamerule random_tick_speed -1", ERROR_INPUT, "from 0");
	s->unsupported = UNSUPPORTED_ERROR;
	refuses(s, "gamerule keep_inventroy true", ERROR_UNSUPPORTED, "keep_inventroy");
}

Test(globals, clocks_weather_and_settings)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	cr_assert_eq(succeeds(s, "time set minecraft:day"), 1000);
	cr_assert_eq(succeeds(s, "time set midnight"), 18000);
	cr_assert_eq(succeeds(s, "time add 0.5d"), 30000);
	succeeds(s, "weather thunder 5s");
	cr_assert(s->world->weather == WEATHER_THUNDER && s->world->weather_duration == 100);
	fails(s, "difficulty normal");
	succeeds(s, "difficulty hard");
	cr_assert_eq(succeeds(s, "difficulty"), 3);
	succeeds(s, "defaultgamemode adventure");
	cr_assert_eq(s->world->default_game_mode, MODE_ADVENTURE);
	succeeds(s, "setworldspawn 1 2 3 90");
	cr_assert(s->world->spawn.pos[2] == 3 && s->world->spawn.angle == 90);
	succeeds(s, "setworldspawn 1 2 3 45 10");
	cr_assert_eq(s->world->spawn.angle, 45);
	succeeds(s, "worldborder set 100");
	cr_assert_eq(succeeds(s, "worldborder add -10 5s"), -10);
	cr_assert_eq(succeeds(s, "worldborder get"), 90);
	succeeds(s, "worldborder center 1.0 2.0");
	cr_assert_eq(s->world->border.center_z, 2);
	cr_assert_eq(succeeds(s, "worldborder warning distance 7"), 7);
	cr_assert_eq(succeeds(s, "worldborder damage buffer 2.5"), 2);
}
