/* Pairs records that have no uuid in common, by their type and place, in O(n log n). */
#pragma once

#include "compare/compare.h"

/*
 * `unpaired` has the indexes (uint32_t) of A's candidates and then of B's. Within a type and a
 * dimension the closest two pair first, however far apart they are, until one side runs out. Among
 * equally close ones, those with the same NBT pair first, and the rest in order. It sets `in_a`
 * and `in_b`, and fails if it is cancelled or a file has changed.
 */
bool nearest_pair(struct comparison *comparison, GArray *const unpaired[2], struct task *task,
		  GError **error);
