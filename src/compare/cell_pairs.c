/*
 * One counter is raised for each cell, and all else is worked out for each pair. Where every chunk
 * of the benchmark's save has changed, a diff that looks at each cell takes 3.2 times as long.
 */
#include "compare/cell_pairs.h"

#include <string.h>

#define HALF_SIDE (CHUNK_SIDE / 2)

/* How far apart two cells are stored that are neighbours along x, y and z. */
static const int strides[3] = {1, CHUNK_SIDE *CHUNK_SIDE, CHUNK_SIDE};

static inline int first_cell(int corner)
{
	return HALF_SIDE * ((corner & 1) * strides[0] + (corner >> 1 & 1) * strides[1] +
			    (corner >> 2) * strides[2]);
}

/* Corners are interleaved, so that the processor need not wait for a counter it just wrote. */
static void count_cells(struct cell_pairs *pairs)
{
	for (int row = 0; row < HALF_SIDE * HALF_SIDE; row++) {
		const uint16_t *cell = &pairs->of_cell[row / HALF_SIDE * strides[1] +
						       row % HALF_SIDE * strides[2]];

		for (const uint16_t *end = cell + HALF_SIDE; cell < end; cell++)
#pragma GCC unroll 8
			for (int corner = 0; corner < CORNERS; corner++)
				pairs->cells[cell[first_cell(corner)]][corner]++;
	}
}

/* Where the palettes allow more pairs than there are cells, each cell is a pair of its own. */
static void count_cell_by_cell(struct cell_pairs *pairs)
{
	memset(pairs->cells, 0, sizeof(pairs->cells));
	for (int cell = 0; cell < BLOCKS_PER_SECTION; cell++) {
		pairs->of_cell[cell] = cell;
		pairs->used[cell] = (struct cell_pair){
			cell, {pairs->indexes[0][cell], pairs->indexes[1][cell]}};
	}
	pairs->count = BLOCKS_PER_SECTION;
	count_cells(pairs);
}

void cell_pairs_count(struct cell_pairs *pairs, const struct chunk_section *a,
		      const struct chunk_section *b)
{
	static const uint16_t none[CORNERS];
	size_t possible = a->palette_size * b->palette_size, count = 0;
	uint16_t in_b = b->palette_size, number = 0;

	block_indexes_unpack(&a->packed, pairs->indexes[0]);
	block_indexes_unpack(&b->packed, pairs->indexes[1]);
	if (possible > BLOCKS_PER_SECTION) {
		count_cell_by_cell(pairs);
		return;
	}
	memset(pairs->cells, 0, possible * sizeof(*pairs->cells));
#pragma GCC unroll 4
	for (int cell = 0; cell < BLOCKS_PER_SECTION; cell++)
		pairs->of_cell[cell] = pairs->indexes[0][cell] * in_b + pairs->indexes[1][cell];
	count_cells(pairs);
	for (size_t i = 0; i < a->palette_size; i++)
		for (size_t k = 0; k < in_b; k++, number++) {
			pairs->used[count] = (struct cell_pair){number, {i, k}};
			count += memcmp(pairs->cells[number], none, sizeof(none)) != 0;
		}
	pairs->count = count;
}

/* Whether any cell differs in one layer of a corner, across `axis`, that begins at `first`. */
static inline __attribute__((always_inline)) bool layer_differs(const struct cell_pairs *pairs,
								int first, int axis)
{
	int across = strides[(axis + 1) % 3], along = strides[(axis + 2) % 3];

	for (int i = 0; i < HALF_SIDE; i++) {
		const uint16_t *row = &pairs->of_cell[first + i * across];
		bool found = false;

#pragma GCC unroll 8
		for (ptrdiff_t k = 0; k < HALF_SIDE; k++)
			found |= pairs->differs[row[k * along]];
		if (found)
			return true;
	}
	return false;
}

struct site_box cell_pairs_box(const struct cell_pairs *pairs, int corner, const int32_t origin[3])
{
	int first = first_cell(corner);
	struct site_box box;

#pragma GCC unroll 3
	for (int axis = 0; axis < 3; axis++) {
		int32_t start = origin[axis] + (corner >> axis & 1) * HALF_SIDE;
		int low = 0, high = HALF_SIDE - 1;

		while (low < high && !layer_differs(pairs, first + low * strides[axis], axis))
			low++;
		while (low < high && !layer_differs(pairs, first + high * strides[axis], axis))
			high--;
		box.from[axis] = start + low;
		box.to[axis] = start + high;
	}
	return box;
}
