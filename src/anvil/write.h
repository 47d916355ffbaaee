/* Writes blocks as the region files of a new save, with no block entities, biomes or light. */
#pragma once

#include "registry/block_state.h"

struct placed_block {
	int32_t x, y, z;
	const struct block_state *state;
};

/*
 * Writes an array of struct placed_block, which it sorts, to `dir`/region. The rest of their chunks
 * is air.
 */
bool save_write_blocks(const char *dir, GArray *blocks, GError **error);
