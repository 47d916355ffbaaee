/* The region files of two saves, paired by dimension and position. Private to this folder. */
#pragma once

#include "anvil/walk.h"

/* The two region files at one position. Either may be NULL. */
struct region_pair {
	const char *dimension;
	struct grid_pos pos;
	const struct region_entry *entries[2];
};

struct region_pairs {
	GArray *pairs;	     /* of struct region_pair: by dimension, and then in storage order */
	GPtrArray *listings; /* what their entries point into */
	size_t slots;	     /* about how many they fill between them */
};

/* The second save may be NULL, and so may `only`, a dimension. */
struct region_pairs *region_pairs_list(struct save *const saves[2], const char *only,
				       struct task *task, GError **error);
void region_pairs_free(struct region_pairs *regions); /* takes NULL */

static inline const struct region_pair *region_pairs_at(const struct region_pairs *regions,
							size_t index)
{
	return &g_array_index(regions->pairs, struct region_pair, index);
}

/* Both first close what `regions` holds. */
bool region_pairs_open(const struct region_pair *pair, struct region *regions[2], GError **error);
void region_pairs_close(struct region *regions[2]);
