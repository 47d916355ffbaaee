/* `fill` and `setblock` place blocks. There are no block updates, so `strict` is `replace`. */
#include "sandbox/command/args/block.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/box.h"
#include "sandbox/command/resolve_text.h"
#include "sandbox/world/memory.h"

enum fill_mode {
	FILL_REPLACE,
	FILL_KEEP,
	FILL_DESTROY,
	FILL_HOLLOW,
	FILL_OUTLINE
};

/* From 1.21.5, a block that is set again with no NBT keeps its block entity. */
static const struct nbt *data_for(const struct world *world, struct cell_pos pos,
				  const struct block_spec *block)
{
	const struct nbt *old = block->data ? NULL : block_data(world, pos);

	if (old && block_get(world, pos)->id == block->id &&
	    version_at_least(world->policy.version, "1.21.5"))
		return old;
	return block->data;
}

/* Places a block, and returns whether the game counts the cell as changed. */
static bool place(struct world *world, struct cell_pos pos, const struct block_spec *block,
		  enum fill_mode mode)
{
	bool destroyed = mode == FILL_DESTROY && block_put(world, pos, NULL, NULL);

	world->lacks_drops |= destroyed;
	if (mode == FILL_KEEP && !block_state_is_air(block_get(world, pos)))
		return false;
	return block_put(world, pos, block->state, data_for(world, pos, block)) || destroyed;
}

static bool setblock(struct call *call, GError **error)
{
	const struct block_spec *block = call_block(call, "block");
	struct cell_pos pos = call_cell(call, "pos");

	if (!block_check(call->world, block->state, block->data, error))
		return false;
	if (!cell_in_world(pos))
		return call_fail(call, OUT_OF_WORLD);
	if (!place(call->world, pos, block, call->variant) && call->variant != FILL_DESTROY)
		return call_fail(call, "Could not set the block");
	return resolve_block_text(call, pos, error) &&
	       call_succeed(call, 1, "Changed the block at %d, %d, %d", pos.x, pos.y, pos.z);
}

static bool fill_cell(struct world *world, const struct box *box, struct cell_pos pos,
		      const struct block_spec *block, enum fill_mode mode)
{
	if ((mode != FILL_HOLLOW && mode != FILL_OUTLINE) || box_has_on_face(box, pos))
		return place(world, pos, block, mode);
	return mode == FILL_HOLLOW && block_put(world, pos, NULL, NULL);
}

static bool fill(struct call *call, GError **error)
{
	const struct block_spec *block = call_block(call, "block");
	g_auto(block_filter_t) filter = {.spec = call_block(call, "filter")};
	struct box box;
	int32_t count = 0;

	if (!box_between(&box, call_cell(call, "from"), call_cell(call, "to"), error) ||
	    !block_check(call->world, block->state, block->data, error))
		return false;
	if (!box_in_world(&box))
		return call_fail(call, OUT_OF_WORLD);
	if (block->data &&
	    !memory_reserve(call->world, box.volume, memory_of_nbt(block->data), error))
		return false;
	for (int32_t i = 0; i < box.volume; i++) {
		struct cell_pos pos = box_cell(&box, i);
		bool passes;

		if (!block_filter_test(&filter, call, pos, &passes, error))
			return false;
		if (!passes || !fill_cell(call->world, &box, pos, block, call->variant))
			continue;
		if (block->data && !resolve_block_text(call, pos, error))
			return false;
		count++;
	}
	if (count == 0)
		return call_fail(call, "No blocks were filled");
	return call_succeed(call, count, "Successfully filled %d block(s)", count);
}

#define SETBLOCK "setblock <pos:block_pos> <block:block>"
#define FILL "fill <from:block_pos> <to:block_pos> <block:block>"
#define FILTERED FILL " replace <filter:block_predicate>"

const struct form fill_forms[] = {
	{SETBLOCK, setblock, FILL_REPLACE},
	{SETBLOCK " replace", setblock, FILL_REPLACE},
	{SETBLOCK " strict", setblock, FILL_REPLACE},
	{SETBLOCK " keep", setblock, FILL_KEEP},
	{SETBLOCK " destroy", setblock, FILL_DESTROY},
	{FILL, fill, FILL_REPLACE},
	{FILL " replace", fill, FILL_REPLACE},
	{FILL " strict", fill, FILL_REPLACE},
	{FILL " keep", fill, FILL_KEEP},
	{FILL " destroy", fill, FILL_DESTROY},
	{FILL " hollow", fill, FILL_HOLLOW},
	{FILL " outline", fill, FILL_OUTLINE},
	{FILTERED, fill, FILL_REPLACE},
	{FILTERED " strict", fill, FILL_REPLACE},
	{FILTERED " destroy", fill, FILL_DESTROY},
	{FILTERED " hollow", fill, FILL_HOLLOW},
	{FILTERED " outline", fill, FILL_OUTLINE},
	{0},
};
