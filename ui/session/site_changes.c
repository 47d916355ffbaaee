#include "ui/session/site_changes.h"

struct site_window *site_window_new(const struct block_diff *block_diff, const struct site *site,
				    size_t first, size_t most, const struct site_window *earlier)
{
	struct site_window window = {
		.first = first,
		.most = most,
		.blocks = g_array_new(FALSE, FALSE, sizeof(struct changed_block)),
		.block_diff = block_diff_ref(block_diff),
		.site = site,
		.states = g_string_chunk_new(4096),
		.starts = earlier ? g_array_copy(earlier->starts)
				  : g_array_new(FALSE, FALSE, sizeof(size_t)),
	};

	if (!earlier)
		g_array_append_val(window.starts, (size_t){0});
	return g_atomic_rc_box_dup(sizeof(window), &window);
}

struct site_window *site_window_ref(struct site_window *window)
{
	return g_atomic_rc_box_acquire(window);
}

static void site_window_clear(void *data)
{
	struct site_window *window = data;

	g_array_unref(window->blocks);
	g_array_unref(window->starts);
	g_string_chunk_free(window->states);
	block_diff_unref(window->block_diff);
}

void site_window_unref(void *window)
{
	g_atomic_rc_box_release_full(window, site_window_clear);
}

struct collector {
	struct site_window *window;
	const struct site_part *part;
	size_t number; /* of the next block */
};

/* A chunk can hold the changes of several sites, which the boxes of their parts tell apart. */
static void collect(const struct block_change *change, void *data)
{
	struct collector *collector = data;
	struct site_window *window = collector->window;
	const struct site_box at = {{change->x, change->y, change->z},
				    {change->x, change->y, change->z}};
	struct changed_block block = {.pos = {change->x, change->y, change->z}};

	if (change->block_entity || !site_boxes_near(&at, &collector->part->box, 0))
		return;
	if (collector->number++ < window->first || window->blocks->len == window->most)
		return;
	block.states[0] = g_string_chunk_insert_const(window->states, change->a);
	block.states[1] = g_string_chunk_insert_const(window->states, change->b);
	g_array_append_val(window->blocks, block);
}

bool site_window_work(void *data, struct task *task, GError **error)
{
	struct site_window *window = data;
	const struct block_comparison *blocks = window->block_diff->blocks;
	const GArray *parts = window->site->parts;
	g_autoptr(block_reader_t) reader = block_reader_new(blocks);
	struct collector collector = {.window = window};
	guint part = window->starts->len - 1;

	while (g_array_index(window->starts, size_t, part) > window->first)
		part--;
	collector.number = g_array_index(window->starts, size_t, part);
	for (; part < parts->len && window->blocks->len < window->most; part++) {
		const struct changed_chunk *chunk;

		collector.part = &g_array_index(parts, struct site_part, part);
		chunk = &blocks->changed[collector.part->chunk];
		if (!task_continues(task, error) ||
		    (chunk->tally.blocks &&
		     !block_reader_read(reader, chunk, collect, &collector, error)))
			return false;
		if (part + 1 == window->starts->len)
			g_array_append_val(window->starts, collector.number);
	}
	if (window->blocks->len != MIN(window->most, window->site->blocks - window->first))
		return fail(error, ERROR_INPUT, "the saves have changed since they were compared");
	return true;
}

const struct changed_block *site_window_block(const struct site_window *window, size_t number)
{
	if (number < window->first || number - window->first >= window->blocks->len)
		return NULL;
	return &g_array_index(window->blocks, struct changed_block, number - window->first);
}
