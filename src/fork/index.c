/* Without check bits and prefetching, indexing 100,000 entities takes 6 ms instead of 3. */
#include "fork/index.h"

#include <string.h>

/*
 * A slot's low bits hold a record's index plus one. The rest are check bits from the hash of its
 * uuid, so that a search seldom has to read a record other than the one it wants.
 */
#define INDEX_MASK ((1U << 25) - 1)
G_STATIC_ASSERT(FORK_RECORD_LIMIT < INDEX_MASK);

/* How many records ahead a slot is fetched into the cache. */
#define LOOK_AHEAD 16

/* The slot that holds this uuid, or the empty one where it belongs. */
static inline uint32_t *slot_for(const struct uuid_index *index, const struct record *records,
				 const struct uuid *uuid, uint32_t hash)
{
	for (size_t at = hash & index->mask;; at = (at + 1) & index->mask) {
		uint32_t slot = index->slots[at];

		if (!slot || ((slot ^ hash) <= INDEX_MASK &&
			      uuid_equal(&records[(slot & INDEX_MASK) - 1].uuid, uuid)))
			return &index->slots[at];
	}
}

static void report_duplicate(struct table *table, size_t repeat, size_t first)
{
	const char *odd = table_find_text(table->odd_uuids, repeat);
	struct uuid_text usual = uuid_format(table->records[repeat].uuid);

	table_add_issue(table, table_record_issue(table, ISSUE_UUID_DUPLICATE, repeat),
			"uuid %s is also on line %u", odd ? odd : usual.text,
			table->records[first].line);
}

void uuid_index_build(struct uuid_index *index, struct table *table)
{
	size_t size = (size_t)1 << g_bit_storage(2 * table->count);
	g_autofree uint32_t *hashes = g_new0(uint32_t, table->count + LOOK_AHEAD);

	/* Filling the slots first makes the system supply each page once, not on reading too. */
	*index = (struct uuid_index){g_new(uint32_t, size), size - 1};
	memset(index->slots, 0, size * sizeof(uint32_t));
	for (size_t i = 0; i < table->count; i++)
		hashes[i] = uuid_hash(&table->records[i].uuid);
	for (size_t i = 0; i < table->count; i++) {
		uint32_t *slot;

		__builtin_prefetch(&index->slots[hashes[i + LOOK_AHEAD] & index->mask]);
		if (!(table->records[i].flags & RECORD_HAS_UUID))
			continue;
		slot = slot_for(index, table->records, &table->records[i].uuid, hashes[i]);
		if (*slot)
			report_duplicate(table, i, (*slot & INDEX_MASK) - 1);
		else
			*slot = (hashes[i] & ~INDEX_MASK) | (i + 1);
	}
}

uint32_t uuid_index_find(const struct uuid_index *index, const struct record *records,
			 struct uuid uuid)
{
	uint32_t slot = *slot_for(index, records, &uuid, uuid_hash(&uuid));

	return slot ? (slot & INDEX_MASK) - 1 : NO_INDEX;
}
