/* Finds the file and the pack that a resource id stands for. */
#pragma once

#include "registry/version.h"
#include "sandbox/datapack/archive.h"

struct json_object;

enum resource_kind {
	RESOURCE_FUNCTION_TAG, /* the tags are in the order of enum tag_registry */
	RESOURCE_BLOCK_TAG,
	RESOURCE_ITEM_TAG,
	RESOURCE_ENTITY_TYPE_TAG,
	RESOURCE_FLUID_TAG,
	RESOURCE_BIOME_TAG,
	RESOURCE_DAMAGE_TYPE_TAG,
	RESOURCE_ENCHANTMENT_TAG,
	RESOURCE_BIOME, /* these three are in the order of enum registry */
	RESOURCE_DAMAGE_TYPE,
	RESOURCE_ENCHANTMENT,
	RESOURCE_FUNCTION,
	RESOURCE_ADVANCEMENT,
	RESOURCE_PREDICATE, /* these three are in the order of enum json_kind */
	RESOURCE_LOOT_TABLE,
	RESOURCE_ITEM_MODIFIER,
	RESOURCE_STRUCTURE,
	RESOURCE_TEST,
	RESOURCE_TEST_ENVIRONMENT,
	RESOURCE_DIMENSION,
};

struct resource {
	const struct archive *archive;
	char *name; /* inside the archive */
	char *path; /* for messages */
};

struct resources *resources_new(const struct version *version);
void resources_free(struct resources *resources);

/* This does the work of packs_add. */
bool resources_add(struct resources *resources, const char *path, GPtrArray *warnings,
		   GError **error);

/* Returns each pack's struct resource for an id; the last one wins. The caller unrefs. */
GPtrArray *resources_find(const struct resources *resources, enum resource_kind kind,
			  const char *id);
/* Returns every id of a kind, sorted. The caller unrefs the array. */
GPtrArray *resources_list(const struct resources *resources, enum resource_kind kind);
/* Adds a line, for `warnings` to free, for each file or folder that the game passes over. */
void resources_name_unread(const struct resources *resources, GPtrArray *warnings);

/* Reads the JSON object in a file. The caller releases it with json_object_put. */
struct json_object *resource_json(const struct resource *resource, GError **error);
/* The same, but the file may also hold a list. */
struct json_object *resource_json_or_list(const struct resource *resource, GError **error);
