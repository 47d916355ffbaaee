#include "fork/order.h"

#include <inttypes.h>

#define MISSING_NAMED 8

/* The line on which each value of `order` first appears. */
struct first_lines {
	uint32_t *in_range;  /* for 0 to count - 1; 0 where it is unused */
	GHashTable *outside; /* for the other values */
};

void order_collect(GArray *misplaced, const struct batch *batch, size_t first)
{
	for (guint i = 0; i < batch->orders->len; i++) {
		struct misplaced_record record = {first + i,
						  g_array_index(batch->orders, int64_t, i)};

		if (record.order != record.index)
			g_array_append_val(misplaced, record);
	}
}

static void note_use(struct table *table, struct first_lines *seen, size_t index, int64_t order)
{
	bool in_range = order >= 0 && (uint64_t)order < table->count;
	uint32_t line = table->records[index].line;
	uint32_t earlier = in_range ? seen->in_range[order]
				    : GPOINTER_TO_UINT(g_hash_table_lookup(seen->outside, &order));

	if (earlier)
		table_add_issue(table, table_record_issue(table, ISSUE_ORDER_DUPLICATE, index),
				"order %" PRId64 " is also on line %u", order, earlier);
	else if (in_range)
		seen->in_range[order] = line;
	else
		g_hash_table_insert(seen->outside, g_memdup2(&order, sizeof(order)),
				    GUINT_TO_POINTER(line));
}

static void check_missing(struct table *table, const uint32_t *first_lines)
{
	g_autoptr(GString) values = g_string_new(NULL);
	size_t missing = 0;

	for (size_t order = 0; order < table->count; order++)
		if (!first_lines[order] && missing++ < MISSING_NAMED)
			g_string_append_printf(values, "%s%zu", values->len ? ", " : "", order);
	if (missing > MISSING_NAMED)
		g_string_append_printf(values, " and %zu more", missing - MISSING_NAMED);
	if (missing)
		table_add_issue(table, FORK_ISSUE(ISSUE_ORDER_MISSING), "no record has order %s",
				values->str);
}

void order_check(struct table *table, const GArray *misplaced)
{
	struct first_lines seen;
	guint next = 0;

	if (!misplaced->len)
		return;
	seen.in_range = g_new0(uint32_t, table->count);
	seen.outside = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
	for (size_t index = 0; index < table->count; index++) {
		int64_t order = (int64_t)index;

		if (next < misplaced->len &&
		    g_array_index(misplaced, struct misplaced_record, next).index == index)
			order = g_array_index(misplaced, struct misplaced_record, next++).order;
		if (order == NO_ORDER)
			continue;
		if (order != (int64_t)index)
			table_add_issue(
				table, table_record_issue(table, ISSUE_ORDER_MISMATCH, index),
				"order is %" PRId64 ", but this is record %zu", order, index);
		note_use(table, &seen, index, order);
	}
	check_missing(table, seen.in_range);
	g_free(seen.in_range);
	g_hash_table_unref(seen.outside);
}
