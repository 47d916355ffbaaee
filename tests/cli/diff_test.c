#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(diff);

/* In B, entity 4 is gone, 2 and 3 have swapped, and both of those have moved. */
static void write_two_runs(void)
{
	g_autofree struct test_entity *herd = herd_new(4);

	forks_write("a", herd, 4);
	herd[1].pos[0] += 0.5;
	herd[2].pos[1] -= 2;
	herd_swap(herd, 1, 2);
	forks_write("b", herd, 3);
}

Test(diff, identical_runs)
{
	g_autoptr(run_t) run = NULL;

	forks_write_herd("a", 1);
	forks_write_herd("b", 1);
	forks_edit("b/entities.jsonl", "\"vel\"", "\"speed\"");
	run = program_run(0, "diff a b");
	assert_contains(run->out, "order: identical, 1 vs 1 entities\norderHash: MATCH\n");
	assert_contains(run->out, "position: no difference in 1 entity\n"
				  "velocity: nothing to compare\n"
				  "nbt: no difference in 1 entity\n\n"
				  "result: IDENTICAL\n");
}

Test(diff, different_runs)
{
	g_autoptr(run_t) run = NULL;

	write_two_runs();
	run = program_run(1, "diff a b --top 1");
	assert_contains(run->out, "order: common prefix 1 of 4\norderHash: MISMATCH\n");
	assert_contains(run->out, "  total          4  3     -1\n");
	assert_contains(run->out, "reordered: 1 entity\n");
	assert_contains(run->out, "only in A: 1 entity\n");
	assert_contains(run->out, "000000000003  minecraft:pig      2   0  -2   0\n  and 1 more\n");
	assert_contains(run->out, "result: DIFFERENT\n");
}

Test(diff, as_json)
{
	g_autoptr(run_t) run = NULL;

	write_two_runs();
	run = program_run(1, "diff a b --json");
	assert_contains(run->out, "{\"identical\":false,");
	assert_contains(run->out, "\"firstDivergentIndex\":1,"
				  "\"counts\":{\"minecraft:pig\":{\"a\":4,\"b\":3}},"
				  "\"onlyInA\":[\"00000004-0000-4000-8000-000000000004\"],"
				  "\"onlyInB\":[],");
	assert_contains(run->out, "\"position\":{\"compared\":3,\"changed\":2,");
	assert_contains(run->out, "\"delta\":0.5,\"a\":[2.5,64.0,-20.5],\"b\":[3.0,64.0,-20.5]");
}

Test(diff, an_invalid_fork_is_not_identical_to_itself)
{
	g_autoptr(run_t) run = NULL;

	forks_write_herd("a", 1);
	forks_edit("a/meta.json", "\"protocol\":1", "\"protocol\":2");
	run = program_run(1, "diff a a");
	assert_contains(run->out, "B validation: 1 error(s)\n  [meta_protocol]");
	assert_contains(run->out, "result: INVALID\n");
}

static void write_tags(const char *a, const char *b)
{
	forks_write("a", &(struct test_entity){1, "pig", .tags = a}, 1);
	forks_write("b", &(struct test_entity){1, "pig", .tags = b}, 1);
}

static void assert_diff(int status, const char *arguments, const char *wanted)
{
	g_autoptr(run_t) run = program_run(status, "diff a b %s", arguments);
	const char *text = status == 2 ? run->err : run->out;

	assert_contains(text, wanted);
}

Test(diff, spelling_is_no_difference)
{
	write_tags("A:1b,B:'x'", "\"B\":x, A:true");
	assert_diff(0, "--json", "\"nbtPaths\":[],\"findings\":[],\"nbt\":[],\"items\":{},");
}

Test(diff, changed_nbt)
{
	write_tags("A:1,Items:[{count:5}]", "Items:[{count:64}]");
	assert_diff(1, "", "    A: 1 -> (absent)\n    Items[0].count: 5 -> 64\n");
	assert_diff(1, "--json", "\"path\":\"A\",\"a\":\"1\",\"b\":null},{\"uuid\":");
	assert_diff(0, "--ignore A --ignore Items",
		    "ignored: A\nignored: Items\nresult: IDENTICAL");
	assert_diff(0, "--no-nbt", "nbt: not compared");
}

Test(diff, a_long_value_is_shown_where_it_differs)
{
	g_autofree char *filler = g_strnfill(300, 'x');
	g_autofree char *a = g_strconcat("A:", filler, "one", NULL);
	g_autofree char *b = g_strconcat("A:", filler, "two", NULL);

	write_tags(a, b);
	assert_diff(1, "", "xone\" -> ...x");
	assert_diff(1, "--top 0", filler);
}

Test(diff, malformed_nbt)
{
	write_tags("A:1", "A:");
	assert_diff(1, "", "compared as text\n  B line 1: ");
	assert_diff(1, "--json", "\"malformedNbt\":[{\"side\":\"b\",");
}

Test(diff, bad_options)
{
	write_tags(NULL, NULL);
	assert_diff(2, "--ignore 'Items['", "--ignore takes an NBT path");
	assert_diff(2, "--match type", "uuid, nearest or index");
	assert_diff(2, "--tolerance nan", "--tolerance");
}
