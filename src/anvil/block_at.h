/* One block of a save, with what it holds. Only the chunk that it lies in is read. */
#pragma once

#include "anvil/save.h"
#include "nbt/nbt.h"

struct block_at {
	int32_t pos[3];
	const char *dimension;	/* interned */
	bool generated;		/* false if the save has no such chunk; the block is then air */
	bool unfinished;	/* the game has not finished generating its chunk */
	char *id;		/* "minecraft:chest" */
	char *state;		/* "minecraft:chest[facing=east]" */
	struct nbt *properties; /* a compound of strings, or NULL */
	struct nbt *nbt;	/* its block entity, or NULL */
};

/*
 * Reads the block for the caller to free. A NULL `dimension` means the save's `home`. The result is
 * NULL if the save has no such dimension, or the chunk cannot be read.
 */
struct block_at *block_at_read(const struct save *save, const char *dimension, const int32_t pos[3],
			       GError **error);
void block_at_free(struct block_at *block); /* takes NULL */
DEFINE_AUTOPTR(block_at, block_at_free)

/* Reads three numbers with commas or spaces between them, such as "4,-5,6.5", and floors them. */
bool block_at_parse_pos(const char *text, int32_t pos[3]);
