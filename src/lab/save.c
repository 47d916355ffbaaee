#include "lab/save.h"

#include "anvil/write.h"
#include "lab/methods.h"
#include "sandbox/world/blocks.h"

bool lab_write_save(struct lab *lab, const char *dir, GError **error)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&lab->lock);
	const struct world *world = lab->sandbox->world;
	g_autoptr(GArray) cells = blocks_placed(world);
	g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(struct placed_block));
	const char *overworld = id_overworld();

	for (guint i = 0; i < cells->len; i++) {
		struct cell_pos cell = g_array_index(cells, struct cell_pos, i);
		struct placed_block block = {cell.x, cell.y, cell.z, block_get(world, cell)};

		if (cell.dimension == overworld)
			g_array_append_val(blocks, block);
	}
	return save_write_blocks(dir, blocks, error);
}
