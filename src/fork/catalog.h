/* The forks and runs under a folder, with those that are alike next to each other. */
#pragma once

#include "fork/fork.h"

#define CATALOG_DEPTH_LIMIT 8 /* how many folders down a fork is still found */

/* Which folders of forks are listed as one entry, in place of their forks. */
enum catalog_runs {
	CATALOG_NO_RUNS,
	CATALOG_RECORDED_RUNS,
	CATALOG_ALL_RUNS,
};

/* What a path is to a list that has saves too. */
enum catalog_save {
	CATALOG_NO_SAVE,
	CATALOG_SAVE,
	CATALOG_SERVER,	     /* listed as a save, but other saves may lie under it */
	CATALOG_SERVER_PART, /* a folder of a server's save, which is not listed by itself */
};

typedef enum catalog_save (*catalog_save_fn)(const char *path);

struct catalog_entry {
	char *dir;
	char *name;    /* relative to the folder; the folder's own name if it is the fork */
	char *problem; /* why it cannot be read, or NULL */
	char order_hash[FORK_HASH_LENGTH + 1]; /* recomputed, never the meta's claim */
	size_t count, issue_count;
	bool has_tick;
	int64_t tick, created_at; /* ms; the file's time if the meta has none */
	unsigned group;		  /* from 1, shared by entries that are alike; 0 if alone */
	bool is_run;
	size_t frames; /* of a run */
	bool is_save;
	char *level_name, *version; /* of a save; NULL if unknown */
};

/*
 * Of struct catalog_entry, which the array frees: newest first, and then the older valid forks
 * with the same order hash. A folder is visited once, however many links lead to it. Hidden
 * folders, folders that cannot be opened and a fork's own world/ are left out.
 */
GPtrArray *catalog_scan(const char *folder, struct task *task, GError **error);

/*
 * The same entries, not yet read or ordered, with runs among them. Each has only its `dir`, `name`
 * and kind. Saves are listed too, unless `save_kind` is NULL.
 */
GPtrArray *catalog_find(const char *folder, enum catalog_runs runs, catalog_save_fn save_kind,
			struct task *task, GError **error);
/* Fills in an entry from the fork in `dir`, which is the entry's own or a frame of its run. */
void catalog_read(struct catalog_entry *entry, const char *dir, struct task *task);

/* Orders entries made elsewhere as catalog_scan does, and groups them. An empty hash is unknown. */
void catalog_arrange(GPtrArray *entries);
/* Orders entries in the same way by the `group` that they have, which it numbers anew. */
void catalog_order(GPtrArray *entries);
void catalog_entry_free(void *entry);

/* Whether a path means a fork, sound or not, rather than a folder to browse. */
bool fork_is_fork(const char *path);
