/* Placed blocks, in paletted sections of 16x16x16, and what else belongs to a place. */
#pragma once

#include "world/world.h"

#define BLOCKS_EDIT_LIMIT 32768 /* cells in one fill, clone, region or structure */

struct cell_pos {
	const char *dimension;
	int32_t x, y, z;
};

/* Interned for the life of the program, so states compare with ==. Air is NULL. */
struct block_state {
	const char *id;
	const char *text; /* "minecraft:chest[facing=east]", its properties sorted */
};

/* `properties` is a compound of strings, or NULL. The result is NULL for minecraft:air. */
const struct block_state *block_state_of(const char *id, const struct nbt *properties);
/* NULL if it was not given. Takes NULL. */
const char *block_state_property(const struct block_state *state, const char *name);

struct blocks *blocks_new(void);
void blocks_free(struct blocks *blocks);

const struct block_state *block_get(const struct world *world, struct cell_pos pos);

/*
 * Replaces the block and its block entity. `data` may be NULL; it is checked against the schema,
 * and copied. On failure nothing changes.
 */
bool block_set(struct world *world, struct cell_pos pos, const struct block_state *state,
	       const struct nbt *data, GError **error);

/* The block entity with its id, x, y and z, for the caller to free; NULL if there is none. */
struct nbt *block_view(const struct world *world, struct cell_pos pos);
/* Stores an edited view. On failure nothing changes. */
bool block_write(struct world *world, struct cell_pos pos, const struct nbt *view, GError **error);

/* By chunk coordinates. The first says whether that changed anything. */
bool chunk_force(struct world *world, const char *dimension, int32_t x, int32_t z, bool forced);
bool chunk_is_forced(const struct world *world, const char *dimension, int32_t x, int32_t z);

void biome_set(struct world *world, struct cell_pos pos, const char *id);
/* NULL if none was set. */
const char *biome_get(const struct world *world, struct cell_pos pos);
