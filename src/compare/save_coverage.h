/* Tells a verdict when a side is less than a whole save, or one save of several. */
#pragma once

#include "compare/diff_scope.h"

/* Appends a text for each such side, once if both have the same. Either comparison may be NULL. */
void save_coverage_list(GPtrArray *narrowed, const struct comparison *entities,
			const struct block_comparison *blocks);
