/* The `order` fields, checked against the order of the lines. */
#pragma once

#include "fork/batch.h"

/* A record whose `order` is not its index. A sound fork has none. */
struct misplaced_record {
	uint32_t index;
	int64_t order; /* or NO_ORDER */
};

/* Adds the misplaced records of a batch whose first record has the index `first`. */
void order_collect(GArray *misplaced, const struct batch *batch, size_t first);

/* Adds an issue for each `order` that is wrong, repeated or missing. */
void order_check(struct table *table, const GArray *misplaced);
