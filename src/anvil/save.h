/* A save's folders: where each dimension keeps its region files. */
#pragma once

#include "base/error.h"

#define SAVE_OVERWORLD "minecraft:overworld"

/* Each is a folder of region files. */
enum save_part {
	SAVE_BLOCKS,
	SAVE_ENTITIES,
	SAVE_PARTS
};

struct save_dimension {
	const char *id; /* interned, with its namespace */
	char *dirs[SAVE_PARTS];
	bool has_files;	 /* region files, though they may be empty or of another format */
	bool has_chunks; /* a region file that is not empty */
};

struct save {
	char *dir;
	const char *home;      /* the overworld, unless `dir` is another dimension's own folder */
	GPtrArray *dimensions; /* of struct save_dimension: the overworld, then the others by id */
};

/* Whether a path means a save, rather than a fork, its world/ or any other folder. */
bool save_is_save(const char *path);

/* A save, or a fork's world/. NULL if there is no such thing at `path`. */
struct save *save_open(const char *path, GError **error);
void save_free(struct save *save); /* takes NULL */

typedef struct save save_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(save_t, save_free)

/* NULL if it has no folder. The id need not have a namespace, and NULL means `home`. */
const struct save_dimension *save_dimension(const struct save *save, const char *id);

/* The dimension that a folder called DIM-1 or DIM1 holds; NULL for any other name. */
const char *save_old_dimension(const char *folder);

/* For the caller to free: "DIR: ID is empty; it has ...", naming the dimensions with chunks. */
char *save_describe_empty(const struct save *save, const char *id);
/* The same as an error. */
bool save_fail_empty(const struct save *save, const char *id, GError **error);
