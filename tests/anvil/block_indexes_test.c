#include "tests/nbt/trees.h"
#include "tests/support/saves.h"

TestSuite(block_indexes, .timeout = 120);

static void check_packing(GRand *random, unsigned palette_size, unsigned bits, bool spanning)
{
	uint16_t indexes[BLOCKS_PER_SECTION], unpacked[BLOCKS_PER_SECTION];
	g_autofree uint32_t *expected = g_new0(uint32_t, palette_size);
	g_autofree uint32_t *uses = g_new0(uint32_t, palette_size);
	g_autofree char *text = NULL;
	g_autoptr(nbt_t) array = NULL;
	g_autoptr(GByteArray) encoded = NULL;
	struct block_indexes cells = {.spanning = spanning};
	unsigned from = BLOCKS_PER_SECTION;

	for (unsigned cell = 0; cell < BLOCKS_PER_SECTION; cell++)
		expected[indexes[cell] = g_rand_int_range(random, 0, (int)palette_size)]++;
	text = saves_pack(indexes, bits, spanning);
	array = tree_from(text);
	encoded = nbt_encode(array);
	cells.longs = (struct bytes){encoded->data + 7, encoded->len - 7};
	cr_assert(block_indexes_fit(&cells, palette_size));
	cr_assert_eq(cells.bits, bits);
	block_indexes_unpack(&cells, unpacked);
	cr_assert_arr_eq(unpacked, indexes, sizeof(indexes), "%u bits", bits);
	block_indexes_count_each(&cells, uses, palette_size);
	cr_assert_arr_eq(uses, expected, palette_size * sizeof(*uses));
	for (unsigned index = 0; index < palette_size; index++) {
		cr_assert_eq(block_indexes_count(&cells, index), expected[index], "%u bits", bits);
		from -= expected[index];
		cr_assert_eq(block_indexes_are_below(&cells, index + 1), from == 0, "%u bits",
			     bits);
	}
}

Test(block_indexes, every_width_in_both_packings)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(16);

	for (int spanning = 0; spanning < 2; spanning++) {
		check_packing(random, 2, 4, spanning);
		check_packing(random, 16, 5, spanning); /* wider than it need be */
		for (unsigned bits = 4; bits <= 12; bits++) {
			check_packing(random, (1 << (bits - 1)) + 1, bits, spanning);
			check_packing(random, 1 << bits, bits, spanning);
		}
	}
}
