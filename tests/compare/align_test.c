#include "tests/support/forks.h"

#include "compare/compare.h"

SCRATCH_SUITE(align);

#define MOST 9

/* Some of the numbers 1 to MOST, in any order. */
static struct fork *random_fork(const char *dir, GRand *random)
{
	g_autofree struct test_entity *herd = herd_new(MOST);

	for (int swaps = g_rand_int_range(random, 0, MOST); swaps > 0; swaps--)
		herd_swap(herd, g_rand_int_range(random, 0, MOST),
			  g_rand_int_range(random, 0, MOST));
	forks_write(dir, herd, g_rand_int_range(random, 0, MOST + 1));
	return forks_load(dir);
}

/* Tries every subset of A for the largest that B holds in the same order. */
static size_t most_that_can_stay(const struct fork *a, const struct fork *b)
{
	size_t most = 0;

	for (unsigned subset = 0; subset < 1U << a->count; subset++) {
		size_t size = 0, at = 0;

		for (size_t i = 0; i < a->count; i++) {
			if (!(subset >> i & 1))
				continue;
			while (at < b->count &&
			       !uuid_equal(&a->records[i].uuid, &b->records[at].uuid))
				at++;
			size += at < b->count;
		}
		most = MAX(most, size);
	}
	return most;
}

/* Each side appears whole and in order. Returns the number of rows that have both. */
static size_t check_rows(const struct comparison *comparison)
{
	size_t a = 0, b = 0, both = 0;

	for (size_t i = 0; i < comparison->aligned_count; i++) {
		struct pair row = comparison->aligned[i];

		cr_assert(row.a != NO_INDEX || row.b != NO_INDEX);
		cr_assert(row.a == NO_INDEX || row.a == a++);
		cr_assert(row.b == NO_INDEX || row.b == b++);
		if (row.a == NO_INDEX)
			continue;
		cr_assert(row.b == NO_INDEX || row.b == comparison->in_b[row.a]);
		cr_assert_eq(comparison->marks[row.a],
			     row.b == comparison->in_b[row.a] ? 0 : MARK_REORDERED);
		both += row.b != NO_INDEX;
	}
	cr_assert(a == comparison->a->count && b == comparison->b->count);
	return both;
}

Test(align, agrees_with_brute_force)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(3);

	for (int round = 0; round < 200; round++) {
		g_autoptr(fork_t) a = random_fork("a", random);
		g_autoptr(fork_t) b = random_fork("b", random);
		g_autoptr(comparison_t) comparison = compare_forks(a, b, NULL, NULL, NULL);
		size_t stay = most_that_can_stay(a, b);

		cr_assert_eq(check_rows(comparison), stay);
		cr_assert_eq(comparison->reordered_count, a->count - comparison->only_in_a - stay);
		cr_assert_eq(comparison->changed_count, 0);
	}
}
