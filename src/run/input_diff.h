/* The diff of two forks, saves or runs. That of runs stops where they first part. */
#pragma once

#include "compare/diff_verdict.h"

struct input_diff {
	enum diff_result result;
	const char *word;    /* such as "IDENTICAL" */
	char *sentence;	     /* why that is the result, with no full stop */
	char *fault;	     /* the first thing found wrong with A, or with either run; or NULL */
	GPtrArray *narrowed; /* of text: each way in which less was compared than given */
	int64_t step;	     /* at which two runs part, or NO_STEP */
	/* Each may be NULL. For runs, they are of that step. */
	struct comparison *entities;
	struct block_comparison *blocks;
	/* For runs, the ignored paths that select nothing up to that step; for others, NULL. */
	char **unmatched_ignores;
};

/* NULL if either cannot be read, or if only one is a run. */
struct input_diff *input_diff_new(const struct input *a, const struct input *b,
				  const struct diff_options *options, struct task *task,
				  GError **error);
/*
 * For g_strfreev: those of `paths`, all ignored in this diff, that select nothing in it. NULL if it
 * fails or is cancelled.
 */
char **input_diff_unmatched(const struct input_diff *diff, char *const *paths, struct task *task,
			    GError **error);
void input_diff_free(struct input_diff *diff);
DEFINE_AUTOPTR(input_diff, input_diff_free)
