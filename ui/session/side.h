/* The explorer shows one fork as side A, and may show a second beside it as side B. */
#pragma once

#include "compare/compare.h"

enum side {
	A,
	B
};

/* The entity that a row is about: its index on each side, or NO_INDEX where a side lacks it. */
struct row_entity {
	uint32_t index[2];
};

#define NO_ENTITY ((struct row_entity){{NO_INDEX, NO_INDEX}})

/* Returns A if the entity is there, and otherwise B. */
static inline enum side row_entity_side(struct row_entity entity)
{
	return entity.index[A] != NO_INDEX ? A : B;
}

/* Returns the entity on a row of the aligned orders. With no comparison, the rows are A's. */
static inline struct row_entity row_entity_at(const struct comparison *comparison, size_t row)
{
	struct pair pair = comparison ? comparison->aligned[row] : (struct pair){row, NO_INDEX};

	if (comparison && pair.a == NO_INDEX)
		pair.a = comparison->in_a[pair.b];
	else if (comparison)
		pair.b = comparison->in_b[pair.a];
	return (struct row_entity){{pair.a, pair.b}};
}
