/* The records that a filter matches on each side. A job works them out, since it reads the files.
 */
#pragma once

#include "ui/session/filter.h"
#include "ui/session/side.h"

struct matches {
	struct filter *filter;
	struct comparison *comparison; /* or NULL */
	struct fork *forks[2];
	bool *found[2];	    /* NULL until matches_work has run */
	size_t *by_type[2]; /* how many were found of each of the fork's types */
};

/* It takes references. Either fork may be NULL, and so may their comparison. */
struct matches *matches_new(struct filter *filter, struct fork *a, struct fork *b,
			    struct comparison *comparison);
struct matches *matches_ref(struct matches *matches);
void matches_unref(void *matches);

/* The `work` of a job whose data is a struct matches. */
bool matches_work(void *matches, struct task *task, GError **error);

bool matches_entity(const struct matches *matches, struct row_entity entity);
