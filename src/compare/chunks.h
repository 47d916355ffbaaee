/* How two decoded chunks differ. */
#pragma once

#include "anvil/chunk.h"
#include "compare/rules.h"

/* A changed block, or one changed tag of a block entity. */
struct block_change {
	int32_t x, y, z;
	const char *block_entity, *path; /* its id, and the tag's path; both NULL for a block */
	const char *a, *b;		 /* block states; or SNBT, and NULL where it is absent */
};

/* The change is borrowed for the time of the call. */
typedef void (*block_change_fn)(const struct block_change *change, void *data);

struct chunk_tally {
	uint32_t blocks, block_entities; /* that differ */
	uint32_t changes;
};

/* Working space for one thread. It borrows the rules; with NULL it leaves block entities out. */
struct differ *differ_new(const struct rules *rules);
void differ_free(struct differ *differ);

/*
 * Reports blocks and then block entities, each by y, z and x, to `changed`, which may be NULL. It
 * fails only past a limit.
 */
bool differ_compare(struct differ *differ, const struct chunk chunks[2], block_change_fn changed,
		    void *data, struct chunk_tally *tally, GError **error);

/* Adds a chunk's blocks, air aside, to the counts of side 0 or 1. */
void differ_count(struct differ *differ, const struct chunk *chunk, int side);
/* From each block's id to its struct count_row. Borrowed. */
GHashTable *differ_counts(const struct differ *differ);
