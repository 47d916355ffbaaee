/* A comparison's findings in each order that Deltas offers, made ahead by the load. */
#pragma once

#include "compare/findings.h"

enum rank {
	BY_FINDING,
	BY_POSITION,
	BY_VELOCITY,
	BY_INDEX,
	RANK_COUNT
};

struct ranking {
	uint32_t *rows[RANK_COUNT]; /* places in the comparison's findings, all of them in each */
};

struct ranking *ranking_new(const struct comparison *comparison);
void ranking_free(struct ranking *ranking);
