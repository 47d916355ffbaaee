/* This index is here to save memory. A GHashTable loads 100,000 entities just as quickly. */
#include "fork/index.h"

/* The slot that holds this uuid, or the empty one where it belongs. */
static uint32_t *slot_for(const struct uuid_index *index, const struct record *records,
			  struct uuid uuid)
{
	size_t at = uuid_hash(&uuid) & index->mask;

	while (index->slots[at] && !uuid_equal(&records[index->slots[at] - 1].uuid, &uuid))
		at = (at + 1) & index->mask;
	return &index->slots[at];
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

	*index = (struct uuid_index){g_new0(uint32_t, size), size - 1};
	for (size_t i = 0; i < table->count; i++) {
		uint32_t *slot;

		if (!(table->records[i].flags & RECORD_HAS_UUID))
			continue;
		slot = slot_for(index, table->records, table->records[i].uuid);
		if (*slot)
			report_duplicate(table, i, *slot - 1);
		else
			*slot = i + 1;
	}
}

uint32_t uuid_index_find(const struct uuid_index *index, const struct record *records,
			 struct uuid uuid)
{
	uint32_t slot = *slot_for(index, records, uuid);

	return slot ? slot - 1 : NO_INDEX;
}
