/* Any number of forks, saves or runs, put into groups whose members all agree with one another. */
#pragma once

#include "run/input_diff.h"

/* Called for each IDENTICAL diff. Every input that shares a group is a side of one. */
typedef void (*groups_agreed_fn)(const struct input_diff *diff, void *data, struct task *task);

/*
 * The groups, the largest first, each an array of indexes (guint) into `inputs`, in order. Two
 * inputs agree if a diff of them is IDENTICAL, so one that is invalid or unreadable stays alone.
 * Agreement need not be transitive, as under a tolerance; an input joins the first group in which
 * it agrees with all. The caller unrefs the result, which is NULL only if it is cancelled.
 * `agreed` may be NULL.
 */
GPtrArray *groups_find(struct input *const *inputs, size_t count,
		       const struct diff_options *options, groups_agreed_fn agreed, void *data,
		       struct task *task, GError **error);
