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

/* Lists the dimensions in a folder, which may have none. input_new says whether it is a save. */
struct save *save_new(const char *dir);
struct save *save_ref(struct save *save);
void save_unref(struct save *save); /* takes NULL */
DEFINE_AUTOPTR(save, save_unref)

/* Whether any dimension has region files. A folder called `entities` is not enough. */
bool save_has_files(const struct save *save);

/* NULL if the dimension has no folder. The id need not have a namespace, and NULL means `home`. */
const struct save_dimension *save_dimension(const struct save *save, const char *id);

/* The dimension that a folder called DIM-1 or DIM1 holds; NULL for any other name. */
const char *save_old_dimension(const char *folder);

/* For the caller to free: "DIR: ID is empty; it has ...", naming the dimensions with chunks. */
char *save_describe_empty(const struct save *save, const char *id);
/* Sets that text as an error, and returns false. */
bool save_fail_empty(const struct save *save, const char *id, GError **error);
