#include "ui/session/dimensions.h"

#include <string.h>

#include "base/text.h"
#include "input/input.h"

const char *dimensions_first(const struct fork *fork)
{
	g_autofree char *id = text_full_id(fork_first_dimension(fork));

	return g_intern_string(id);
}

static void add_those_of(GPtrArray *ids, const struct fork *fork)
{
	g_autoptr(save_t) save = input_world_of(fork);

	for (guint i = 0; i < save->dimensions->len; i++) {
		const struct save_dimension *dimension = save->dimensions->pdata[i];

		if (dimension->has_chunks && !g_ptr_array_find(ids, dimension->id, NULL))
			g_ptr_array_add(ids, (char *)dimension->id);
	}
}

static int overworld_first(const void *first, const void *second)
{
	const char *a = *(const char *const *)first, *b = *(const char *const *)second;
	int by_overworld = g_str_equal(b, SAVE_OVERWORLD) - g_str_equal(a, SAVE_OVERWORLD);

	return by_overworld ? by_overworld : strcmp(a, b);
}

GPtrArray *dimensions_list(const struct fork *a, const struct fork *b)
{
	GPtrArray *ids = g_ptr_array_new();

	g_ptr_array_add(ids, (char *)dimensions_first(a));
	if (!a->is_save || (b && !b->is_save))
		return ids;
	add_those_of(ids, a);
	if (b)
		add_those_of(ids, b);
	g_ptr_array_sort(ids, overworld_first);
	return ids;
}
