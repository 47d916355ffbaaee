/* Records by uuid. Four bytes a slot: a GHashTable would take three times that, and rehash. */
#pragma once

#include "fork/table.h"

struct uuid_index {
	uint32_t *slots; /* a record's index plus 1, or 0; for the owner to free */
	size_t mask;
};

/* Adds an issue to the table for each uuid that repeats. */
void uuid_index_build(struct uuid_index *index, struct table *table);

/* The first record with this uuid, or NO_INDEX. */
uint32_t uuid_index_find(const struct uuid_index *index, const struct record *records,
			 struct uuid uuid);
