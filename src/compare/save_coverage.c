#include "compare/save_coverage.h"

#include "input/input.h"

static char *coverage_of(const struct fork *fork, const struct save *compared)
{
	g_autoptr(save_t) source = fork && fork->is_save ? input_world_of(fork) : NULL;
	const struct save *save = source ?: compared;

	return save ? g_strdup(save->coverage) : NULL;
}

void save_coverage_list(GPtrArray *narrowed, const struct comparison *entities,
			const struct block_comparison *blocks)
{
	g_autofree char *a =
		coverage_of(entities ? entities->a : NULL, blocks ? blocks->saves[0] : NULL);
	g_autofree char *b =
		coverage_of(entities ? entities->b : NULL, blocks ? blocks->saves[1] : NULL);

	if (a && g_strcmp0(a, b) == 0) {
		g_ptr_array_add(narrowed, g_steal_pointer(&a));
		return;
	}
	if (a)
		g_ptr_array_add(narrowed, g_strconcat("A is ", a, NULL));
	if (b)
		g_ptr_array_add(narrowed, g_strconcat("B is ", b, NULL));
}
