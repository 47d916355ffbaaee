/* The rows of data/registry/table.def. Only src/registry reads them. */
#pragma once

#include "registry/registry.h"

struct registry_row {
	uint32_t name; /* an offset, so that loading the program relocates nothing */
	uint32_t since, until;
	enum registry registry;
	float numbers[3];
};

/*
 * The first row of `version` for an id or a tag, or NULL. An id may lack its "minecraft:". With no
 * version it is the row of the newest version that has the id.
 */
const struct registry_row *table_find(enum registry registry, const struct version *version,
				      const char *id);
/* The row of `version` after this one, or the first if `row` is NULL. NULL ends the registry. */
const struct registry_row *table_next(enum registry registry, const struct version *version,
				      const struct registry_row *row);

/* The name has no "minecraft:", and a tag's starts with #. */
const char *table_name(const struct registry_row *row);
const char *table_text(const struct registry_row *row);
