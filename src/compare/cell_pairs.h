/*
 * Two sections laid over each other: how many cells hold each pair of palette entries. A section is
 * counted in eight cubes, its corners, each so small that all of its changes are of one site.
 */
#pragma once

#include "anvil/chunk.h"
#include "compare/sites.h"

#define CORNERS 8

struct cell_pair {
	uint16_t number;     /* as in `of_cell` */
	uint16_t indexes[2]; /* into the palettes of A and of B */
};

struct cell_pairs {
	size_t count;
	struct cell_pair used[BLOCKS_PER_SECTION];   /* the same two indexes may come again */
	uint16_t cells[BLOCKS_PER_SECTION][CORNERS]; /* by a pair's number */
	bool differs[BLOCKS_PER_SECTION];	     /* by a pair's number; the caller sets it */
	uint16_t of_cell[BLOCKS_PER_SECTION];	     /* the number of each cell's pair */
	uint16_t indexes[2][BLOCKS_PER_SECTION];     /* of each cell */
};

void cell_pairs_count(struct cell_pairs *pairs, const struct chunk_section *a,
		      const struct chunk_section *b);

/* The box around a corner's cells that differ, counted from `origin`. There must be such a cell. */
struct site_box cell_pairs_box(const struct cell_pairs *pairs, int corner, const int32_t origin[3]);
