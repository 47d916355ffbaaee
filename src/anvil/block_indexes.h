/* A section's 4096 palette indexes, packed into longs. They run by y, then z, then x. */
#pragma once

#include "nbt/binary.h"

#define BLOCKS_PER_SECTION 4096

struct block_indexes {
	struct bytes longs; /* empty where one block fills the section */
	unsigned bits;
	bool spanning; /* an index may run on into the next long, as before 1.16 */
};

/* Works out `bits`. False if the longs cannot be those of a palette of this size. */
bool block_indexes_fit(struct block_indexes *packed, size_t palette_size);

bool block_indexes_are_below(const struct block_indexes *packed, size_t palette_size);

/* These count the uses of one index and of each, and unpack them. block_indexes_are_below must
 * hold. */
unsigned block_indexes_count(const struct block_indexes *packed, unsigned index);
void block_indexes_count_each(const struct block_indexes *packed, uint32_t *uses,
			      size_t palette_size);
void block_indexes_unpack(const struct block_indexes *packed, uint16_t indexes[BLOCKS_PER_SECTION]);
