/*
 * Where two trees differ. Members pair by name, the items of the lists in keyed.c by their keys,
 * and other items in order.
 */
#pragma once

#include "nbt/keyed.h"
#include "nbt/path.h"

#define NBT_NO_ITEM UINT32_MAX

struct nbt_diff_options {
	double tolerance; /* for floats and doubles of the same type */
	/*
	 * Of struct nbt_path, or NULL. Each selects on each side by itself, and a pair is left out
	 * if all that it has is selected. Items that a final [{filter}] selects are set aside
	 * before the rest are paired. An index from 0 means the pair that has it in its path.
	 */
	const GPtrArray *ignored;
	/* What A calls the entity that has this uuid in B. NULL if the sides use the same uuids. */
	struct uuid (*uuid_in_a)(struct uuid in_b, const void *data);
	const void *uuid_data;
};

/* A tag and its partner. Each array holds A's, then B's. */
struct nbt_pair {
	const struct nbt_pair *parent; /* NULL for the roots */
	const struct nbt *tags[2];     /* NULL where a side lacks it */
	const char *name;	       /* of a member; NULL for an item */
	uint32_t index[2];	       /* of an item; NBT_NO_ITEM where a side lacks it */
	const struct list_key *key;    /* whose fields tell this item from all others, or NULL */
	bool differs;		       /* it is one of the differences */
};

/* The arguments are borrowed for the call. `path` has A's index for each item that A has. */
typedef void (*nbt_change_fn)(const char *path, const struct nbt_pair *pair, void *data);

/*
 * Reports each deepest difference, members in order of name, and returns their number. A tag that
 * one side lacks, or has as another type, is one difference; so is an int array called UUID. The
 * root's path is {}. `options` and `changed` may be NULL.
 */
size_t nbt_diff(const struct nbt *a, const struct nbt *b, const struct nbt_diff_options *options,
		nbt_change_fn changed, void *data);

/* This reports every pair, different or not, each before its descendants. */
size_t nbt_diff_all(const struct nbt *a, const struct nbt *b,
		    const struct nbt_diff_options *options, nbt_change_fn visit, void *data);

/* The index that an item has in a path: A's, or B's if A lacks it. */
static inline uint32_t nbt_pair_index(const struct nbt_pair *pair)
{
	return pair->index[pair->tags[0] ? 0 : 1];
}

/* For the caller to free: the fields of an item's key, such as {Slot:0b}. NULL if it has none. */
struct nbt *nbt_pair_key(const struct nbt_pair *pair);

/* For g_free: the path with keys for indexes wherever it can, such as Items[{Slot:0b}].count. */
char *nbt_pair_keyed_path(const struct nbt_pair *pair);
