/* What a user may give as one side of a comparison: a fork, or a save that stands in for one. */
#pragma once

#include "fork/fork.h"

/*
 * As fork_load. A save's entities are read from `dimension`, or with NULL from the overworld, and
 * each of its damaged chunks is an issue.
 */
struct fork *side_load(const char *path, const char *dimension, struct task *task, GError **error);

/* Whether both are saves. `b` may be NULL. */
bool sides_are_saves(const char *a, const char *b);

/*
 * Loads A, and B unless its path is NULL; the caller unrefs them even if it fails. Of two saves,
 * every dimension is read unless `dimension` names one, which only one of them need have.
 */
bool sides_load(char *const paths[2], const char *dimension, struct fork *forks[2],
		struct task *task, GError **error);
