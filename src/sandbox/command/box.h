/* The boxes of cells that block commands work on, and the bounds of the world. */
#pragma once

#include "sandbox/command/call.h"

#define OUT_OF_WORLD "That position is out of this world!"

/* Tells whether a position is within the horizontal bounds and its dimension's build height. */
bool cell_in_world(struct cell_pos pos);

struct box {
	struct cell_pos low, high; /* inclusive */
	int32_t volume;
};

/* Makes a box from two opposite corners. More than BLOCKS_EDIT_LIMIT cells is ERROR_LIMIT. */
bool box_between(struct box *box, struct cell_pos a, struct cell_pos b, GError **error);
bool box_in_world(const struct box *box);
/* Returns a box of the same size at another low corner, which must be in the world. */
struct box box_moved(const struct box *box, struct cell_pos low);
bool box_overlaps(const struct box *a, const struct box *b);

/* Returns the position of cell number `index`, which must be less than the volume. */
struct cell_pos box_cell(const struct box *box, int32_t index);
bool box_has_on_face(const struct box *box, struct cell_pos pos);
