/* The NBT fields of each entity and block entity, from a table made from vanilla-mcdoc. */
#pragma once

#include "registry/version.h"

/* How a world treats what the table lacks. */
struct schema_policy {
	const struct version *version;
	bool strict;  /* a field must also exist in that version */
	bool lenient; /* an unknown field is dropped in silence, as the game drops it */
	/* If set, an unknown field or type is kept and told here, instead of being refused. */
	void (*warn)(const char *message, void *data);
	void *data;
};

/* Returns NULL for a type that the table lacks. Ids are as in registry/id.h. */
const struct schema *schema_of_entity(const char *type);
/* Returns NULL if the block has no block entity. */
const struct schema *schema_of_block(const char *block);
/* Finds a block entity's schema by the id in its NBT, or returns NULL. */
const struct schema *schema_of_block_entity(const char *id);

/* The entity type or the block entity's id. */
const char *schema_id(const struct schema *schema);

/* A NULL version means any. A NULL schema has the fields that every entity has. */
bool schema_has(const struct schema *schema, const char *field, const struct version *version);

/*
 * Each refuses, with ERROR_INPUT and the nearest known name, a compound with an unknown top-level
 * field, or a stack with an unknown key. NBT for a block with no block entity is ERROR_COMMAND.
 * An entity type that the table lacks has the fields that every mob has. `data` may be NULL.
 */
bool schema_check_entity(const struct schema_policy *policy, const char *type,
			 const struct nbt *data, GError **error);
bool schema_check_block(const struct schema_policy *policy, const char *block,
			const struct nbt *data, GError **error);

/* Removes the unknown top-level fields if the policy is lenient. `schema` and `data` may be NULL.
 */
void schema_drop_unknown(const struct schema_policy *policy, const struct schema *schema,
			 struct nbt *data);

/*
 * Gives the fields of a compound that came from JSON their tag types, at any depth that the table
 * describes. A value that its type cannot hold stays as it is. `schema` may be NULL.
 */
void schema_retype(const struct schema *schema, const struct version *version, struct nbt *data);

/* Makes `data` what the game would read back: retyped, and with the items' counts and full ids. */
void schema_normalize(const struct schema *schema, const struct version *version, struct nbt *data);
