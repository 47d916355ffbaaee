/* Where two trees differ. Members pair by key, and items by index. */
#pragma once

#include "nbt/path.h"

struct nbt_diff_options {
	double tolerance; /* for floats and doubles of the same type */
	/* Of struct nbt_path, or NULL. A tag that one selects on either side is not compared. */
	const GPtrArray *ignored;
};

/* All is borrowed for the time of the call. `a` or `b` is NULL where the tag is absent. */
typedef void (*nbt_change_fn)(const char *path, const struct nbt *a, const struct nbt *b,
			      void *data);

/*
 * Reports each deepest difference, in key order, and returns their number. A tag that one side
 * lacks, or has as another type, is one difference; so is an int array called UUID. The root's
 * path is {}. `options` and `changed` may be NULL.
 */
size_t nbt_diff(const struct nbt *a, const struct nbt *b, const struct nbt_diff_options *options,
		nbt_change_fn changed, void *data);
