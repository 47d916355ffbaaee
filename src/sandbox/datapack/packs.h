/* Datapacks, from folders and zip files. A later pack overrides an earlier one. */
#pragma once

#include "registry/registry.h"

/* A function as its file has it, with comments dropped and continued lines joined. */
struct function_text {
	const char *id;
	char *path;    /* for messages; inside a zip it is "pack.zip/data/..." */
	bool is_macro; /* some line starts with $ */
	size_t count;
	struct function_line {
		const char *text; /* trimmed; a macro line still has its $ */
		unsigned number;
	} * lines;
};

struct packs *packs_new(const struct version *version);
void packs_free(struct packs *packs);

/*
 * Add every pack before asking for anything. Advancements are read now, and the rest on first use.
 * A format that does not suit the version adds a line to `warnings`, an array of strings, or NULL.
 */
bool packs_add(struct packs *packs, const char *path, GPtrArray *warnings, GError **error);

/* The function is borrowed. It is ERROR_NOT_FOUND if there is none. */
const struct function_text *packs_function(struct packs *packs, const char *id, GError **error);

/* Reads a PackTest test, which has the form of a function. The caller frees it. */
struct function_text *packs_read_test(const struct packs *packs, const char *id, GError **error);
void packs_free_test(struct function_text *test);

enum tag_registry {
	TAGS_FUNCTION,
	TAGS_BLOCK, /* the rest are in the order of enum registry */
	TAGS_ITEM,
	TAGS_ENTITY_TYPE,
	TAGS_FLUID,
	TAGS_BIOME,
	TAGS_DAMAGE_TYPE,
	TAGS_ENCHANTMENT
};

/*
 * A tag's ids in order, with nested tags expanded and the game's own tag beneath the packs'.
 * Borrowed; ERROR_NOT_FOUND if there is no such tag.
 */
const GPtrArray *packs_tag(struct packs *packs, enum tag_registry registry, const char *id,
			   GError **error);

/* These tell whether the game or a pack has the file, even if the file is malformed. */
bool packs_has_function(const struct packs *packs, const char *id);
bool packs_has_tag(const struct packs *packs, enum tag_registry registry, const char *id);
/* Whether a pack adds this biome, damage type or enchantment. Packs can add to no other. */
bool packs_define(const struct packs *packs, enum registry registry, const char *id);

enum json_kind {
	JSON_PREDICATE,
	JSON_LOOT_TABLE,
	JSON_ITEM_MODIFIER
};

struct json_file {
	struct json_object *json; /* an object or a list */
	char *path;		  /* for messages */
};

/* The file is read once, and borrowed. It is ERROR_NOT_FOUND if there is none. */
const struct json_file *packs_json(struct packs *packs, enum json_kind kind, const char *id,
				   GError **error);

/* Returns a borrowed advancement, or NULL if there is none. */
const struct advancement *packs_advancement(const struct packs *packs, const char *id);
/*
 * Returns the advancements with a criterion for the trigger, or all of them if it is NULL. The
 * array is borrowed and sorted by id, and may be NULL.
 */
const GPtrArray *packs_advancements(const struct packs *packs, const char *trigger);

/* Returns the files that the packs consist of. */
const struct resources *packs_resources(const struct packs *packs);

/*
 * Returns a line for each reference to a function, tag or advancement that no pack has. The caller
 * unrefs the array.
 */
GPtrArray *packs_missing_references(struct packs *packs);
