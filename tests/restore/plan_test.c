#include "restore/plan.h"

#include "restore/command.h"
#include "restore/raw_nbt.h"
#include "tests/support/forks.h"

SCRATCH_SUITE(plan);

static struct plan *plan_of(size_t from, size_t limit)
{
	g_autoptr(fork_t) fork = forks_load("a");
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
		g_autoptr(plan_t) plan = plan_of(cases[i][0], cases[i][1]);

		cr_assert_eq(plan->from, cases[i][2]);
		cr_assert_eq(plan->to, cases[i][3]);
		cr_assert_eq(plan->commands, plan->to - plan->from);
	}
}

Test(plan, warns_of_nbt_that_no_command_can_carry)
{
	g_autoptr(plan_t) infinite = plan_with_tags("Motion:[0d,-Infinityd,0d]");
	g_autoptr(plan_t) malformed = plan_with_tags("Fire:NaNf,Air:");
	g_autoptr(plan_t) keyless = plan_with_tags("data:{\"\":1}");
	g_autoptr(plan_t) named = plan_with_tags("CustomName:\"NaNd\"");

	assert_one_line(infinite->warnings, "index 0", "Motion[1]");
	assert_one_line(keyless->warnings, "index 0", "empty key");
	assert_one_line(malformed->warnings, "line 1", "column");
	cr_assert(!named->warnings->len && !infinite->refusals->len && !malformed->refusals->len);
}

Test(plan, a_command_is_one_line)
{
	g_autoptr(plan_t) plan = plan_with_tags("\nA:\"x\n\\\"}\x1b\xc2\x85\",\tB:'\"\r'");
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
		g_autoptr(plan_t) plan = plan_with_tags(tags[i]);

		assert_one_line(plan->refusals, "index 0 (line 1", "its nbt");
	}
}

Test(plan, the_dimension_must_be_an_id)
{
	g_autoptr(plan_t) plan = NULL;

	forks_write_herd("a", 1);
	forks_edit("a/meta.json", "minecraft:overworld", "overworld run say hi");
	plan = plan_of(0, 0);
	assert_one_line(plan->refusals, "meta.json", "not a resource id");
}

Test(plan, positions_must_be_in_the_games_range)
{
	g_autofree struct test_entity *herd = herd_new(2);
	g_autoptr(plan_t) plan = NULL;

	herd[0].pos[0] = -30000000;
	herd[1].pos[2] = 30000000;
	forks_write("a", herd, 2);
	plan = plan_of(0, 0);
	assert_one_line(plan->refusals, "index 1", "range");
}

/* "0 1 0>1" is two summons and a mount; a summon with passengers has a star. */
static void assert_commands(size_t from, size_t limit, const char *expected)
{
	g_autoptr(plan_t) plan = plan_of(from, limit);
	g_autoptr(GString) outline = g_string_new(NULL);

	for (size_t i = plan->from; i < plan->to; i++) {
		g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
		size_t count;
		const struct mount *mounts = plan_mounts_after(plan, i, &count);

		cr_assert(plan_list_commands(plan, i, SUMMON_DRY_RUN, lines, NULL));
		if (lines->len)
			g_string_append_printf(outline, " %zu%s", i,
					       strstr(lines->pdata[0], "Passengers") ? "*" : "");
		for (size_t m = 0; m < count; m++) {
			g_autofree char *ride = g_strdup_printf(
				"/ride %s mount %s", FORK_UUID(plan->fork, mounts[m].rider),
				FORK_UUID(plan->fork, mounts[m].vehicle));

			cr_assert_str_eq(lines->pdata[m + 1], ride);
			g_string_append_printf(outline, " %u>%u", mounts[m].rider,
					       mounts[m].vehicle);
		}
	}
	cr_assert_str_eq(outline->str + 1, expected);
}

Test(plan, only_a_stack_that_is_out_of_order_is_taken_apart)
{
	g_autofree struct test_entity *herd = herd_new(7);
	g_autoptr(plan_t) head = NULL, tail = NULL;

	herd[1].vehicle = 1;
	herd[2].vehicle = herd[6].vehicle = 5;
	herd[5].vehicle = 3;
	forks_write("a", herd, 7);
	assert_commands(0, 0, "0* 2 3 4 2>4 5 5>2 6 6>4");
	assert_commands(4, 1, "4 2>4");
	head = plan_of(0, 3);
	assert_one_line(head->warnings, "index 2", "the window that takes index 4");
	tail = plan_of(6, 0);
	assert_one_line(tail->warnings, "index 4", "before the window");
}

Test(plan, riders_mount_in_the_order_of_their_seats)
{
	g_autofree struct test_entity *herd = herd_new(3);

	herd[0].tags =
		"Passengers:[{UUID:[I;3,16384,-2147483648,3]},{UUID:[I;2,16384,-2147483648,2]}]";
	herd[1].vehicle = herd[2].vehicle = 1;
	forks_write("a", herd, 3);
	assert_commands(0, 0, "0 1 2 2>0 1>0");
}

Test(plan, a_late_rider_that_cannot_be_named_is_a_warning)
{
	g_autofree struct test_entity *herd = herd_new(2);
	g_autoptr(plan_t) plan = NULL;

	herd[0].vehicle = 2;
	forks_write("a", herd, 2);
	forks_edit("a/entities.jsonl", "UUID:", "Owner:");
	plan = plan_of(0, 0);
	assert_one_line(plan->warnings, "index 0", "no UUID tag");
	assert_commands(0, 0, "1*");
}

Test(plan, only_the_entitys_own_passengers_are_cut_out)
{
	static const char *const cases[][2] = {
		{"{Passengers:[{}]}", "{}"},
		{"{\"Passengers\":[{a:\"]\\\"}\"}],b:1}", "{b:1}"},
		{"{a:1, 'Passengers' : [{Passengers:[]}] }", "{a:1}"},
		{"{a:{Passengers:[]},b:',Passengers:[]',Passengers2:1}", NULL},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GString) text = g_string_new(cases[i][0]);
		const char *expected = cases[i][1] ?: cases[i][0];

		raw_nbt_remove(text, 0, "Passengers");
		cr_assert_str_eq(text->str, expected);
	}
}

Test(plan, warns_of_motion_that_the_game_drops)
{
	g_autoptr(plan_t) fast = plan_with_tags("\"Motion\":[0.0d,-10.5d,0.0d]");
	g_autoptr(plan_t) kept = plan_with_tags("data:{Motion:[99d]},Motion:[10.0d,-10.0d,9d]");

	assert_one_line(fast->warnings, "index 0", "Motion has a component above 10");
	cr_assert_eq(kept->warnings->len, 0);
}
