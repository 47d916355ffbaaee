/* The game's lists whose order means nothing, and what tells their items apart. */
#pragma once

#include "nbt/nbt.h"

#define KEY_FIELD_LIMIT 3

/* One way that a list is keyed. With no fields it is a set, where an item is its own key. */
struct list_key {
	const char *list;			 /* the name of the member that holds it */
	const char *fields[KEY_FIELD_LIMIT + 1]; /* NULL-ended */
	const char *within; /* the name of the member around it, or NULL for any */
	bool by_position;   /* an item's index is its slot, and so its key */
};

/* The next key after `previous` (NULL: the first) for a list of this name, or NULL. */
const struct list_key *list_key_next(const struct list_key *previous, const char *list,
				     const char *within);

/* Whether the item has every field of the key. */
bool list_key_fits(const struct list_key *key, const struct nbt *item);

/* Whether a member of this name holds a data pack's own data, where every list keeps its order. */
bool list_key_is_custom_data(const char *member);
