#include "tests/support/sandbox.h"

SCRATCH_SUITE(execute);

Test(execute, syntax_errors_say_where_and_what)
{
	g_autoptr(sandbox_t) box = test_sandbox();
	g_autoptr(GString) deep = g_string_new(NULL);

	refuses(box, "sey hi", ERROR_INPUT, "unknown command 'sey'");
	refuses(box, "execute as @a run sey hi", ERROR_INPUT, "unknown command 'sey' at column 19");
	refuses(box, "data gte", ERROR_INPUT, "at column 6, 'gte': expected get, merge");
	refuses(box, "execute as @a", ERROR_INPUT, "incomplete command");
	refuses(box, "data get entity @e", ERROR_INPUT, "only one entity");
	refuses(box, "execute positioned ^ ~ ^ run return 1", ERROR_INPUT, "local coordinates");
	refuses(box, "return 2147483648", ERROR_INPUT, "32 bits");
	for (int i = 0; i < 5000; i++)
		g_string_append(deep, "execute run ");
	refuses(box, deep->str, ERROR_LIMIT, "512");
}

Test(execute, positions_and_rotations)
{
	/* In the game's table, the sine of 180 degrees is not quite 0. */
	const char *const cases[][2] = {
		{"positioned 1 2 3", "[1.5,2.0,3.5]"},
		{"positioned -1.25 2.5 3.75 align xz", "[-2.0,2.5,3.0]"},
		{"rotated 90 0 positioned ^1 ^2 ^3",
		 "[-3.0000000000000004,2.0,1.0000000000000004]"},
		{"facing 5.0 0 0.0 positioned ^ ^ ^2", "[2.0,0.0,0.0]"},
		{"positioned 16.0 1 8.0 in the_nether", "[2.0,1.0,1.0]"},
		{"as Steve anchored eyes positioned ^ ^ ^ align y", "[0.0,1.0,0.0]"},
	};
	g_autoptr(sandbox_t) box = test_sandbox();

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *command =
			g_strdup_printf("execute %s summon marker run tag @s add m", cases[i][0]);

		succeeds(box, command);
		assert_data(box, "entity @e[tag=m,limit=1] Pos", cases[i][1]);
		succeeds(box, "kill @e[tag=m]");
	}
}

Test(execute, every_source_passes_a_condition_before_any_runs)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon pig");
	succeeds(box, "summon pig");
	succeeds(box, "execute as @e[type=pig] unless entity @e[tag=done] run tag @s add done");
	cr_assert_eq(succeeds(box, "execute if entity @e[tag=done]"), 2);
}

Test(execute, stores_chain_and_a_false_condition_stores_nothing)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "data merge storage s {list:[1,2,3],kept:9}");
	succeeds(box, "execute store result storage s n double 0.5 as Steve store success storage "
		      "s ok byte 1 run data get storage s list");
	fails(box, "execute store result storage s kept int 1 if entity @e[type=pig] run return 1");
	fails(box, "execute store success storage s none int 1 if entity @e[type=pig]");
	assert_data(box, "storage s", "{list:[1,2,3],kept:9,n:1.5d,ok:1b,none:0}");
}

Test(execute, on_follows_rides)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon pig ~ ~ ~ {Passengers:[{id:\"cow\"},{id:\"sheep\"}]}");
	cr_assert_eq(
		succeeds(box, "execute as @n[type=cow] on vehicle on passengers run tag @s add r"),
		2);
	fails(box, "execute as Steve on vehicle run tag @s add r");
}

Test(execute, data_is_typed_and_floors)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "data merge storage s {x:-1.5f,text:\"héllo\",list:[1,3]}");
	cr_assert_eq(succeeds(box, "data get storage s x"), -2);
	cr_assert_eq(succeeds(box, "data get storage s text"), 5);
	succeeds(box, "data modify storage s list insert 1 value 2");
	succeeds(box, "data modify storage s list append from storage s list[]");
	succeeds(box, "data modify storage s text set string storage s text 1 -1");
	fails(box, "data modify storage s text set string storage s text 2 9");
	fails(box, "data modify storage s x set value -1.5f");
	fails(box, "data get storage s nothing");
	fails(box, "data get storage s list[]");
	succeeds(box, "data remove storage s x");
	assert_data(box, "storage s", "{text:\"éll\",list:[1,2,3,1,2,3]}");
	refuses(box, "data get block 0 0 0", ERROR_COMMAND, "not a block entity");
	refuses(box, "data merge entity Steve {}", ERROR_COMMAND, "read-only");
}

Test(execute, what_is_not_modelled_is_named)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "execute if stopwatch a:b 1 run place feature a:b");
	cr_assert(g_hash_table_contains(box->unmodelled, "place"));
	cr_assert(g_hash_table_contains(box->unmodelled, "execute if stopwatch"));
	succeeds(box, "scoreboard objectives add d armor");
	cr_assert(g_hash_table_contains(box->unmodelled, "updates of the criterion armor"));
	box->unsupported = UNSUPPORTED_ERROR;
	refuses(box, "place feature a", ERROR_UNSUPPORTED, "place");
}
