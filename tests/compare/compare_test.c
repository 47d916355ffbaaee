#include "compare/compare.h"
#include "tests/support/forks.h"

SCRATCH_SUITE(compare);

static struct comparison *compare_a_and_b(void)
{
	g_autoptr(fork_t) a = forks_load("a");
	g_autoptr(fork_t) b = forks_load("b");

	return compare_forks(a, b, NULL, NULL, NULL);
}

Test(compare, types_that_trade_places_are_a_difference)
{
	g_autofree struct test_entity *herd = herd_new(3);
	g_autoptr(comparison_t) comparison = NULL;

	herd[1].type = "minecraft:cow";
	forks_write("a", herd, 3);
	herd[1].type = herd[2].type;
	herd[2].type = "minecraft:cow";
	forks_write("b", herd, 3);
	comparison = compare_a_and_b();
	cr_assert(comparison->same_counts && !comparison->identical);
	cr_assert_eq(comparison->retyped_count, 2);
	cr_assert(comparison->retyped[0] == 1 && comparison->retyped[1] == 2);
}

Test(compare, deltas_go_by_size_and_then_uuid)
{
	g_autofree struct test_entity *herd = herd_new(4);
	g_autoptr(comparison_t) comparison = NULL;
	const struct delta *moved;

	herd_swap(herd, 0, 1);
	forks_write("a", herd, 4);
	herd[0].pos[1] += 1;
	herd[1].pos[2] -= 1;
	herd[2].pos[0] += 3;
	herd[2].pos[1] += 4;
	herd[2].vel[0] = -0.0;
	herd[3].vel[0] = 1e-200;
	forks_write("b", herd, 4);
	comparison = compare_a_and_b();
	moved = comparison->position.items;
	cr_assert(comparison->position.count == 3 && comparison->position.compared == 4);
	cr_assert(moved[0].size == 5 && moved[1].a == 1 && moved[2].a == 0);
	cr_assert(comparison->velocity.count == 1 && comparison->velocity.items[0].a == 3);
	cr_assert_not(comparison->identical);
}

Test(compare, uuids_that_differ_after_a_nul_differ)
{
	g_autoptr(comparison_t) comparison = NULL;

	forks_write_herd("a", 2);
	forks_write_herd("b", 2);
	forks_edit("a/entities.jsonl", TEST_UUID(2), "x\\u0000a");
	forks_edit("b/entities.jsonl", TEST_UUID(2), "x\\u0000b");
	comparison = compare_a_and_b();
	cr_assert(comparison->first_divergence == 1 && comparison->only_in_a == 1);
	cr_assert_str_neq(comparison->a->order_hash, comparison->b->order_hash);
	cr_assert_str_neq(FORK_UUID(comparison->a, 1), FORK_UUID(comparison->b, 1));
}

#define MOST 8

static size_t write_random(const char *dir, struct test_entity *herd, GRand *random)
{
	size_t count = g_rand_int_range(random, 0, MOST + 1);

	for (size_t i = 0; i < count; i++)
		herd[i].number = g_rand_int_range(random, 1, 5);
	forks_write(dir, herd, count);
	return count;
}

Test(compare, repeated_uuids_pair_in_order_of_occurrence)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autofree struct test_entity *a = herd_new(MOST), *b = herd_new(MOST);

	for (int round = 0; round < 60; round++) {
		size_t a_count = write_random("a", a, random);
		size_t b_count = write_random("b", b, random), pairs = 0;
		g_autoptr(comparison_t) comparison = compare_a_and_b();
		bool taken[MOST] = {0};

		for (size_t i = 0; i < a_count; i++) {
			size_t j = 0;

			while (j < b_count && (taken[j] || b[j].number != a[i].number))
				j++;
			cr_assert_eq(comparison->in_b[i], j < b_count ? j : NO_INDEX);
			if (j < b_count) {
				cr_assert_eq(comparison->in_a[j], i);
				taken[j] = true;
				pairs++;
			}
		}
		cr_assert_eq(comparison->only_in_a, a_count - pairs);
		cr_assert_eq(comparison->only_in_b, b_count - pairs);
	}
}

Test(compare, unordered_sides_differ_only_in_who_is_there)
{
	g_autofree struct test_entity *herd = herd_new(3);

	forks_write("a", herd, 3);
	herd_swap(herd, 0, 2);
	for (int replaced = 0; replaced < 2; replaced++) {
		g_autoptr(fork_t) a = forks_load("a"), b = NULL;
		g_autoptr(comparison_t) comparison = NULL;

		herd[1].number += 10 * replaced;
		forks_write("b", herd, 3);
		b = forks_load("b");
		comparison = compare_forks(a, b, &(struct compare_options){.unordered = true}, NULL,
					   NULL);
		cr_assert(comparison->first_divergence == NO_INDEX && !comparison->reordered_count);
		cr_assert_eq(comparison->identical, !replaced);
		cr_assert_eq(comparison->aligned_count, 3U + replaced);
		cr_assert(comparison->aligned[0].a == 0 && comparison->aligned[0].b == 2);
	}
}
