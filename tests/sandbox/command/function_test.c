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
	define("inner", "\xef\xbb\xbf# note\r\n\r\nsey hi\r\n");
	box = test_sandbox();
	refuses(box, "function t:outer", ERROR_INPUT, "inner.mcfunction: line 3: unknown command");
	cr_assert_str_eq(box->failed_command, "sey hi");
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
	refuses(box, "function t:forever", ERROR_LIMIT, "65536");
	refuses(box, "function t:twice", ERROR_LIMIT, "1000000");
}
