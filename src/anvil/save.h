/* A save's folders: where each dimension keeps its region files. */
#pragma once

#include "base/folder.h"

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
	char *dir;	       /* where its files are read, which may be a temporary folder */
	char *label;	       /* the path to show for it, from which input_new finds it again */
	const char *home;      /* the overworld, unless `dir` is another dimension's own folder */
	GPtrArray *dimensions; /* of struct save_dimension: the overworld, then the others by id */
	char *only_file;       /* such as "region/r.0.0.mca" if no more was given; or NULL */
	char *coverage; /* for a verdict, if it is less than a whole save or than was given; or NULL
			 */
	temp_folder *temporary; /* the one that `dir` lies in, which goes with the save; or NULL */
};

/* Lists the dimensions in a folder, which may have none. input_new says whether it is a save. */
struct save *save_new(const char *dir);
struct save *save_ref(struct save *save);
void save_unref(struct save *save); /* takes NULL */
DEFINE_AUTOPTR(save, save_unref)

/* Sets the label of a save that is not yet shared. It takes over `temporary`, which may be NULL. */
void save_set_source(struct save *save, const char *label, temp_folder *temporary);

/* For the caller to free: where Bukkit would keep the save's `folder`, "DIM-1" or "DIM1". */
char *save_bukkit_folder(const struct save *save, const char *folder);
/* Adds the Nether and the End that a Bukkit server keeps beside a save that is not yet shared. */
void save_add_bukkit_dimensions(struct save *save);

/* For the caller to free: the usercache.json in the save's folder or its parent, or NULL. */
char *save_usercache_path(const struct save *save);

/*
 * Rewrites a message, which may be reallocated, so that it names the zip or file that the user gave
 * and not the temporary folder. The others do so for each of `messages` and for an error, if set.
 */
void save_name_source(const struct save *save, char **message);
void save_name_source_in_all(const struct save *save, GPtrArray *messages);
void save_name_source_in_error(const struct save *save, GError **error);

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
