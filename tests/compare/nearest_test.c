#include <math.h>

#include "compare/partners.h"
#include "nbt/snbt.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(nearest);

#define FRESH 100000 /* what B adds to the number of each entity */

static struct comparison *compare(const char *dir_a, const char *dir_b, GHashTable *earlier)
{
	g_autoptr(fork_t) a = forks_load(dir_a), b = forks_load(dir_b);
	struct compare_options options = {.match_nearest = true, .earlier = earlier};
	struct comparison *comparison = compare_forks(a, b, &options, NULL, NULL);

	cr_assert(comparison);
	return comparison;
}

static struct test_entity *scatter(GRand *random, size_t count, unsigned first)
{
	struct test_entity *herd = herd_new(count);

	for (size_t i = 0; i < count; i++) {
		herd[i].number = first + i;
		herd[i].type = g_rand_boolean(random) ? "minecraft:cow" : "minecraft:pig";
		for (int axis = 0; axis < 3; axis++)
			herd[i].pos[axis] = g_rand_double_range(random, -40, 40);
		if (i && g_rand_int_range(random, 0, 4) == 0)
			memcpy(herd[i].pos, herd[i - 1].pos, sizeof(herd[i].pos));
	}
	return herd;
}

static double apart(const struct comparison *comparison, uint32_t a, uint32_t b)
{
	const double *x = comparison->a->records[a].pos, *y = comparison->b->records[b].pos;

	return hypot(hypot(x[0] - y[0], x[1] - y[1]), x[2] - y[2]);
}

static bool prefer_each_other(const struct comparison *comparison, uint32_t a, uint32_t b)
{
	uint32_t of_a = comparison->in_b[a], of_b = comparison->in_a[b];
	double distance = apart(comparison, a, b);

	return g_str_equal(fork_type(comparison->a, a), fork_type(comparison->b, b)) &&
	       (of_a == NO_INDEX || distance < apart(comparison, a, of_a)) &&
	       (of_b == NO_INDEX || distance < apart(comparison, of_b, b));
}

Test(nearest, no_two_entities_are_closer_to_each_other_than_to_their_partners)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(12);

	for (int round = 0; round < 25; round++) {
		size_t in_a = g_rand_int_range(random, 1, 150),
		       in_b = g_rand_int_range(random, 1, 150);
		g_autofree struct test_entity *first = scatter(random, in_a, 1);
		g_autofree struct test_entity *second = scatter(random, in_b, FRESH);
		g_autoptr(comparison_t) comparison = NULL;
		size_t wrong = 0;

		forks_write("a", first, in_a);
		forks_write("b", second, in_b);
		comparison = compare("a", "b", NULL);
		for (uint32_t a = 0; a < in_a; a++)
			for (uint32_t b = 0; b < in_b; b++)
				wrong += prefer_each_other(comparison, a, b) ||
					 (comparison->in_b[a] == b) != (comparison->in_a[b] == a);
		cr_assert(!wrong && !comparison->retyped_count, "round %d", round);
	}
}

/* A has a crowd in one spot. B has it backwards, less the first, with each `step` further on. */
static void assert_crowd_is_recognised(double step)
{
	const size_t count = 2000;
	g_autofree struct test_entity *a = herd_new(count), *b = herd_new(count);
	g_autoptr(GPtrArray) tags = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(comparison_t) comparison = NULL;

	for (size_t i = 0; i < count; i++) {
		g_ptr_array_add(tags, g_strdup_printf("Age:%zu", i));
		a[i].tags = tags->pdata[i];
		a[i].pos[0] = 0;
		b[count - 1 - i] = a[i];
		b[count - 1 - i].number += FRESH;
		b[count - 1 - i].pos[0] = 1 + step * (double)i;
	}
	forks_write("a", a, count);
	forks_write("b", b, count - 1);
	comparison = compare("a", "b", NULL);
	cr_assert_eq(comparison->in_b[0], NO_INDEX);
	for (size_t i = 1; i < count; i++)
		cr_assert_eq(comparison->in_b[i], count - 1 - i);
}

Test(nearest, nbt_tells_a_crowd_apart_whether_it_drifts_or_scatters)
{
	assert_crowd_is_recognised(0);
	assert_crowd_is_recognised(0.01);
}

Test(nearest, nbt_decides_between_two_that_are_equally_far)
{
	struct test_entity a = {1, "minecraft:cat", .tags = "CustomName:\"Tom\",Air:1s"};
	struct test_entity b[] = {{2, "minecraft:cat", .pos = {-1}},
				  {3, "minecraft:cat", .pos = {1}}};

	forks_write("a", &a, 1);
	for (uint32_t tom = 0; tom < 2; tom++) {
		g_autoptr(comparison_t) comparison = NULL;

		b[tom].tags = "CustomName:\"Tom\",Air:2s";
		b[!tom].tags = "Air:1s";
		forks_write("b", b, 2);
		comparison = compare("a", "b", NULL);
		cr_assert_eq(comparison->in_b[0], tom);
	}
}

Test(nearest, a_uuid_and_an_earlier_pair_come_before_nearness)
{
	const char *pig = "minecraft:pig";
	const struct test_entity a[] = {{1, pig, .pos = {0}},
					{2, pig, .pos = {10}},
					{3, pig, .pos = {20}},
					{4, pig, .pos = {30}}};
	const struct test_entity b[] = {{4, pig, .pos = {0}},
					{12, pig, .pos = {10}},
					{13, pig, .pos = {20}},
					{11, pig, .pos = {3}}};
	const struct test_entity later[] = {
		{12, pig, .pos = {0}}, {11, pig, .pos = {10}}, {15, pig, .pos = {20}}};
	g_autoptr(comparison_t) first = NULL, second = NULL;
	g_autoptr(GHashTable) pairs = NULL;

	forks_write("a", a, 4);
	forks_write("b", b, 4);
	forks_write("later", later, 3);
	first = compare("a", "b", NULL);
	cr_assert_arr_eq(first->in_b, ((uint32_t[]){3, 1, 2, 0}), 4 * sizeof(uint32_t));
	pairs = partners_to_table(first);
	second = compare("a", "later", pairs);
	cr_assert_arr_eq(second->in_b, ((uint32_t[]){1, 0, NO_INDEX, NO_INDEX}),
			 4 * sizeof(uint32_t));
}

/* Two pigs, and a wolf that rides the first and is owned by the one at `owner`. */
static void write_pack(const char *dir, unsigned first, unsigned owner)
{
	g_autoptr(nbt_t) uuid = nbt_new_uuid(test_uuid(first + owner));
	g_autofree char *printed = snbt_print(uuid);
	g_autofree char *tags = g_strconcat("Owner:", printed, NULL);
	const struct test_entity pack[] = {
		{first, "minecraft:pig", .pos = {0}},
		{first + 1, "minecraft:pig", .pos = {5}},
		{first + 2, "minecraft:wolf", .pos = {0, 1}, .tags = tags, .vehicle = first},
	};

	forks_write(dir, pack, 3);
}

Test(nearest, references_follow_the_pairing_even_out_of_a_selection)
{
	write_pack("a", 1, 1);
	write_pack("same", FRESH, 1);
	write_pack("other", FRESH, 0);
	run_free(program_run(0, "diff a same --match nearest"));
	run_free(program_run(0, "diff a same --match nearest --select @e[type=wolf]"));
	run_free(program_run(1, "diff a other --match nearest --select @e[type=wolf]"));
}
