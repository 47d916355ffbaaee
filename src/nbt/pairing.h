/* Decides which item of one list to compare with which of another. Private to this folder. */
#pragma once

#include "nbt/diff.h"

/* Each array holds A's, then B's. */
struct pairing {
	struct nbt *const *items[2];
	uint32_t count[2];
	/* A flag for each item, or NULL. Ignored items pair only among themselves. */
	const bool *ignored[2];
	const struct list_key *key; /* NULL if the items pair in order */
	const struct nbt_diff_options *options;
};

struct item_pair {
	uint32_t index[2]; /* NBT_NO_ITEM where a side lacks it */
	bool repeated;	   /* on one side or both, another item has the same key */
};

/* Sets `key` to the first of the list's keys that every item has, ignored items aside. */
void pairing_choose_key(struct pairing *pairing, const char *list, const char *within);

/*
 * A GArray of struct item_pair for the caller to unref: A's items in order, then those that only B
 * has. The n-th item with a key pairs with the n-th with that key. NULL stands for a list with no
 * key and nothing ignored, where each item pairs with the one at its own index.
 */
GArray *pairing_pair(const struct pairing *pairing);
