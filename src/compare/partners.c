#include "compare/partners.h"

#include "compare/nearest.h"
#include "compare/repeats.h"
#include "fork/subset.h"
#include "select/query.h"

static uint32_t *new_indexes(size_t count)
{
	uint32_t *indexes = g_new(uint32_t, count);

	for (size_t i = 0; i < count; i++)
		indexes[i] = NO_INDEX;
	return indexes;
}

static void join(struct comparison *comparison, uint32_t a, uint32_t b)
{
	comparison->in_b[a] = b;
	comparison->in_a[b] = a;
}

static bool has_uuid(const struct record *record)
{
	return record->flags & RECORD_HAS_UUID;
}

/* One number for all of B's records with this record's uuid, or with none. NO_INDEX if absent. */
static uint32_t group_in(const struct fork *b, const struct record *record)
{
	return has_uuid(record) ? fork_find(b, record->uuid) : b->count;
}

/*
 * A uuid's n-th occurrence in A pairs with its n-th in B, so each group is a queue. With
 * match_nearest, the records that have no uuid are left to be paired by their place.
 */
static void pair_by_uuid(struct comparison *comparison)
{
	const struct fork *a = comparison->a, *b = comparison->b;
	g_autofree uint32_t *head = new_indexes(b->count + 1);
	g_autofree uint32_t *next = g_new(uint32_t, b->count);

	for (size_t i = b->count; i-- > 0;)
		if (comparison->in_a[i] == NO_INDEX) {
			uint32_t group = group_in(b, &b->records[i]);

			next[i] = head[group];
			head[group] = i;
		}
	if (comparison->options.match_nearest)
		head[b->count] = NO_INDEX;
	for (size_t i = 0; i < a->count; i++) {
		uint32_t group =
			comparison->in_b[i] == NO_INDEX ? group_in(b, &a->records[i]) : NO_INDEX;

		if (group != NO_INDEX && head[group] != NO_INDEX) {
			join(comparison, i, head[group]);
			head[group] = next[head[group]];
		}
	}
}

/* A repeated uuid is an issue, except in a save. */
static bool has_unique_uuids(const struct fork *fork)
{
	return !fork_whole(fork)->issue_count && !fork_whole(fork)->is_save;
}

/*
 * Pairs the records that have the same uuid at the same index, which takes no lookup. If a uuid may
 * repeat, it stops at the first two that differ, so that the occurrences still pair in order.
 */
static void pair_in_place(struct comparison *comparison)
{
	const struct record *a = comparison->a->records, *b = comparison->b->records;
	size_t shorter = MIN(comparison->a->count, comparison->b->count);
	bool unique = has_unique_uuids(comparison->a) && has_unique_uuids(comparison->b);

	for (size_t i = 0; i < shorter; i++)
		if (comparison->in_b[i] == NO_INDEX && comparison->in_a[i] == NO_INDEX &&
		    uuid_equal(&a[i].uuid, &b[i].uuid))
			join(comparison, i, i);
		else if (!unique)
			break;
}

/* Sets a flag in `known`, for A and for B, on each record that had a partner then. */
static void pair_as_earlier(struct comparison *comparison, bool *const known[2])
{
	GHashTableIter pairs;
	void *in_a, *in_b;

	g_hash_table_iter_init(&pairs, comparison->options.earlier);
	while (g_hash_table_iter_next(&pairs, &in_b, &in_a)) {
		uint32_t a = fork_find(comparison->a, *(struct uuid *)in_a);
		uint32_t b = fork_find(comparison->b, *(struct uuid *)in_b);

		if (a != NO_INDEX)
			known[0][a] = true;
		if (b != NO_INDEX)
			known[1][b] = true;
		if (a != NO_INDEX && b != NO_INDEX && comparison->in_b[a] == NO_INDEX)
			join(comparison, a, b);
	}
}

static GArray *list_newcomers(const uint32_t *partners, const bool *known, size_t count)
{
	GArray *indexes = g_array_new(FALSE, FALSE, sizeof(uint32_t));

	for (uint32_t i = 0; i < count; i++)
		if (partners[i] == NO_INDEX && !known[i])
			g_array_append_val(indexes, i);
	return indexes;
}

/* Pairs the records that had no partner in an earlier frame, in order or by their place. */
static bool pair_without_uuids(struct comparison *comparison, struct task *task, GError **error)
{
	g_autofree bool *known_a = g_new0(bool, comparison->a->count + 1);
	g_autofree bool *known_b = g_new0(bool, comparison->b->count + 1);
	g_autoptr(GArray) new_a = NULL;
	g_autoptr(GArray) new_b = NULL;

	if (comparison->options.earlier)
		pair_as_earlier(comparison, (bool *[]){known_a, known_b});
	if (comparison->options.match_nearest)
		pair_by_uuid(comparison);
	new_a = list_newcomers(comparison->in_b, known_a, comparison->a->count);
	new_b = list_newcomers(comparison->in_a, known_b, comparison->b->count);
	if (comparison->options.match_nearest)
		return nearest_pair(comparison, (GArray *[]){new_a, new_b}, task, error);
	for (guint i = 0; i < MIN(new_a->len, new_b->len); i++)
		join(comparison, g_array_index(new_a, uint32_t, i),
		     g_array_index(new_b, uint32_t, i));
	return true;
}

static bool pair_all(struct comparison *comparison, struct task *task, GError **error)
{
	comparison->in_b = new_indexes(comparison->a->count);
	comparison->in_a = new_indexes(comparison->b->count);
	if (comparison->a->dimensions && comparison->b->dimensions &&
	    !comparison->options.match_index)
		repeats_pair(comparison);
	if (comparison->options.match_nearest || comparison->options.match_index)
		return pair_without_uuids(comparison, task, error);
	pair_in_place(comparison);
	pair_by_uuid(comparison);
	return true;
}

/* Replaces each side by its picked records. The partner of a picked record must be picked too. */
static void keep_picked(struct comparison *comparison, const bool *picked_a, const bool *picked_b)
{
	g_autoptr(fork_t) a = comparison->a;
	g_autoptr(fork_t) b = comparison->b;
	g_autofree uint32_t *places_in_b = g_new(uint32_t, b->count + 1);

	comparison->a = subset_new(a, picked_a, comparison->options.select);
	comparison->b = subset_new(b, picked_b, comparison->options.select);
	comparison->all.index_of_a = g_new(uint32_t, comparison->a->count + 1);
	g_free(comparison->in_b);
	g_free(comparison->in_a);
	comparison->in_b = new_indexes(comparison->a->count);
	comparison->in_a = new_indexes(comparison->b->count);
	for (uint32_t i = 0, place = 0; i < b->count; place += picked_b[i++])
		places_in_b[i] = place;
	for (uint32_t i = 0, place = 0; i < a->count; place += picked_a[i++]) {
		comparison->all.index_of_a[place] = i;
		if (picked_a[i] && comparison->all.in_b[i] != NO_INDEX)
			join(comparison, place, places_in_b[comparison->all.in_b[i]]);
	}
}

static bool apply_selection(struct comparison *comparison, struct task *task, GError **error)
{
	g_autoptr(query_t) query = query_new(comparison->options.select, error);
	g_autofree bool *picked_a = query ? query_run(query, comparison->a, task, error) : NULL;
	g_autofree bool *picked_b = picked_a ? query_run(query, comparison->b, task, error) : NULL;

	if (!picked_b)
		return false;
	for (size_t a = 0; a < comparison->a->count; a++) {
		uint32_t b = comparison->in_b[a];

		if (b != NO_INDEX)
			picked_a[a] = picked_b[b] = picked_a[a] || picked_b[b];
	}
	keep_picked(comparison, picked_a, picked_b);
	return true;
}

static bool orders_agree_at(const struct comparison *comparison, uint32_t index)
{
	if (comparison->in_b[index] != index)
		return false;
	return !comparison->options.match_index ||
	       g_str_equal(fork_type(comparison->a, index), fork_type(comparison->b, index));
}

static void summarize(struct comparison *comparison)
{
	size_t in_a = comparison->a->count, in_b = comparison->b->count, pairs = 0, common = 0;

	for (size_t i = 0; i < in_a; i++)
		pairs += comparison->in_b[i] != NO_INDEX;
	comparison->only_in_a = in_a - pairs;
	comparison->only_in_b = in_b - pairs;
	while (common < MIN(in_a, in_b) && orders_agree_at(comparison, common))
		common++;
	comparison->first_divergence =
		comparison->options.unordered || common == MAX(in_a, in_b) ? NO_INDEX : common;
}

bool partners_find(struct comparison *comparison, struct task *task, GError **error)
{
	if (!pair_all(comparison, task, error))
		return false;
	comparison->all.a = fork_ref(comparison->a);
	comparison->all.b = fork_ref(comparison->b);
	comparison->all.in_b = g_memdup2(comparison->in_b, comparison->a->count * sizeof(uint32_t));
	comparison->all.in_a = g_memdup2(comparison->in_a, comparison->b->count * sizeof(uint32_t));
	if (comparison->options.select && !apply_selection(comparison, task, error))
		return false;
	summarize(comparison);
	return true;
}

struct uuid partners_uuid_in_a(const struct comparison *comparison, struct uuid in_b)
{
	GHashTable *earlier = comparison->options.earlier;
	uint32_t b = fork_find(comparison->all.b, in_b);
	const struct uuid *known;

	if (b != NO_INDEX && comparison->all.in_a[b] != NO_INDEX)
		return comparison->all.a->records[comparison->all.in_a[b]].uuid;
	known = earlier ? g_hash_table_lookup(earlier, &in_b) : NULL;
	return known ? *known : in_b;
}

static void add_pair(void *in_b, void *in_a, void *table)
{
	g_hash_table_insert(table, g_memdup2(in_b, sizeof(struct uuid)),
			    g_memdup2(in_a, sizeof(struct uuid)));
}

GHashTable *partners_to_table(const struct comparison *comparison)
{
	GHashTable *table = g_hash_table_new_full(uuid_hash, uuid_equal, g_free, g_free);
	struct record *a = comparison->all.a->records, *b = comparison->all.b->records;

	if (comparison->options.earlier)
		g_hash_table_foreach(comparison->options.earlier, add_pair, table);
	for (size_t i = 0; i < comparison->all.b->count; i++) {
		uint32_t partner = comparison->all.in_a[i];

		if (partner != NO_INDEX && has_uuid(&a[partner]) && has_uuid(&b[i]))
			add_pair(&b[i].uuid, &a[partner].uuid, table);
	}
	return table;
}

bool partners_share_no_uuid(const struct comparison *comparison)
{
	if (comparison->options.match_index || comparison->options.match_nearest)
		return false;
	for (size_t i = 0; i < comparison->all.a->count; i++)
		if (comparison->all.in_b[i] != NO_INDEX)
			return false;
	return comparison->all.a->count && comparison->all.b->count;
}
