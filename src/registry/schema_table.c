#include "registry/schema_table.h"

#include <stdlib.h>
#include <string.h>

/* These macros define the words that table.def is written in. */
#define ANY .type = NBT_END
#define BYTE .type = NBT_BYTE
#define SHORT .type = NBT_SHORT
#define INT .type = NBT_INT
#define LONG .type = NBT_LONG
#define FLOAT .type = NBT_FLOAT
#define DOUBLE .type = NBT_DOUBLE
#define STRING .type = NBT_STRING
#define BYTE_ARRAY .type = NBT_BYTE_ARRAY
#define INT_ARRAY .type = NBT_INT_ARRAY
#define LONG_ARRAY .type = NBT_LONG_ARRAY
#define COMPOUND .type = NBT_COMPOUND
#define COMPOUND_OF(shape) COMPOUND, .rows = &rows_##shape
#define ANY_ENTITY COMPOUND, .entity = true
#define LIST(item) .listed = true, item
#define SINCE(version) .gate.since = (version)
#define UNTIL(version) .gate.until = (version)
#define FIELD(key, ...) {.name = (key), __VA_ARGS__},
#define BASE(shape, ...) {.rows = &rows_##shape, __VA_ARGS__},

/* The table is read once for each kind of line, and drops the kinds that are not defined. */

/* Structs refer to each other in any order. */
#define STRUCT(shape, ...) static const struct schema_row *const rows_##shape;
#include "data/schema/table.def"

#define STRUCT(shape, ...) \
	static const struct schema_row *const rows_##shape = \
		(const struct schema_row[]){__VA_ARGS__{0}};
#include "data/schema/table.def"

static const struct schema entities[] = {
#define ENTITY(name, shape) {.id = "minecraft:" name, .rows = &rows_##shape},
#include "data/schema/table.def"
};

static const struct schema block_entities[] = {
#define BLOCK_ENTITY(name, shape) {.id = "minecraft:" name, .rows = &rows_##shape},
#include "data/schema/table.def"
};

static const struct schema_block blocks[] = {
#define BLOCK(name, entity, ...) \
	{.id = "minecraft:" name, .block_entity = "minecraft:" entity, __VA_ARGS__},
#include "data/schema/table.def"
};

/* An entry of any of the lists starts with its id. */
static int compare_id(const void *id, const void *entry)
{
	return strcmp(id, *(const char *const *)entry);
}

#define FIND(id, list) bsearch(id, list, G_N_ELEMENTS(list), sizeof *(list), compare_id)

const struct schema *schema_table_entity(const char *id)
{
	return FIND(id, entities);
}

const struct schema *schema_table_block_entity(const char *id)
{
	return FIND(id, block_entities);
}

const struct schema_block *schema_table_block(const char *id)
{
	return FIND(id, blocks);
}

const struct schema_row *schema_table_entity_base(void)
{
	return rows_EntityBase;
}

const struct schema_row *schema_table_mob_base(void)
{
	return rows_MobBase;
}
