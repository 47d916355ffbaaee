/* Counts how often functions and their lines run, summed by file over any number of sandboxes. */
#pragma once

#include "sandbox/sandbox.h"

struct coverage *coverage_new(void);
void coverage_free(struct coverage *coverage);
DEFINE_AUTOPTR(coverage, coverage_free)

/* Several threads may call these two at once, each with packs of its own. */

/* Takes in every function of the packs, so that those that never run are reported too. */
void coverage_add_packs(struct coverage *coverage, struct packs *packs);
/* Counts what the sandbox runs from now on. */
void coverage_start(struct coverage *coverage, struct sandbox *sandbox);

struct coverage_totals {
	size_t lines, lines_run, functions, functions_run;
	char first_missed[200]; /* such as "demo:main line 3", or "" */
};

/*
 * Sums the functions whose ids match `include` and not `exclude`. Each is an array of patterns with
 * * and ?, and may be NULL. An empty `include` matches every id.
 */
struct coverage_totals coverage_sum(const struct coverage *coverage, const GPtrArray *include,
				    const GPtrArray *exclude);

/* Refuses a path whose file must not be replaced, such as one of `inputs` (NULL ends them). */
bool coverage_check_path(const char *path, const char *const *inputs, GError **error);
/* Writes an LCOV tracefile, atomically. */
bool coverage_write(const struct coverage *coverage, const char *path, GError **error);
