/* Follows the paths to ignore through a diff, a pair of tags at a time. Private to this folder. */
#pragma once

#include "nbt/diff.h"

/* How far the paths have come at one pair. A set of sides has bit 0 for A and bit 1 for B. */
struct ignore_state {
	GArray *cursors;   /* shared by a whole walk, as a stack; NULL if there are no paths */
	guint from, to;	   /* the cursors that may select something below this pair */
	unsigned selected; /* the sides on which the tag, or one around it, is selected */
};

/* Starts at the roots. `paths` may be NULL. The caller unrefs `cursors` once the walk is over. */
struct ignore_state ignore_start(const GPtrArray *paths, const struct nbt_pair *roots);

/* Steps into a child of the pair that `parent` is at. An earlier child's state becomes invalid. */
struct ignore_state ignore_enter(const struct ignore_state *parent, const struct nbt_pair *child);

/* Whether each side that has the tag has it selected. */
bool ignore_covers(const struct ignore_state *ignore, const struct nbt_pair *pair);

/* For g_free: a flag for each item that a final [{filter}] selects, or NULL if there is none. */
bool *ignore_filter_items(const struct ignore_state *ignore, const struct nbt *list, int side);
