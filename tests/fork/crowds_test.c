#include "fork/crowds.h"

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

Test(crowds, an_empty_fork_has_none)
{
	g_autoptr(fork_t) fork = NULL;
	g_autoptr(crowds_t) crowds = NULL;

	forks_write_herd("a", 0);
	fork = forks_load("a");
	crowds = crowds_find(fork);
	cr_assert_eq(crowds->chunk_count + crowds->block_count, 0);
}
