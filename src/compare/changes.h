/* One entity's NBT changes with their values, which are read from the files on demand. */
#pragma once

#include "compare/compare.h"
#include "nbt/diff.h"

struct nbt_change {
	char *path;
	char *a, *b; /* SNBT, or NULL where absent; the text as recorded if either is malformed */
	size_t entities; /* how many changed at this path, whatever the indexes */
};

/*
 * Reads the changes of record `a` of A, which has MARK_NBT, rarest path first. The caller unrefs
 * the array of struct nbt_change. It is NULL if a file has changed.
 */
GArray *changes_read(const struct comparison *comparison, uint32_t a, GError **error);

/* How many entities changed at a path, whatever the indexes in it. */
size_t changes_shared(const struct comparison *comparison, const char *path);

/* With these borrowed options, nbt_diff finds the same changes as the comparison did. */
const struct nbt_diff_options *changes_options(const struct comparison *comparison);
