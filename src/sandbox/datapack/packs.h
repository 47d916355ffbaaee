/* Datapacks, from folders and zip files. A later pack overrides an earlier one. */
#pragma once

#include "registry/version.h"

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

/* Borrowed; ERROR_NOT_FOUND if there is none. */
const struct function_text *packs_function(struct packs *packs, const char *id, GError **error);

enum tag_registry {
	TAGS_FUNCTION,
	TAGS_BLOCK,
	TAGS_ITEM,
	TAGS_ENTITY_TYPE
};

/*
 * A tag's ids in order, nested tags expanded. Borrowed; ERROR_NOT_FOUND if there is no such tag,
 * and ERROR_UNSUPPORTED if it takes in one of the game's own.
 */
const GPtrArray *packs_tag(struct packs *packs, enum tag_registry registry, const char *id,
			   GError **error);

/* Whether a pack has the file, sound or not. */
bool packs_has_function(const struct packs *packs, const char *id);
bool packs_has_tag(const struct packs *packs, enum tag_registry registry, const char *id);

/* Borrowed; see sandbox/datapack/advancement_file.h. NULL if there is none. */
const struct advancement *packs_advancement(const struct packs *packs, const char *id);
/* Borrowed, and sorted by id: those with a criterion for a trigger, or for NULL all. May be NULL.
 */
const GPtrArray *packs_advancements(const struct packs *packs, const char *trigger);

/* The files behind it all; see sandbox/datapack/resources.h. */
const struct resources *packs_resources(const struct packs *packs);

/* A line for each reference to a function, tag or advancement that no pack has. The caller unrefs.
 */
GPtrArray *packs_missing_references(struct packs *packs);
