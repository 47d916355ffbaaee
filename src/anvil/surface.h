/* Reads the top block of some columns of a dimension, and only the chunks that hold them. */
#pragma once

#include "anvil/save.h"
#include "base/task.h"
#include "registry/ground.h"

/* There is a column at each pair of an x and a z. Both lists ascend, and neither is empty. */
struct surface_grid {
	const int32_t *xs, *zs;
	int width, height;
	uint8_t *ground; /* an enum ground for each column, a row of `width` after another */
	int32_t *
		heights; /* the y of each top block that is found, in the same order; may be NULL */
};

/*
 * Fills in the columns that are still GROUND_NONE. In the Nether it looks under the roof. Whatever
 * cannot be read stays as it is, so the result is false only if the task is cancelled.
 */
bool surface_read(const struct save_dimension *dimension, const struct surface_grid *grid,
		  struct task *task, GError **error);
