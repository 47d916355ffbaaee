/* `clone` copies or moves a box of blocks. */
#include "sandbox/command/args/block.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/box.h"

/* These enums are in the order of the choices in the forms. */
enum clone_mask {
	MASK_REPLACE,
	MASK_MASKED
};
enum clone_mode {
	CLONE_NORMAL,
	CLONE_FORCE,
	CLONE_MOVE
};

/* Every block is read before any is written, so the boxes may overlap. */
struct copied {
	int32_t index; /* in either box */
	const struct block_state *state;
	struct nbt *data;
};

static void copied_clear(gpointer copied)
{
	nbt_free(((struct copied *)copied)->data);
}

static struct cell_pos cell_in(const struct call *call, const char *name, const char *dimension)
{
	struct cell_pos pos = call_cell(call, name);

	if (call_arg(call, dimension))
		pos.dimension = call_text(call, dimension);
	return pos;
}

static GArray *copy_cells(const struct call *call, const struct box *box, GError **error)
{
	g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(struct copied));
	g_auto(block_filter_t) filter = {.spec = call_block(call, "filter")};
	bool masked = call_integer(call, "mask", MASK_REPLACE) == MASK_MASKED;

	g_array_set_clear_func(cells, copied_clear);
	for (int32_t i = 0; i < box->volume; i++) {
		struct cell_pos pos = box_cell(box, i);
		struct copied cell = {.index = i, .state = block_get(call->world, pos)};
		const struct nbt *data = block_data(call->world, pos);
		bool passes;

		if (!block_filter_test(&filter, call, pos, &passes, error))
			return NULL;
		if (!passes || (masked && block_state_is_air(cell.state)))
			continue;
		cell.data = data ? nbt_copy(data) : NULL;
		g_array_append_val(cells, cell);
	}
	return g_steal_pointer(&cells);
}

/* As in the game, a cell counts even if it already held the same block. */
static int32_t paste_cells(struct world *world, const struct box *box, const GArray *cells)
{
	int32_t count = 0;

	for (guint i = 0; i < cells->len; i++) {
		const struct copied *cell = &g_array_index(cells, struct copied, i);
		struct cell_pos pos = box_cell(box, cell->index);

		if (cell_in_world(pos)) {
			block_put(world, pos, cell->state, cell->data);
			count++;
		}
	}
	return count;
}

static bool clone_box(struct call *call, GError **error)
{
	enum clone_mode mode = call_integer(call, "mode", CLONE_NORMAL);
	struct cell_pos corner = cell_in(call, "destination", "target");
	g_autoptr(GArray) cells = NULL;
	struct box from, to;
	int32_t count;

	if (!box_between(&from, cell_in(call, "begin", "source"), cell_in(call, "end", "source"),
			 error))
		return false;
	if (!box_in_world(&from) || !cell_in_world(corner))
		return call_fail(call, OUT_OF_WORLD);
	to = box_moved(&from, corner);
	if (mode == CLONE_NORMAL && box_overlaps(&from, &to))
		return call_fail(call, "The source and destination areas cannot overlap");
	cells = copy_cells(call, &from, error);
	if (!cells)
		return false;
	for (guint i = 0; mode == CLONE_MOVE && i < cells->len; i++)
		block_put(call->world,
			  box_cell(&from, g_array_index(cells, struct copied, i).index), NULL,
			  NULL);
	count = paste_cells(call->world, &to, cells);
	if (count == 0)
		return call_fail(call, "No blocks were cloned");
	return call_succeed(call, count, "Successfully cloned %d block(s)", count);
}

#define AREA " <begin:block_pos> <end:block_pos>"
#define FROM " from <source:id>"
#define TO " to <target:id>"
#define CORNER " <destination:block_pos>"
#define MODE " [<mode:normal|force|move>]"
#define MASKS(start) \
	{start " [<mask:replace|masked>]" MODE, clone_box, 0}, \
	{ \
		start " filtered <filter:block_predicate>" MODE, clone_box, 0 \
	}

const struct form clone_forms[] = {
	MASKS("clone" AREA CORNER),
	MASKS("clone" AREA CORNER " strict"),
	MASKS("clone" AREA TO CORNER),
	MASKS("clone" AREA TO CORNER " strict"),
	MASKS("clone" FROM AREA CORNER),
	MASKS("clone" FROM AREA CORNER " strict"),
	MASKS("clone" FROM AREA TO CORNER),
	MASKS("clone" FROM AREA TO CORNER " strict"),
	{0},
};
