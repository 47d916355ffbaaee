#include "sandbox/world/schedule.h"

#include <string.h>

/* Both trees have the same entries as their keys, and the first owns them. */
struct schedule {
	GTree *by_due, *by_function;
	uint64_t added;
};

static int compare_functions(const struct scheduled *a, const struct scheduled *b)
{
	return a->id != b->id ? strcmp(a->id, b->id) : b->is_tag - a->is_tag;
}

static int compare_ticks(const struct scheduled *a, const struct scheduled *b)
{
	return (a->due > b->due) - (a->due < b->due);
}

static int due_order(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
	const struct scheduled *left = a, *right = b;

	return compare_ticks(a, b) ?: (left->order > right->order) - (left->order < right->order);
}

static int function_order(const void *a, const void *b)
{
	return compare_functions(a, b) ?: compare_ticks(a, b);
}

struct schedule *schedule_new(void)
{
	struct schedule *schedule = g_new0(struct schedule, 1);

	schedule->by_due = g_tree_new_full(due_order, NULL, g_free, NULL);
	schedule->by_function = g_tree_new(function_order);
	return schedule;
}

void schedule_free(struct schedule *schedule)
{
	g_tree_unref(schedule->by_function);
	g_tree_unref(schedule->by_due);
	g_free(schedule);
}

void schedule_add(struct schedule *schedule, struct scheduled entry)
{
	struct scheduled *kept;

	if (g_tree_lookup_node(schedule->by_function, &entry))
		return;
	entry.order = schedule->added++;
	kept = g_memdup2(&entry, sizeof(entry));
	g_tree_insert(schedule->by_function, kept, NULL);
	g_tree_insert(schedule->by_due, kept, NULL);
}

static void drop(struct schedule *schedule, struct scheduled entry)
{
	g_tree_remove(schedule->by_function, &entry);
	g_tree_remove(schedule->by_due, &entry);
}

guint schedule_cancel(struct schedule *schedule, const char *id, bool is_tag)
{
	const struct scheduled earliest = {.id = id, .is_tag = is_tag, .due = INT64_MIN};

	for (guint count = 0;; count++) {
		GTreeNode *node = g_tree_lower_bound(schedule->by_function, &earliest);
		const struct scheduled *entry = node ? g_tree_node_key(node) : NULL;

		if (!entry || compare_functions(entry, &earliest) != 0)
			return count;
		drop(schedule, *entry);
	}
}

bool schedule_take(struct schedule *schedule, int64_t now, struct scheduled *entry)
{
	GTreeNode *node = g_tree_node_first(schedule->by_due);
	const struct scheduled *first = node ? g_tree_node_key(node) : NULL;

	if (!first || first->due > now)
		return false;
	*entry = *first;
	drop(schedule, *entry);
	return true;
}

size_t schedule_count(const struct schedule *schedule)
{
	return g_tree_nnodes(schedule->by_due);
}

GArray *schedule_list(const struct schedule *schedule)
{
	GArray *list = g_array_new(FALSE, FALSE, sizeof(struct scheduled));

	for (GTreeNode *node = g_tree_node_first(schedule->by_due); node;
	     node = g_tree_node_next(node))
		g_array_append_vals(list, g_tree_node_key(node), 1);
	return list;
}
