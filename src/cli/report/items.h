/* The item totals that differ, and where the items went. */
#pragma once

#include "compare/items.h"

/* It prints nothing if no item differs. `top` is the most rows of each list, or 0 for all. */
void report_items(const struct item_comparison *items, size_t top);

/* Prints the members `items` and `itemMoves` of the report that is open. */
void report_items_json(const struct item_comparison *items);
