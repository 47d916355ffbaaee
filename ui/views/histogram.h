/* Counts as bars, A beside B: of entity types, and of blocks. */
#pragma once

#include "compare/compare.h"
#include "ui/term/canvas.h"

/* Zero it to start, and add every row before drawing one. */
struct histogram {
	int name_cells;
	size_t largest;
};

void histogram_add(struct histogram *histogram, struct count_row row);

/* With `total` above 0 it shows A alone, as a share of that. */
void histogram_draw(const struct histogram *histogram, struct count_row row, size_t total,
		    struct pen *pen);
