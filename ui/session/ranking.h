/* A comparison's changed entities in each order that Deltas offers, made ahead by the load. */
#pragma once

#include "compare/compare.h"

enum rank {
	BY_POSITION,
	BY_VELOCITY,
	BY_NBT,
	BY_INDEX,
	RANK_COUNT
};

struct ranking {
	uint32_t *rows[RANK_COUNT]; /* indexes in A, `changed_count` in each */
	uint32_t *nbt_of; /* for each record of A with MARK_NBT, its place in comparison->nbt */
};

struct ranking *ranking_new(const struct comparison *comparison);
void ranking_free(struct ranking *ranking);
