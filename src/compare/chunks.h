/* How two decoded chunks differ. */
#pragma once

#include "anvil/chunk.h"
#include "compare/rules.h"
#include "compare/sites.h"

/* A changed block, or one changed tag of a block entity. */
struct block_change {
	int32_t x, y, z;
	const char *block_entity, *path; /* its id, and the tag's path; both NULL for a block */
	const char *a, *b;		 /* block states; or SNBT, and NULL where it is absent */
	const struct nbt_pair *pair;	 /* the tag on both sides; NULL for a block */
};

/* The change is borrowed for the time of the call. */
typedef void (*block_change_fn)(const struct block_change *change, void *data);

struct chunk_tally {
	uint32_t blocks, block_entities; /* that differ */
	uint32_t changes;
};

/*
 * Working space for one thread. It borrows the rules, and with NULL leaves block entities out. It
 * also borrows the texts of --ignore, which may be NULL, for those that name blocks.
 */
struct differ *differ_new(const struct rules *rules, char *const *ignore);
void differ_free(struct differ *differ);

/*
 * Reports blocks and then block entities, each by y, z and x, to `changed`, which may be NULL. It
 * fails only past a limit. The changes are also added to `sites` unless that is NULL.
 */
bool differ_compare(struct differ *differ, const struct chunk chunks[2], block_change_fn changed,
		    void *data, struct chunk_tally *tally, GArray *sites, GError **error);

/* Adds a chunk's blocks, air aside, to the counts of side 0 or 1. */
void differ_count(struct differ *differ, const struct chunk *chunk, int side);
/* The same for both chunks of the last differ_compare, which must not have changed since. */
void differ_count_compared(struct differ *differ);
/* From each block's id to its struct count_row. Borrowed. */
GHashTable *differ_counts(const struct differ *differ);
