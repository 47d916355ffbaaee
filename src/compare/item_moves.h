/* Pairs the items that holders lost with those that others gained. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* An entity or a block entity, on one side. */
struct item_holder {
	const char *type;      /* interned; NULL for no holder at all */
	const char *dimension; /* of a block entity, interned; NULL for an entity */
	int32_t pos[3];	       /* of a block entity */
	uint32_t record;       /* of an entity, in its side's fork */
};

/* How well something other than a player's doing explains a change. The least comes first. */
enum item_cause {
	ITEM_CAUSE_UNKNOWN,
	ITEM_CAUSE_SPAWNING,   /* a mob or a dropped item came or went, and the item with it */
	ITEM_CAUSE_GENERATION, /* the game generated its chunk between the sides */
};

/* What one holder has more or less of in B. */
struct item_change {
	const char *id; /* in full, and interned */
	uint64_t components;
	int64_t count;	 /* negative for a loss */
	uint64_t serial; /* the same for all changes of a holder, and for no others */
	enum item_cause cause;
	struct item_holder holder;
};

struct item_move {
	const char *id; /* in full, and interned */
	int64_t count;
	struct item_holder from, to; /* in A and in B; one of them may have no type */
	bool altered;		     /* what turned up has the same id, but other components */
	bool routine; /* it only came or went with a mob or as a dropped item; these come last */
	int rank;     /* lower is more telling */
};

/* Whether people keep things in it, as they do not in a mob or a dropped item. */
bool item_holder_is_storage(const struct item_holder *holder);

/*
 * Returns an array of struct item_move, the most telling first, and uses `changes` up. An item that
 * only changed where it was is no move, and nor is one that only came with a generated chunk.
 */
GArray *item_moves_find(GArray *changes);
