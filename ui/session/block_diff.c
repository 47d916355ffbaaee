#include "ui/session/block_diff.h"

#include "ui/session/side.h"

struct collector {
	struct block_diff *block_diff;
	uint32_t chunk;
};

struct block_diff *block_diff_new(const struct fork *a, struct comparison *comparison,
				  struct block_options options)
{
	struct block_diff block_diff = {
		.changes = g_array_new(FALSE, FALSE, sizeof(struct listed_change)),
		.strings = g_string_chunk_new(4096),
		.paths = {g_strdup(a->dir), comparison ? g_strdup(comparison->b->dir) : NULL},
		.comparison = comparison ? comparison_ref(comparison) : NULL,
		.options = options,
	};

	return g_atomic_rc_box_dup(sizeof(block_diff), &block_diff);
}

struct block_diff *block_diff_ref(const struct block_diff *block_diff)
{
	return block_diff ? g_atomic_rc_box_acquire((void *)block_diff) : NULL;
}

static void block_diff_clear(void *data)
{
	struct block_diff *block_diff = data;

	block_comparison_unref(block_diff->blocks);
	g_clear_pointer(&block_diff->comparison, comparison_unref);
	g_free(block_diff->problem);
	g_array_unref(block_diff->changes);
	g_string_chunk_free(block_diff->strings);
	g_free(block_diff->paths[A]);
	g_free(block_diff->paths[B]);
}

void block_diff_unref(void *block_diff)
{
	g_atomic_rc_box_release_full(block_diff, block_diff_clear);
}

static const char *keep_text(struct block_diff *block_diff, const char *text)
{
	return text ? g_string_chunk_insert_const(block_diff->strings, text) : NULL;
}

static void keep_change(const struct block_change *change, void *data)
{
	const struct collector *collector = data;
	struct block_diff *block_diff = collector->block_diff;
	struct listed_change kept = {*change, collector->chunk};

	if (block_diff->changes->len == LISTED_CHANGE_LIMIT)
		return;
	kept.change.block_entity = keep_text(block_diff, change->block_entity);
	kept.change.path = keep_text(block_diff, change->path);
	kept.change.a = keep_text(block_diff, change->a);
	kept.change.b = keep_text(block_diff, change->b);
	g_array_append_val(block_diff->changes, kept);
}

bool block_diff_work(void *data, struct task *task, GError **error)
{
	struct block_diff *block_diff = data;
	g_autoptr(input_t) a = input_new(block_diff->paths[A]);
	g_autoptr(input_t) b = block_diff->paths[B] ? input_new(block_diff->paths[B]) : NULL;
	g_autoptr(block_comparison_t) blocks =
		compare_blocks(a, b, &block_diff->options, task, error);
	g_autoptr(block_reader_t) reader = blocks ? block_reader_new(blocks) : NULL;
	struct collector collector = {block_diff, 0};

	if (!blocks)
		return false;
	for (; collector.chunk < blocks->changed_count &&
	       block_diff->changes->len < LISTED_CHANGE_LIMIT;
	     collector.chunk++)
		if (!task_continues(task, error) ||
		    !block_reader_read(reader, &blocks->changed[collector.chunk], keep_change,
				       &collector, error))
			return false;
	block_diff->blocks = g_steal_pointer(&blocks);
	return true;
}
