/* Lines up two orders whose records are already paired. */
#pragma once

#include "compare/compare.h"

/* Sets `aligned`, MARK_REORDERED and their counts, in O(n log n). */
void align_orders(struct comparison *comparison);
