/* The crowded blocks and chunks that the Overview names. */
#pragma once

#include "fork/crowds.h"
#include "ui/term/canvas.h"

#define CROWD_ROWS_OF_A_KIND 3

struct crowd_row {
	const struct crowd *crowd; /* borrowed */
	bool is_chunk;
};

struct crowd_rows {
	struct crowd_row rows[2 * CROWD_ROWS_OF_A_KIND];
	size_t count;
};

/*
 * Picks the crowded blocks, and then the chunks that are crowded apart from a block that was
 * picked. `crowds` may be NULL.
 */
struct crowd_rows crowd_rows_pick(const struct crowds *crowds);

/* For g_free: "block 1 64 0" or "chunk 0,0", with the dimension unless that is the overworld. */
char *crowd_row_place(struct crowd_row row);
void crowd_row_draw(const struct crowd_rows *rows, size_t index, struct pen *pen);
