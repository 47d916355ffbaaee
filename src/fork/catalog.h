/* The forks under a folder, with the runs that have the same tick order grouped. */
#pragma once

#include "fork/fork.h"

#define CATALOG_DEPTH_LIMIT 8 /* how many folders down a fork is still found */

struct catalog_entry {
	char *dir;
	char *name;    /* relative to the folder; the folder's own name if it is the fork */
	char *problem; /* why it cannot be read, or NULL */
	char order_hash[FORK_HASH_LENGTH + 1]; /* recomputed, never the meta's claim */
	size_t count, issue_count;
	bool has_tick;
	int64_t tick, created_at; /* ms; the file's time if the meta has none */
	unsigned group;		  /* from 1, shared by valid runs with the same order; 0 if alone */
};

/*
 * Of struct catalog_entry, which the array frees: newest first, and a group's older runs right
 * after its newest. A folder is visited once, however many links lead to it. Hidden folders,
 * folders that cannot be opened and a fork's own world/ are left out.
 */
GPtrArray *catalog_scan(const char *folder, struct task *task, GError **error);

/* Orders entries made elsewhere as catalog_scan does, and groups them. An empty hash is unknown. */
void catalog_arrange(GPtrArray *entries);
void catalog_entry_free(void *entry);

/* Whether a path means a fork, sound or not, rather than a folder to browse. */
bool fork_is_fork(const char *path);
