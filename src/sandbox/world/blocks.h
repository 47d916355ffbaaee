/* Placed blocks, in paletted sections of 16x16x16, and what else belongs to a place. */
#pragma once

#include "registry/block_state.h"
#include "sandbox/world/world.h"

#define BLOCKS_EDIT_LIMIT 32768 /* cells in one fill, clone, region or structure */

struct cell_pos {
	const char *dimension;
	int32_t x, y, z;
};

struct blocks *blocks_new(void);
void blocks_free(struct blocks *blocks);
/* Roughly the bytes that they take. */
size_t blocks_memory(const struct blocks *blocks);

const struct block_state *block_get(const struct world *world, struct cell_pos pos);

/*
 * Replaces the block and its block entity. `data` may be NULL; it is checked against the schema,
 * and copied. On failure nothing changes.
 */
bool block_set(struct world *world, struct cell_pos pos, const struct block_state *state,
	       const struct nbt *data, GError **error);

/*
 * These are the two steps of block_set, for putting one block in many cells. block_put returns
 * whether the cell changed.
 */
bool block_check(const struct world *world, const struct block_state *state, const struct nbt *data,
		 GError **error);
bool block_put(struct world *world, struct cell_pos pos, const struct block_state *state,
	       const struct nbt *data);

/*
 * Puts palette[indexes[cell]] in each cell of the section that holds `corner`, with no block
 * entity. Where that is NULL, the cell stays as it is.
 */
void blocks_put_section(struct world *world, struct cell_pos corner,
			const struct block_state *const *palette, const uint16_t *indexes);

/* Returns each block's struct cell_pos, by dimension, y, z and x, for the caller to unref. */
GArray *blocks_placed(const struct world *world);

/* Returns what a block entity stores, without generated fields. It is borrowed, or NULL. */
const struct nbt *block_data(const struct world *world, struct cell_pos pos);
/* The block entity with its id, x, y and z, for the caller to free; NULL if there is none. */
struct nbt *block_view(const struct world *world, struct cell_pos pos);
/* Stores an edited view. On failure nothing changes. */
bool block_write(struct world *world, struct cell_pos pos, const struct nbt *view, GError **error);

/* These take chunk coordinates. chunk_force returns whether anything changed. */
bool chunk_force(struct world *world, const char *dimension, int32_t x, int32_t z, bool forced);
bool chunk_is_forced(const struct world *world, const char *dimension, int32_t x, int32_t z);
/* Returns each chunk's struct cell_pos, by x and z, to unref. A NULL dimension means any. */
GArray *chunks_forced(const struct world *world, const char *dimension);

void biome_set(struct world *world, struct cell_pos pos, const char *id);
/* Returns NULL if no biome was set there. */
const char *biome_get(const struct world *world, struct cell_pos pos);
/* Returns the cells that have a biome, as blocks_placed does for blocks. */
GArray *biomes_placed(const struct world *world);
