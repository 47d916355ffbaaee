#include "ui/session/item_diff.h"

struct item_diff *item_diff_new(struct comparison *entities, struct block_comparison *blocks)
{
	struct item_diff item_diff = {
		.lines = g_ptr_array_new_with_free_func(g_free),
		.entities = entities ? comparison_ref(entities) : NULL,
		.blocks = blocks ? block_comparison_ref(blocks) : NULL,
	};

	return g_atomic_rc_box_dup(sizeof(item_diff), &item_diff);
}

struct item_diff *item_diff_ref(struct item_diff *item_diff)
{
	return g_atomic_rc_box_acquire(item_diff);
}

static void item_diff_clear(void *data)
{
	struct item_diff *item_diff = data;

	item_comparison_free(item_diff->items);
	g_ptr_array_unref(item_diff->lines);
	comparison_unref(item_diff->entities);
	block_comparison_unref(item_diff->blocks);
}

void item_diff_unref(void *item_diff)
{
	g_atomic_rc_box_release_full(item_diff, item_diff_clear);
}

bool item_diff_work(void *data, struct task *task, GError **error)
{
	struct item_diff *item_diff = data;
	struct item_comparison *items =
		compare_items(item_diff->entities, item_diff->blocks, task, error);

	if (!items)
		return false;
	item_diff->items = items;
	for (size_t i = 0; i < MIN(items->moves->len - items->routine, LISTED_MOVE_LIMIT); i++)
		g_ptr_array_add(
			item_diff->lines,
			item_move_text(items, &g_array_index(items->moves, struct item_move, i)));
	return true;
}
