#include "fork/subset.h"

#include <string.h>

#include "fork/meta.h"
#include "fork/order_hash.h"
#include "fork/store.h"

/* Here and below, `places` has each record's index in the selection, or NO_INDEX. */
static void copy_texts(struct table *table, GArray *to, const GArray *from, const uint32_t *places)
{
	for (guint i = 0; i < from->len; i++) {
		struct side_text entry = g_array_index(from, struct side_text, i);

		if (places[entry.index] != NO_INDEX)
			table_add_text(table, to, places[entry.index], entry.text);
	}
}

static void copy_table(struct table *table, const struct fork *fork, const uint32_t *places)
{
	const struct table *from = &fork->store->table;

	for (size_t i = 0; i < fork->count; i++) {
		struct record *record;

		if (places[i] == NO_INDEX)
			continue;
		record = table_extend(table, 1);
		*record = fork->records[i];
		record->type = table_count_type(table, fork_type(fork, i), 1);
	}
	copy_texts(table, table->odd_uuids, from->odd_uuids, places);
	copy_texts(table, table->vehicles, from->vehicles, places);
	copy_texts(table, table->passengers, from->passengers, places);
	table_finish(table);
}

/* These replace the issues that indexing the uuids has found again. */
static void copy_issues(struct table *table, const struct fork *fork, const uint32_t *places)
{
	g_array_set_size(table->issues, 0);
	for (size_t i = 0; i < fork->issue_count; i++) {
		struct issue issue = fork->issues[i];

		if (issue.index != NO_INDEX)
			issue.index = places[issue.index];
		table_add_issue(table, issue, "%s", issue.message);
	}
}

static GArray *copy_dimensions(const struct fork *fork, const bool *picked)
{
	GArray *dimensions = g_array_copy(fork->dimensions);
	size_t index = 0, before = 0;

	for (guint i = 0; i < dimensions->len; i++) {
		struct dimension_start *start =
			&g_array_index(dimensions, struct dimension_start, i);

		for (; index < start->first; index++)
			before += picked[index];
		start->first = before;
	}
	return dimensions;
}

static void hash_order(struct fork *subset)
{
	struct order_hash *hash = order_hash_new();

	for (size_t i = 0; i < subset->count; i++) {
		const char *uuid = FORK_UUID(subset, i);

		order_hash_add(hash, uuid, strlen(uuid));
	}
	order_hash_finish(hash, subset->order_hash);
	order_hash_free(hash);
}

struct fork *subset_new(struct fork *fork, const bool *picked, const char *selection)
{
	struct fork *subset = g_atomic_rc_box_new0(struct fork);
	g_autofree uint32_t *places = g_new(uint32_t, fork->count + 1);
	struct fork_store *store = store_new();
	uint32_t count = 0;

	*subset = (struct fork){
		.dir = g_strdup(fork->dir),
		.name = g_strdup(fork->name),
		.has_world = fork->has_world,
		.is_save = fork->is_save,
		.dimensions = fork->dimensions ? copy_dimensions(fork, picked) : NULL,
		.whole = fork_ref(fork->whole ? fork->whole : fork),
		.whole_index = g_new(uint32_t, fork->count + 1),
		.selection = g_strdup(selection),
		.store = store,
	};
	for (size_t i = 0; i < fork->count; i++) {
		places[i] = picked[i] ? count : NO_INDEX;
		if (picked[i])
			subset->whole_index[count++] = fork_whole_index(fork, i);
	}
	copy_table(&store->table, fork, places);
	uuid_index_build(&store->index, &store->table);
	copy_issues(&store->table, fork, places);
	store_publish(subset);
	hash_order(subset);
	meta_copy(&subset->meta, &fork->meta);
	g_free(subset->meta.order_hash);
	subset->meta.order_hash = g_strdup(subset->order_hash);
	subset->meta.entities = count;
	return subset;
}

/* Records that ride together form a group. Following `links` leads each to its group's record. */
static uint32_t group_of(uint32_t *links, uint32_t index)
{
	while (links[index] != index)
		index = links[index] = links[links[index]];
	return index;
}

static void join_groups(uint32_t *links, uint32_t index, uint32_t other)
{
	if (other != NO_INDEX) {
		uint32_t group = group_of(links, index);

		links[group] = group_of(links, other);
	}
}

size_t subset_add_riding(const struct fork *fork, bool *picked)
{
	g_autofree uint32_t *links = g_new(uint32_t, fork->count + 1);
	g_autofree bool *wanted = g_new0(bool, fork->count + 1);
	size_t added = 0;
	uint32_t other;

	for (uint32_t i = 0; i < fork->count; i++)
		links[i] = i;
	for (uint32_t i = 0; i < fork->count; i++) {
		if (fork_vehicle(fork, i, &other))
			join_groups(links, i, other);
		for (size_t nth = 0; fork_passenger(fork, i, nth, &other); nth++)
			join_groups(links, i, other);
	}
	for (uint32_t i = 0; i < fork->count; i++)
		wanted[group_of(links, i)] |= picked[i];
	for (uint32_t i = 0; i < fork->count; i++)
		if (!picked[i] && wanted[group_of(links, i)]) {
			picked[i] = true;
			added++;
		}
	return added;
}
