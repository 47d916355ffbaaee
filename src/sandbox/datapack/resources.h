/* Which file of which pack a resource id stands for. Private to packs.h's implementation. */
#pragma once

#include "registry/version.h"
#include "sandbox/datapack/archive.h"

struct json_object;

enum resource_kind {
	RESOURCE_FUNCTION_TAG, /* the tags are in the order of enum tag_registry */
	RESOURCE_BLOCK_TAG,
	RESOURCE_ITEM_TAG,
	RESOURCE_ENTITY_TYPE_TAG,
	RESOURCE_FUNCTION,
	RESOURCE_ADVANCEMENT,
};

struct resource {
	const struct archive *archive;
	char *name; /* inside the archive */
	char *path; /* for messages */
};

struct resources *resources_new(const struct version *version);
void resources_free(struct resources *resources);

/* As packs_add. */
bool resources_add(struct resources *resources, const char *path, GPtrArray *warnings,
		   GError **error);

/* Each pack's struct resource for an id, the one that overrides last. The caller unrefs. */
GPtrArray *resources_find(const struct resources *resources, enum resource_kind kind,
			  const char *id);
/* Every id of a kind, sorted. The caller unrefs. */
GPtrArray *resources_list(const struct resources *resources, enum resource_kind kind);

/* The object in a file, for the caller to put. */
struct json_object *resource_json(const struct resource *resource, GError **error);
