#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(inspect);

Test(inspect, a_valid_fork)
{
	g_autofree struct test_entity *herd = herd_new(11);
	g_autoptr(run_t) run = NULL;

	herd[0].type = "cow";
	forks_write("a", herd, 11);
	run = program_run(0, "inspect a");
	assert_contains(run->out, "snapshot: a\n");
	assert_contains(run->out, "entities: 11 records\n"
				  "  minecraft:pig  10\n"
				  "  cow             1\n");
	assert_contains(run->out, " (MATCH)\nvalidation: 0 error(s)\n\nresult: OK\n");
}

Test(inspect, issues_have_their_lines_and_text_stays_text)
{
	g_autoptr(run_t) run = NULL;

	forks_write_herd("a", 2);
	forks_edit("a/entities.jsonl", "minecraft:pig", "\\u001b[2J");
	run = program_run(1, "inspect a");
	assert_contains(run->out, "[bad_field] line 1: \"type\"");
	assert_contains(run->out, "result: INVALID\n");
	assert_lacks(run->out, "\x1b");
}

Test(inspect, json_stays_json)
{
	g_autoptr(run_t) run = NULL;

	forks_write_herd("a", 2);
	forks_edit("a/meta.json", "\"entities\":2", "\"entities\":3,\"x\":[NaN],\"y\":Infinity");
	run = program_run(1, "inspect --json a");
	assert_contains(run->out, "\"valid\":false");
	assert_contains(run->out, "\"x\":[null],\"y\":null");
	assert_contains(run->out, "\"types\":{\"minecraft:pig\":2}");
	assert_contains(run->out, "\"issues\":[{\"code\":\"entity_count\",\"line\":null,");
}

Test(inspect, an_unreadable_fork_has_no_result)
{
	g_autoptr(run_t) run = program_run(2, "inspect nowhere");

	cr_assert_str_empty(run->out);
	assert_contains(run->err, "nowhere");
}
