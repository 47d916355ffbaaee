#include "ui/session/block_diff.h"

#include "ui/session/side.h"

struct block_diff *block_diff_new(const struct fork *a, struct comparison *comparison,
				  struct block_options options)
{
	struct block_diff block_diff = {
		.forks = {fork_ref((struct fork *)a), comparison ? fork_ref(comparison->b) : NULL},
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
	fork_unref(block_diff->forks[A]);
	fork_unref(block_diff->forks[B]);
}

void block_diff_unref(void *block_diff)
{
	g_atomic_rc_box_release_full(block_diff, block_diff_clear);
}

bool block_diff_work(void *data, struct task *task, GError **error)
{
	struct block_diff *block_diff = data;
	g_autoptr(input_t) a = input_of(block_diff->forks[A]);
	g_autoptr(input_t) b = block_diff->forks[B] ? input_of(block_diff->forks[B]) : NULL;

	block_diff->blocks = compare_blocks(a, b, &block_diff->options, task, error);
	return block_diff->blocks != NULL;
}
