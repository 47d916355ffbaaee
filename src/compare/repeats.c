#include "compare/repeats.h"

#include <math.h>

/* What two records must share to be partners. It is compared as bytes, and has no padding. */
struct key {
	struct uuid uuid;
	const char *dimension;
	uint64_t nbt_hash[2];
	double chunk[2];
};

static GBytes *key_of(const struct fork *fork, uint32_t index, bool exact)
{
	const struct record *record = &fork->records[index];
	struct key key = {.uuid = record->uuid,
			  .dimension = g_intern_string(fork_record_dimension(fork, index)),
			  .chunk = {floor(record->pos[0] / 16), floor(record->pos[2] / 16)}};

	if (exact)
		memcpy(key.nbt_hash, record->nbt_hash, sizeof(key.nbt_hash));
	return g_bytes_new(&key, sizeof(key));
}

static void add_repeated(GHashTable *repeated, const struct fork *fork)
{
	for (uint32_t i = 0; i < fork->count; i++)
		if (fork_find(fork, fork->records[i].uuid) != i)
			g_hash_table_add(repeated, &fork->records[i].uuid);
}

static void pair_by_key(struct comparison *comparison, GHashTable *repeated, bool exact)
{
	const struct fork *a = comparison->a, *b = comparison->b;
	g_autoptr(GHashTable) waiting =
		g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
				      (GDestroyNotify)g_queue_free);

	for (uint32_t i = 0; i < b->count; i++) {
		g_autoptr(GBytes) key = NULL;

		if (comparison->in_a[i] != NO_INDEX ||
		    !g_hash_table_contains(repeated, &b->records[i].uuid))
			continue;
		key = key_of(b, i, exact);
		if (!g_hash_table_contains(waiting, key))
			g_hash_table_insert(waiting, g_bytes_ref(key), g_queue_new());
		g_queue_push_tail(g_hash_table_lookup(waiting, key), GUINT_TO_POINTER(i));
	}
	for (uint32_t i = 0; i < a->count; i++) {
		g_autoptr(GBytes) key = NULL;
		GQueue *queue;

		if (comparison->in_b[i] != NO_INDEX ||
		    !g_hash_table_contains(repeated, &a->records[i].uuid))
			continue;
		key = key_of(a, i, exact);
		queue = g_hash_table_lookup(waiting, key);
		if (queue && queue->length) {
			comparison->in_b[i] = GPOINTER_TO_UINT(g_queue_pop_head(queue));
			comparison->in_a[comparison->in_b[i]] = i;
		}
	}
}

void repeats_pair(struct comparison *comparison)
{
	g_autoptr(GHashTable) repeated = g_hash_table_new(uuid_hash, uuid_equal);

	add_repeated(repeated, comparison->a);
	add_repeated(repeated, comparison->b);
	if (g_hash_table_size(repeated)) {
		pair_by_key(comparison, repeated, true);
		pair_by_key(comparison, repeated, false);
	}
}
