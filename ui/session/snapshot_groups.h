/* Which entries of the browser's list agree. It takes many comparisons, so a job finds out. */
#pragma once

#include "compare/diff_scope.h"
#include "fork/catalog.h"

/* A job's data. It copies what it needs of the entries, and borrows the options' strings. */
struct snapshot_groups *snapshot_groups_new(const GPtrArray *entries,
					    const struct diff_options *options);
bool snapshot_groups_work(void *data, struct task *task, GError **error);
void snapshot_groups_free(void *data);

/* Once the work is done, sets each entry's `group`, and puts those of a group together. */
void snapshot_groups_apply(const struct snapshot_groups *groups, GPtrArray *entries);
