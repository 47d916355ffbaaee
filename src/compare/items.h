/* Which item totals differ between two sides, and where the items went. It never changes. */
#pragma once

#include "compare/blocks.h"
#include "compare/item_moves.h"

/* Past this many gains and losses, the totals are still counted, but no item is followed. */
#define ITEM_CHANGE_LIMIT 250000

struct item_total {
	const char *id;	   /* in full, and interned */
	int64_t a, b;	   /* in all that was compared of each side */
	int64_t generated; /* the part of b - a that lies in generated chunks */
};

struct item_comparison {
	/* Of struct item_total, those that differ: the largest change first, `generated` aside. */
	GArray *totals;
	size_t only_generated;	     /* how many of them, the last, differ by `generated` alone */
	GArray *moves;		     /* of struct item_move, the most telling first */
	size_t routine;		     /* how many of them, the last, are routine */
	bool past_limit;	     /* there are no moves, because of ITEM_CHANGE_LIMIT */
	bool has_containers;	     /* block entities were counted */
	struct comparison *entities; /* a reference; NULL if they were not counted */
};

/*
 * Counts the items in what was compared; either comparison may be NULL. It reads the holders that
 * differ, and all of side A only if a total differs. NULL if it is cancelled or a file has changed.
 */
struct item_comparison *compare_items(const struct comparison *entities,
				      const struct block_comparison *blocks, struct task *task,
				      GError **error);
void item_comparison_free(struct item_comparison *items); /* takes NULL */
DEFINE_AUTOPTR(item_comparison, item_comparison_free)

/* For g_free: "elytra ×1 left chest at 4 5 6, turned up ...". It may hold controls from a file. */
char *item_move_text(const struct item_comparison *items, const struct item_move *move);

/* The fork that has the record of a holder on side 0 or 1. NULL for a block entity. */
const struct fork *item_holder_fork(const struct item_comparison *items,
				    const struct item_holder *holder, int side);
