/* The conditions of `execute` about blocks, chunks and dimensions. */
#include <string.h>

#include "sandbox/command/args/block.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/box.h"

static bool if_block(struct call *call, GError **error)
{
	g_auto(block_filter_t) filter = {.spec = call_block(call, "block")};
	struct cell_pos pos = call_cell(call, "pos");
	bool passes;

	if (!cell_in_world(pos))
		return call_fail(call, OUT_OF_WORLD);
	return block_filter_test(&filter, call, pos, &passes, error) &&
	       call_condition(call, passes);
}

static bool cells_equal(const struct world *world, struct cell_pos a, struct cell_pos b)
{
	const struct nbt *left = block_data(world, a), *right = block_data(world, b);

	return block_get(world, a) == block_get(world, b) &&
	       (left && right ? nbt_equal(left, right) : left == right);
}

/* Returns how many cells were compared, or -1 if any differ. */
static int32_t compare_boxes(const struct world *world, const struct box *from,
			     const struct box *to, bool masked)
{
	int32_t count = 0;

	for (int32_t i = 0; i < from->volume; i++) {
		struct cell_pos pos = box_cell(from, i);

		if (masked && !block_get(world, pos))
			continue;
		if (!cells_equal(world, pos, box_cell(to, i)))
			return -1;
		count++;
	}
	return count;
}

static bool if_blocks(struct call *call, GError **error)
{
	struct cell_pos corner = call_cell(call, "destination");
	bool masked = strcmp(call_text(call, "scan"), "masked") == 0;
	struct box from, to;
	int32_t count;

	if (!box_between(&from, call_cell(call, "start"), call_cell(call, "end"), error))
		return false;
	if (!box_in_world(&from) || !cell_in_world(corner))
		return call_fail(call, OUT_OF_WORLD);
	to = box_moved(&from, corner);
	count = compare_boxes(call->world, &from, &to, masked);
	if (count != 0)
		return call_condition(call, MAX(count, 0));
	/* With nothing to compare, the boxes match. */
	if (call_arg(call, "next") || strcmp(call_text(call, "sense"), "unless") == 0)
		return call_condition(call, 1);
	return call_succeed(call, 0, "Test passed, count: 0");
}

static bool if_loaded(struct call *call, GError **error G_GNUC_UNUSED)
{
	return call_condition(call, 1);
}

static bool if_dimension(struct call *call, GError **error G_GNUC_UNUSED)
{
	return call_condition(call, call_text(call, "dimension") == call->source->dimension);
}

#define IF(test) "execute <sense:if|unless> " test " [<next:execute>]"

const struct form execute_if_block_forms[] = {
	{IF("block <pos:block_pos> <block:block_predicate>"), if_block, 0},
	{IF("blocks <start:block_pos> <end:block_pos> <destination:block_pos> <scan:all|masked>"),
	 if_blocks, 0},
	{IF("loaded <pos:block_pos>"), if_loaded, 0},
	{IF("dimension <dimension:id>"), if_dimension, 0},
	{0},
};
