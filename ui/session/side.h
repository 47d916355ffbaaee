/* The explorer shows one fork as side A, and may show a second beside it as side B. */
#pragma once

#include "fork/fork.h"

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
