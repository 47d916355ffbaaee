/* A section's 4096 palette indexes, packed into longs. They run by y, then z, then x. */
#pragma once

#include "nbt/binary.h"

#define CELL_COUNT 4096

struct cells {
	struct bytes longs; /* empty where one block fills the section */
	unsigned bits;
	bool spanning; /* an index may run on into the next long, as before 1.16 */
};

/* Works out `bits`. False if the longs cannot be those of a palette of this size. */
bool cells_fit(struct cells *cells, size_t palette_size);

bool cells_are_below(const struct cells *cells, size_t palette_size);

/* These count the uses of one index and of each, and unpack them. cells_are_below must hold. */
unsigned cells_count(const struct cells *cells, unsigned index);
void cells_count_each(const struct cells *cells, uint32_t *uses, size_t palette_size);
void cells_unpack(const struct cells *cells, uint16_t indexes[CELL_COUNT]);
