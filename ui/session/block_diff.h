/* The blocks behind the open forks, compared in the background. */
#pragma once

#include "compare/diff_verdict.h"

/* A block diff never changes once the session holds it. */
struct block_diff {
	struct block_comparison *blocks; /* NULL if it failed, or if there is no world */
	char *problem;			 /* why, or NULL */
	struct fork *forks[2];
	struct block_options options;
	struct comparison *comparison; /* which owns the paths that `options` ignores; or NULL */
};

/* Prepares to read the blocks of `a`, and those of the comparison's side B if there is one. */
struct block_diff *block_diff_new(const struct fork *a, struct comparison *comparison,
				  struct block_options options);
/* Takes a reference. NULL stays NULL. */
struct block_diff *block_diff_ref(const struct block_diff *block_diff);
/* These are the `work` and `free` of a job whose data is a block diff. */
bool block_diff_work(void *block_diff, struct task *task, GError **error);
void block_diff_unref(void *block_diff);
