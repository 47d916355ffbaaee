/* Selections in `diff`, and `find --out` and `show`. */
#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(select_cli);

static void write_farm(const char *dir, double cow_x)
{
	const struct test_entity farm[] = {
		{1, "minecraft:cow", .pos = {cow_x}},
		{2,
		 "minecraft:cat",
		 {50},
		 .tags = "CustomName:\"Tom\",Items:[{id:\"elytra\"}],Health:9.5f"},
		{3, "minecraft:boat", .pos = {60}},
		{4, "minecraft:pig", .pos = {60, 1}, .vehicle = 3},
	};

	forks_write(dir, farm, G_N_ELEMENTS(farm));
}

static void expect(int status, const char *arguments, const char *part)
{
	g_autoptr(run_t) run = program_run(status, "%s", arguments);
	g_autofree char *both = g_strconcat(run->out, run->err, NULL);

	assert_contains(both, part);
}

Test(select_cli, a_diff_says_that_it_is_of_a_selection)
{
	write_farm("a", 1);
	write_farm("b", 30);
	expect(0, "diff a b --select @e[type=cat]",
	       "IDENTICAL (selection @e[type=cat] only, 1 entity)");
	expect(2, "diff a a --select @e[type=bat]", "matches nothing");
	expect(2, "diff a a --select @e[typo=bat]", "--select: ");
}

Test(select_cli, one_that_left_the_selection_has_moved_and_is_not_gone)
{
	write_farm("a", 1);
	write_farm("b", 30);
	expect(1, "diff a b --select @e[distance=..5] --json", "\"onlyInA\":[]");
	expect(1, "diff b a --select @e[distance=..5] --json", "\"onlyInB\":[]");
}

Test(select_cli, a_saved_rider_keeps_its_vehicle)
{
	g_autoptr(fork_t) saved = NULL;
	uint32_t vehicle;

	write_farm("a", 1);
	expect(0, "find a @e[type=pig] --out s", "saved 2 entities");
	saved = forks_load("s");
	cr_assert(saved->count == 2 && !saved->issue_count);
	cr_assert(fork_vehicle(saved, 1, &vehicle) && vehicle == 0);
	expect(0, "diff a s --select @e[x=60,distance=..5]", "2 entities");
}

Test(select_cli, saving_spares_forks_and_hides_no_issue)
{
	write_farm("a", 1);
	expect(2, "find a cow --out a", "already holds a fork");
	expect(2, "find a cow --out a/s", "fork");
	expect(1, "find a bat --out s", "not written");
	forks_edit("a/meta.json", "\"entities\":4", "\"entities\":5");
	expect(2, "find a cow --out s", "has issues");
	cr_assert(!g_file_test("s", G_FILE_TEST_EXISTS) && !g_file_test("a/s", G_FILE_TEST_EXISTS));
}

Test(select_cli, find_gives_the_name_and_what_matched)
{
	write_farm("a", 1);
	expect(0, "find a elytra", "Tom  (Items[0].id: \"elytra\")");
	expect(0, "find a @e[nbt={Health:9.5f}] --json", "\"matched\":\"Health: 9.5f\"");
}

Test(select_cli, show_prints_a_tree_or_json)
{
	write_farm("a", 1);
	expect(0, "show a 00000002", "\n  Health: 9.5f\n");
	expect(0, "show a '#3'", "rides: 00000003-");
	expect(0, "show a @e[type=cat] --json", "\"Health\":9.5");
	expect(0, "show a", "#2 boat");
	expect(1, "show a '#4' --json", "[]");
	forks_edit("a/entities.jsonl", "9.5f", "[[[[");
	expect(0, "show a '#1'", "line 2: malformed nbt");
}
