/* Reads the items of two compared sides, on every core. Private to this folder. */
#pragma once

#include "compare/items.h"

struct item_scan {
	const struct comparison *entities;     /* may be NULL */
	const struct block_comparison *blocks; /* may be NULL */
	struct task *task;
	GHashTable *totals; /* from an interned id to its struct item_total */
	GArray *changes;    /* of struct item_change; it stops growing just past the limit */
};

/* Reads the holders that differ. It fills `changes`, and leaves b - a in each total's `b`. */
bool item_scan_changes(struct item_scan *scan, GError **error);

/* Counts all of side A, for the ids that `totals` has, and adds that to both `a` and `b`. */
bool item_scan_totals(struct item_scan *scan, GError **error);
