#include "restore/plan.h"

#include "tests/support/forks.h"

SCRATCH_SUITE(plan);

static struct plan *plan_of(size_t from, size_t limit)
{
	g_autoptr(fork_ptr) fork = forks_load("a");
	struct plan *plan = plan_new(fork, from, limit, NULL, NULL);

	cr_assert(plan);
	return plan;
}

static struct plan *plan_with_tags(const char *tags)
{
	struct test_entity pig = {.number = 1, .type = "pig", .pos = {1e-5, 64, -3}, .tags = tags};

	forks_write("a", &pig, 1);
	return plan_of(0, 0);
}

static void assert_one_line(const GPtrArray *lines, const char *where, const char *what)
{
	cr_assert_eq(lines->len, 1, "%u lines, wanting \"%s\"", lines->len, what);
	assert_contains((char *)lines->pdata[0], where);
	assert_contains((char *)lines->pdata[0], what);
}

Test(plan, the_window_stays_inside_the_fork)
{
	static const size_t cases[][4] = {
		{0, 0, 0, 5}, {1, 2, 1, 3}, {3, 9, 3, 5}, {99, 1, 5, 5}, {2, SIZE_MAX, 2, 5}};

	forks_write_herd("a", 5);
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(plan_ptr) plan = plan_of(cases[i][0], cases[i][1]);

		cr_assert_eq(plan->from, cases[i][2]);
		cr_assert_eq(plan->to, cases[i][3]);
		cr_assert_eq(plan->commands, plan->to - plan->from);
	}
}

Test(plan, warns_of_nbt_that_no_command_can_carry)
{
	g_autoptr(plan_ptr) infinite = plan_with_tags("Motion:[0d,-Infinityd,0d]");
	g_autoptr(plan_ptr) malformed = plan_with_tags("Fire:NaNf,Air:");
	g_autoptr(plan_ptr) keyless = plan_with_tags("data:{\"\":1}");
	g_autoptr(plan_ptr) named = plan_with_tags("CustomName:\"NaNd\"");

	assert_one_line(infinite->warnings, "index 0", "Motion[1]");
	assert_one_line(keyless->warnings, "index 0", "empty key");
	assert_one_line(malformed->warnings, "line 1", "column");
	cr_assert(!named->warnings->len && !infinite->refusals->len && !malformed->refusals->len);
}

Test(plan, a_command_is_one_line)
{
	g_autoptr(plan_ptr) plan = plan_with_tags("\nA:\"x\n\\\"}\x1b\xc2\x85\",\tB:'\"\r'");
	g_autoptr(GString) command = g_string_new(NULL);

	cr_assert_eq(plan->refusals->len, 0);
	cr_assert(plan_command(plan->fork, 0, SUMMON_FUNCTION, command, NULL));
	assert_contains(command->str,
			"execute in minecraft:overworld run summon pig 0.00001 64.0 -3.0 {");
	assert_contains(command->str, ", A:\"x\\n\\\"}\\x1b\\u0085\", B:'\"\\r'}");
}

Test(plan, nbt_must_be_one_compound)
{
	static const char *const tags[] = {"A:1}\nsay hi {", "A:\"open", "A:[1", "A:\"\\\n\""};

	for (size_t i = 0; i < G_N_ELEMENTS(tags); i++) {
		g_autoptr(plan_ptr) plan = plan_with_tags(tags[i]);

		assert_one_line(plan->refusals, "index 0 (line 1", "its nbt");
	}
}

Test(plan, the_dimension_must_be_an_id)
{
	g_autoptr(plan_ptr) plan = NULL;

	forks_write_herd("a", 1);
	forks_edit("a/meta.json", "minecraft:overworld", "overworld run say hi");
	plan = plan_of(0, 0);
	assert_one_line(plan->refusals, "meta.json", "not a resource id");
}

Test(plan, positions_must_be_in_the_games_range)
{
	g_autofree struct test_entity *herd = herd_new(2);
	g_autoptr(plan_ptr) plan = NULL;

	herd[0].pos[0] = -30000000;
	herd[1].pos[2] = 30000000;
	forks_write("a", herd, 2);
	plan = plan_of(0, 0);
	assert_one_line(plan->refusals, "index 1", "range");
}

Test(plan, riders_that_cannot_keep_their_place_are_named)
{
	g_autofree struct test_entity *herd = herd_new(6);
	g_autoptr(plan_ptr) whole = NULL, tail = NULL;

	herd[1].vehicle = herd[3].vehicle = 1;
	herd[2].vehicle = herd[5].vehicle = 2;
	forks_write("a", herd, 6);
	whole = plan_of(0, 0);
	cr_assert_eq(whole->commands, 2);
	assert_one_line(whole->warnings, "index 5", "does not directly follow");
	tail = plan_of(3, 2);
	assert_one_line(tail->warnings, "index 3", "before the window");
}
