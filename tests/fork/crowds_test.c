#include "fork/crowds.h"

#include <math.h>

#include "tests/support/forks.h"

SCRATCH_SUITE(crowds);

Test(crowds, the_fullest_are_kept_in_order)
{
	g_autofree struct test_entity *herd = herd_new(120);
	g_autoptr(fork_t) fork = NULL;
	g_autoptr(crowds_t) crowds = NULL;
	size_t next = 0;

	/* Chunk -n has n pigs in one block, for n up to 15. */
	for (int size = 1; size <= 15; size++)
		for (int i = 0; i < size; i++)
			herd[next++].pos[0] = 0.5 - 16 * size;
	forks_write("a", herd, next);
	fork = forks_load("a");
	crowds = crowds_find(fork);
	cr_assert_eq(crowds->chunk_count, CROWDS_KEPT);
	for (int i = 0; i < CROWDS_KEPT; i++) {
		cr_assert_eq(crowds->chunks[i].entities, (size_t)(15 - i));
		cr_assert_eq(crowds->chunks[i].chunk[0], i - 15);
		cr_assert_eq(crowds->blocks[i].block[0], 16 * (i - 15));
		cr_assert_str_eq(crowds->blocks[i].type, "minecraft:pig");
		cr_assert_not(crowds->blocks[i].crowded);
	}
}

Test(crowds, equal_crowds_are_in_the_order_of_their_places_however_far_apart)
{
	const double sorted[] = {-2147483648.0, -29999984.5, -16400,   -16.5,	    -0.25, 0,
				 16384,		1048576.5,   29999984, 2147483647.5};
	const size_t count = G_N_ELEMENTS(sorted);

	for (int axis = 0; axis < 3; axis++) {
		g_autofree struct test_entity *herd = herd_new(2 * count + 1);
		g_autofree char *name = g_strdup_printf("axis%d", axis);
		g_autoptr(fork_t) fork = NULL;
		g_autoptr(crowds_t) crowds = NULL;

		for (size_t i = 0; i < 2 * count; i++) {
			memset(herd[i].pos, 0, sizeof(herd[i].pos));
			herd[i].pos[axis] = sorted[i * 7 % count];
		}
		herd[2 * count].pos[axis] = 2147483648.0;
		forks_write(name, herd, 2 * count + 1);
		fork = forks_load(name);
		crowds = crowds_find(fork);
		cr_assert_eq(crowds->block_count, count);
		for (size_t i = 0; i < count; i++) {
			cr_assert_eq(crowds->blocks[i].block[axis], floor(sorted[i]));
			cr_assert_eq(crowds->blocks[i].entities, 2);
			cr_assert_eq(crowds->blocks[i].first, i * 3 % count);
		}
	}
}

Test(crowds, an_empty_fork_has_none)
{
	g_autoptr(fork_t) fork = NULL;
	g_autoptr(crowds_t) crowds = NULL;

	forks_write_herd("a", 0);
	fork = forks_load("a");
	crowds = crowds_find(fork);
	cr_assert_eq(crowds->chunk_count + crowds->block_count, 0);
}
