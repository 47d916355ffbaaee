#include "anvil/uuid_repeats.h"

#include <string.h>

/* A member of `seen`, which its first field keys. */
struct sighting {
	struct uuid uuid;
	struct uuid_holder first;
	struct uuid_repeat *repeat; /* borrowed from `list`; NULL while the uuid is unique */
};

static void repeat_free(void *data)
{
	struct uuid_repeat *repeat = data;

	g_array_unref(repeat->holders);
	g_free(repeat);
}

/* False if the uuid was met before. */
static bool add_entry(struct uuid_repeats *repeats, const struct fork_entry *entry)
{
	struct sighting *seen = g_hash_table_lookup(repeats->seen, &entry->uuid);
	struct uuid_holder holder = {.type = g_intern_string(entry->type)};

	memcpy(holder.pos, entry->pos, sizeof(holder.pos));
	if (!seen) {
		struct sighting first = {.uuid = entry->uuid, .first = holder};

		g_hash_table_add(repeats->seen, g_memdup2(&first, sizeof(first)));
		return true;
	}
	if (!seen->repeat) {
		seen->repeat = g_new(struct uuid_repeat, 1);
		seen->repeat->uuid = entry->uuid;
		seen->repeat->holders = g_array_new(FALSE, FALSE, sizeof(holder));
		g_array_append_val(seen->repeat->holders, seen->first);
		g_ptr_array_add(repeats->list, seen->repeat);
	}
	g_array_append_val(seen->repeat->holders, holder);
	return false;
}

bool uuid_repeats_add(struct uuid_repeats *repeats, const struct fork_entry *stack, size_t count,
		      bool skip)
{
	g_autofree bool *is_new = g_new(bool, count);
	bool all_new = true;

	if (!repeats->seen) {
		repeats->seen = g_hash_table_new_full(uuid_hash, uuid_equal, g_free, NULL);
		repeats->list = g_ptr_array_new_with_free_func(repeat_free);
	}
	for (size_t i = 0; i < count; i++) {
		is_new[i] = add_entry(repeats, &stack[i]);
		all_new &= is_new[i];
	}
	for (size_t i = 0; skip && !all_new && i < count; i++)
		if (is_new[i])
			g_hash_table_remove(repeats->seen, &stack[i].uuid);
	return all_new;
}

size_t uuid_repeats_count(const struct uuid_repeats *repeats)
{
	return repeats->list ? repeats->list->len : 0;
}

void uuid_repeats_clear(struct uuid_repeats *repeats)
{
	g_clear_pointer(&repeats->seen, g_hash_table_unref);
	g_clear_pointer(&repeats->list, g_ptr_array_unref);
}
