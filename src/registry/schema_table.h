/* The generated table, data/schema/table.def, as constant data. Only schema*.c include this. */
#pragma once

#include "nbt/nbt.h"

/* The versions that have something. Either end may be NULL; `until` is exclusive. */
struct schema_gate {
	const char *since, *until;
};

/*
 * One row of a struct: a field, or a base whose rows it has too. A field with several types has a
 * row for each. A row with neither `name` nor `rows` ends the struct.
 */
struct schema_row {
	const char *name;		      /* NULL for a base; "*" stands for any key */
	const struct schema_row *const *rows; /* of the base, or of a compound with known fields */
	struct schema_gate gate;
	enum nbt_type type; /* NBT_END for any */
	bool listed;	    /* the value is a list, and the rest describes its items */
	bool entity;	    /* a compound with the fields of the entity type in its `id` */
};

struct schema {
	const char *id;
	const struct schema_row *const *rows;
};

struct schema_block {
	const char *id, *block_entity;
	struct schema_gate gate;
};

/* Each takes a full id, and gives NULL if the table lacks it. */
const struct schema *schema_table_entity(const char *id);
const struct schema *schema_table_block_entity(const char *id);
const struct schema_block *schema_table_block(const char *id);

/* What every entity has, and what every mob has. */
const struct schema_row *schema_table_entity_base(void);
const struct schema_row *schema_table_mob_base(void);
