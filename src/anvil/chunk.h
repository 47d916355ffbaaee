/* One chunk's blocks, block entities and entities, in any layout from 1.13 on. */
#pragma once

#include "anvil/block_indexes.h"
#include "anvil/inflate.h"
#include "anvil/palette.h"
#include "anvil/region.h"

#define CHUNK_SIDE 16

/* Every index in `packed` is within the palette. */
struct chunk_section {
	int32_t y;
	const struct palette_entry *palette;
	size_t palette_size;
	struct bytes palette_bytes; /* where two are equal, so are the palettes */
	struct block_indexes packed;
};

struct block_entity {
	int32_t x, y, z;
	struct bytes id, nbt; /* nbt_from_bytes reads `nbt` */
};

/* Working space for one thread, and the chunk that it read last. Zero it to start. */
struct chunk {
	struct grid_pos pos;
	int data_version;
	bool unfinished;	/* the game has begun to generate it, and has not come to the end */
	GArray *sections;	/* of struct chunk_section, from the bottom; the others are air */
	GArray *block_entities; /* of struct block_entity, by y, z and x */
	GArray *entities;	/* of struct bytes, for chunk_entity */

	GArray *palettes;
	struct stored_chunk stored;
	struct inflater inflater;
};

void chunk_clear(struct chunk *chunk);
DEFINE_AUTO(chunk, chunk_clear)

/*
 * Decodes what region_read has put in chunk->stored, as the chunk at `pos`: like the game, it goes
 * by a chunk's place in the file. It fails with ERROR_DAMAGED, ERROR_TOO_OLD or ERROR_LIMIT.
 */
bool chunk_decode(struct chunk *chunk, struct grid_pos pos, GError **error);
/* Resets the chunk to nothing but air. */
void chunk_empty(struct chunk *chunk, struct grid_pos pos);

/* Counts the blocks that are not air. */
size_t chunk_count_blocks(const struct chunk *chunk);

int block_entity_compare(const struct block_entity *a, const struct block_entity *b);
