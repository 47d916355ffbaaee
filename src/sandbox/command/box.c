#include "sandbox/command/box.h"
#include "registry/bounds.h"

#include <string.h>

static bool in_build_height(struct cell_pos pos)
{
	if (strcmp(pos.dimension, "minecraft:overworld") == 0)
		return pos.y >= -64 && pos.y < 320;
	if (strcmp(pos.dimension, "minecraft:the_nether") == 0 ||
	    strcmp(pos.dimension, "minecraft:the_end") == 0)
		return pos.y >= 0 && pos.y < 256;
	/* A custom dimension gets the greatest height that the game allows. */
	return pos.y >= -2032 && pos.y < 2032;
}

bool cell_in_world(struct cell_pos pos)
{
	return pos.x >= -WORLD_HORIZONTAL_LIMIT && pos.x < WORLD_HORIZONTAL_LIMIT &&
	       pos.z >= -WORLD_HORIZONTAL_LIMIT && pos.z < WORLD_HORIZONTAL_LIMIT &&
	       in_build_height(pos);
}

static double span(int32_t low, int32_t high)
{
	return (double)high - low + 1;
}

bool box_between(struct box *box, struct cell_pos a, struct cell_pos b, GError **error)
{
	struct cell_pos low = {a.dimension, MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)};
	struct cell_pos high = {a.dimension, MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)};
	double volume = span(low.x, high.x) * span(low.y, high.y) * span(low.z, high.z);

	if (volume > BLOCKS_EDIT_LIMIT)
		return fail(error, ERROR_LIMIT,
			    "too many blocks in the area: %.0f, and the limit is %d", volume,
			    BLOCKS_EDIT_LIMIT);
	*box = (struct box){low, high, (int32_t)volume};
	return true;
}

bool box_in_world(const struct box *box)
{
	return cell_in_world(box->low) && cell_in_world(box->high);
}

struct box box_moved(const struct box *box, struct cell_pos low)
{
	struct cell_pos high = {low.dimension, low.x + (box->high.x - box->low.x),
				low.y + (box->high.y - box->low.y),
				low.z + (box->high.z - box->low.z)};

	return (struct box){low, high, box->volume};
}

bool box_overlaps(const struct box *a, const struct box *b)
{
	return a->low.dimension == b->low.dimension && a->low.x <= b->high.x &&
	       b->low.x <= a->high.x && a->low.y <= b->high.y && b->low.y <= a->high.y &&
	       a->low.z <= b->high.z && b->low.z <= a->high.z;
}

struct cell_pos box_cell(const struct box *box, int32_t index)
{
	int32_t width = box->high.x - box->low.x + 1, depth = box->high.z - box->low.z + 1;

	return (struct cell_pos){box->low.dimension, box->low.x + index % width,
				 box->low.y + index / width / depth,
				 box->low.z + index / width % depth};
}

bool box_has_on_face(const struct box *box, struct cell_pos pos)
{
	return pos.x == box->low.x || pos.x == box->high.x || pos.y == box->low.y ||
	       pos.y == box->high.y || pos.z == box->low.z || pos.z == box->high.z;
}
