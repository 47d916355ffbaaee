/* Where a fork's entities pile up: its fullest chunks and its fullest blocks. */
#pragma once

#include "fork/fork.h"

#define CROWDS_KEPT 10

/* With fewer entities than these, a chunk or a block is ordinary. The game crams mobs at 24. */
#define CROWDED_CHUNK 100
#define CROWDED_BLOCK 24

/* The entities in one chunk or in one block. Its strings are borrowed from the fork. */
struct crowd {
	const char *dimension;
	int32_t chunk[2]; /* x and z */
	size_t entities;
	const char *type; /* the commonest one */
	size_t of_type;
	int32_t block[3]; /* the block itself, or the chunk's fullest */
	size_t in_block;
	uint32_t first; /* the first record in `block` */
	bool crowded;	/* it is full enough to be worth naming */
};

/* Each list has the fullest first. */
struct crowds {
	struct crowd chunks[CROWDS_KEPT], blocks[CROWDS_KEPT];
	size_t chunk_count, block_count;
};

/*
 * Counts the records that have a position, for the caller to free. It reads no file, and sorts
 * the records once.
 */
struct crowds *crowds_find(const struct fork *fork);
void crowds_free(struct crowds *crowds); /* takes NULL */
DEFINE_AUTOPTR(crowds, crowds_free)
