#include "anvil/write.h"

#include "tests/support/program.h"
#include "tests/support/saves.h"

SCRATCH_SUITE(save_write);

static void place(GArray *blocks, int32_t x, int32_t y, int32_t z, const char *id)
{
	struct placed_block block = {x, y, z, block_state_of(id, NULL)};

	g_array_append_val(blocks, block);
}

static GArray *blocks_new(void)
{
	return g_array_new(FALSE, FALSE, sizeof(struct placed_block));
}

Test(save_write, a_block_lands_where_the_tests_own_writer_puts_it)
{
	g_autoptr(GArray) blocks = blocks_new();

	place(blocks, -31, 64, 528, "minecraft:stone");
	cr_assert(save_write_blocks("written", blocks, NULL));
	saves_put_chunk("expected", -2, 33, AIR_AND("{Name:'minecraft:stone'}"), "");
	run_free(program_run(0, "diff written expected"));
}

Test(save_write, wide_palettes_in_several_regions_are_read_back)
{
	g_autoptr(GArray) blocks = blocks_new();
	g_autoptr(run_t) diff = NULL;

	for (int i = 0; i < 40; i++) {
		g_autofree char *id = g_strdup_printf("test:kind_%d", i);

		place(blocks, -1 - i % 16, -49 - i / 16, 15, id);
		place(blocks, 600 + i, 4 * i, -3, id);
	}
	cr_assert(save_write_blocks("a", blocks, NULL));
	for (guint i = 0; i < blocks->len; i++) {
		struct placed_block *block = &g_array_index(blocks, struct placed_block, i);

		if (block->x == -1 && block->y == -51)
			block->state = NULL;
	}
	cr_assert(save_write_blocks("b", blocks, NULL));
	diff = program_run(1, "diff a b");
	assert_contains(diff->out, "test:kind_32");
	assert_contains(diff->out, "-1 -51 15");
	assert_lacks(diff->out, "kind_31");
}
