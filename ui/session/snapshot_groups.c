#include "ui/session/snapshot_groups.h"

#include "run/groups.h"

struct snapshot_groups {
	struct diff_options options;
	GPtrArray *dirs;     /* of the entries that may agree with another */
	GHashTable *numbers; /* from one of `dirs` to its group */
};

struct snapshot_groups *snapshot_groups_new(const GPtrArray *entries,
					    const struct diff_options *options)
{
	struct snapshot_groups *self = g_new0(struct snapshot_groups, 1);

	self->options = *options;
	self->dirs = g_ptr_array_new_with_free_func(g_free);
	self->numbers = g_hash_table_new(g_str_hash, g_str_equal);
	for (guint i = 0; i < entries->len; i++) {
		const struct catalog_entry *entry = entries->pdata[i];

		/* To group saves would mean reading all of each. */
		if (!entry->problem && !entry->issue_count && !entry->is_save)
			g_ptr_array_add(self->dirs, g_strdup(entry->dir));
	}
	return self;
}

bool snapshot_groups_work(void *data, struct task *task, GError **error)
{
	struct snapshot_groups *self = data;
	g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)input_free);
	g_autoptr(GPtrArray) groups = NULL;

	for (guint i = 0; i < self->dirs->len; i++)
		g_ptr_array_add(inputs, input_new(self->dirs->pdata[i]));
	groups = groups_find((struct input **)inputs->pdata, inputs->len, &self->options, NULL,
			     NULL, task, error);
	for (guint number = 0; groups && number < groups->len; number++) {
		const GArray *group = groups->pdata[number];

		for (guint i = 0; i < group->len; i++)
			g_hash_table_insert(self->numbers,
					    self->dirs->pdata[g_array_index(group, guint, i)],
					    GUINT_TO_POINTER(number + 1));
	}
	return groups;
}

void snapshot_groups_free(void *data)
{
	struct snapshot_groups *self = data;

	g_hash_table_unref(self->numbers);
	g_ptr_array_unref(self->dirs);
	g_free(self);
}

void snapshot_groups_apply(const struct snapshot_groups *groups, GPtrArray *entries)
{
	for (guint i = 0; i < entries->len; i++) {
		struct catalog_entry *entry = entries->pdata[i];

		entry->group = GPOINTER_TO_UINT(g_hash_table_lookup(groups->numbers, entry->dir));
	}
	catalog_order(entries);
}
