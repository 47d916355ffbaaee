#include "sandbox/command/function.h"

#include "tests/support/sandbox.h"

SCRATCH_SUITE(function);

static void define(const char *name, const char *text)
{
	g_autofree char *path = g_strdup_printf("pack/data/t/function/%s.mcfunction", name);

	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"min_format\":107,\"max_format\":108}}");
	scratch_write(path, text);
}

Test(function, returns)
{
	g_autoptr(sandbox_t) box = NULL;

	define("negative", "return -3\nreturn 4");
	define("silent", "data get storage nothing here\ndata merge storage s {went_on:1}");
	define("forked", "return run execute as @e run tag @s add first");
	define("cut", "return run execute if entity @e[type=cow] run return 5\nreturn 6");
	box = test_sandbox();
	cr_assert_eq(succeeds(box, "function t:negative"), -3);
	fails(box, "execute store result storage s went_on int 1 run function t:silent");
	assert_data(box, "storage s", "{went_on:1}");
	succeeds(box, "execute if function t:negative unless function t:silent run return 1");
	succeeds(box, "summon pig");
	succeeds(box, "function t:forked");
	cr_assert_eq(succeeds(box, "execute if entity @e[tag=first]"), 1);
	fails(box, "function t:cut");
}

Test(function, macros_take_values_as_the_game_spells_them)
{
	g_autoptr(sandbox_t) box = NULL;

	define("m", "data merge storage s {ran:1}\n$data merge storage s {text:'$(a) $(b) $(c) "
		    "$(d)'}\nreturn 1");
	box = test_sandbox();
	refuses(box, "function t:m {a:1}", ERROR_COMMAND,
		"m.mcfunction: line 2: the macro argument 'b'");
	fails(box, "data get storage s ran");
	succeeds(box, "function t:m {a:3b,b:2.0d,c:\"x y\",d:[1s]}");
	assert_data(box, "storage s text", "'3 2 x y [1s]'");
}

Test(function, an_error_names_the_innermost_file_and_line)
{
	g_autoptr(sandbox_t) box = NULL;

	define("outer", "function t:inner");
	define("inner", "\xef\xbb\xbf# note\r\n\r\nsummon pig 0 0 0 {a:1}\r\n");
	box = test_sandbox();
	refuses(box, "function t:outer", ERROR_INPUT, "inner.mcfunction: line 3: unknown field");
	cr_assert_str_eq(box->failed_command, "summon pig 0 0 0 {a:1}");
}

Test(function, deep_recursion_works_and_runaways_hit_a_limit)
{
	g_autoptr(sandbox_t) box = NULL;

	define("count", "scoreboard players add n v 1\nexecute if score n v matches ..4999 run "
			"return run function t:count\nreturn run scoreboard players get n v");
	define("forever", "function t:forever");
	define("twice", "scoreboard players add d v 1\nexecute if score d v matches ..40 run "
			"function t:twice\n"
			"execute if score d v matches ..40 run function t:twice\nscoreboard "
			"players remove d v 1");
	box = test_sandbox();
	succeeds(box, "scoreboard objectives add v dummy");
	cr_assert_eq(succeeds(box, "function t:count"), 5000);
	fails(box, "function t:forever");
	fails(box, "function t:twice");
	cr_assert_eq(box->warnings->len, 2);
	assert_contains(box->warnings->pdata[0], "forever.mcfunction: line 1: stopped after 65536");
	succeeds(box, "gamerule max_command_sequence_length 100000");
	refuses(box, "function t:forever", ERROR_LIMIT, "depth of more than 65536");
}

Test(function, the_game_rule_sets_the_command_limit)
{
	g_autoptr(sandbox_t) box = NULL;

	define("count", "scoreboard players add n v 1\nfunction t:count");
	box = test_sandbox();
	succeeds(box, "scoreboard objectives add v dummy");
	succeeds(box, "gamerule maxCommandChainLength 10");
	fails(box, "function t:count");
	cr_assert_eq(succeeds(box, "scoreboard players get n v"), 5);
}

Test(function, a_command_fails_alone)
{
	g_autoptr(sandbox_t) box = NULL;

	define("macro", "data merge storage s {ran:1}\n$say$(a)");
	define("f", "scoreboard objectives remove gone\n"
		    "execute unless score a gone matches 1 run data merge storage s {ran:1}\n"
		    "execute store success storage s missing int 1 run function t:gone\n"
		    "function t:macro\nfunction t:macro {a:1}\nreturn 7");
	define("player", "data merge entity @p {Air:1s}");
	box = test_sandbox();
	cr_assert_eq(succeeds(box, "function t:f"), 7);
	assert_data(box, "storage s", "{missing:0}");
	cr_assert(g_hash_table_contains(box->missing, "unknown function t:gone"));
	refuses(box, "function t:gone", ERROR_NOT_FOUND, "unknown function");
	refuses(box, "function t:macro {a:1}", ERROR_INPUT, "line 2: unknown command 'say1'");
	refuses(box, "function t:player", ERROR_COMMAND, "read-only");
}

Test(function, every_bad_line_is_reported_and_drops_its_function)
{
	g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(sandbox_t) box = NULL;

	define("bad", "return 1\nsey hi\ntime sett 1\n$say $(a");
	define("good", "function t:bad\nreturn 2");
	box = test_sandbox();
	cr_assert(function_parse_all(box, problems, NULL));
	cr_assert_eq(problems->len, 3);
	assert_contains(problems->pdata[0], "bad.mcfunction: line 2: unknown command 'sey'");
	assert_contains(problems->pdata[1], "line 3: at column 6");
	assert_contains(problems->pdata[2], "line 4: at column 6");
	cr_assert_eq(succeeds(box, "function t:good"), 2);
	refuses(box, "function t:bad", ERROR_NOT_FOUND, "t:bad did not load");
}

Test(function, a_lenient_world_drops_unknown_fields)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	box->world->policy.lenient = true;
	succeeds(box, "summon marker");
	succeeds(box, "data merge entity @n[type=marker] {Air:1s,note:1}");
	assert_data(box, "entity @n[type=marker] Air", "1s");
	fails(box, "data get entity @n[type=marker] note");
	succeeds(box, "setblock 0 0 0 chest{note:1}");
	fails(box, "data get block 0 0 0 note");
}

Test(function, an_id_may_have_an_empty_path)
{
	g_autoptr(sandbox_t) box = NULL;

	define("", "data modify storage t: a set value 1\nreturn 1");
	box = test_sandbox();
	succeeds(box, "function t:");
	assert_data(box, "storage t: a", "1");
}

Test(function, a_cancelled_task_stops_the_next_command)
{
	struct task task = {.cancelled = true};
	g_autoptr(sandbox_t) box = test_sandbox();

	box->task = &task;
	refuses(box, "seed", ERROR_CANCELLED, "interrupted");
	refuses(box, "execute as @e[type=cow] run seed", ERROR_CANCELLED, "interrupted");
}

Test(function, store_targets_count_as_forks)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "scoreboard objectives add v dummy");
	for (int i = 0; i < 11; i++)
		succeeds(box, "execute as @e run summon pig");
	refuses(box, "execute as @e store result score @e v run seed", ERROR_LIMIT, "forks");
	succeeds(box, "execute store result score @e v run seed");
}
