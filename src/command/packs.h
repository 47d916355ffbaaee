/* Datapacks, from folders and zip files. A later pack overrides an earlier one. */
#pragma once

#include "world/version.h"

/* A function as its file has it, with comments dropped and continued lines joined. */
struct function_text {
	const char *id;
	char *path; /* for messages; inside a zip it is "pack.zip/data/..." */
	size_t count;
	struct function_line {
		const char *text; /* trimmed; a macro line still has its $ */
		unsigned number;
	} * lines;
};

struct packs *packs_new(const struct version *version);
void packs_free(struct packs *packs);

/* A format that does not suit the version adds a line to `warnings`, an array of strings. */
bool packs_add(struct packs *packs, const char *path, GPtrArray *warnings, GError **error);

/* Borrowed; ERROR_NOT_FOUND if there is none. */
const struct function_text *packs_function(struct packs *packs, const char *id, GError **error);

enum tag_registry {
	TAGS_FUNCTION,
	TAGS_BLOCK,
	TAGS_ITEM,
	TAGS_ENTITY_TYPE
};

/* A tag's ids in order, nested tags expanded. Borrowed; ERROR_NOT_FOUND if there is no such tag. */
const GPtrArray *packs_tag(struct packs *packs, enum tag_registry registry, const char *id,
			   GError **error);

/* A line for each reference to a function, tag or advancement that no pack has. The caller unrefs.
 */
GPtrArray *packs_dangling(struct packs *packs);
