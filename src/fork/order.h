/* The `order` fields, checked against the order of the lines. */
#pragma once

#include "fork/batch.h"

/* A record whose `order` is not its index. A sound fork has none. */
struct stray {
	uint32_t index;
	int64_t order; /* or NO_ORDER */
};

/* Adds the strays of a batch whose first record has the index `first`. */
void order_collect(GArray *strays, const struct batch *batch, size_t first);

/* Adds the issues that all the strays amount to. */
void order_check(struct table *table, const GArray *strays);
