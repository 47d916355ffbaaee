/* What a user may give as one side of a comparison: a fork, or a save that stands in for one. */
#pragma once

#include "fork/fork.h"

/*
 * As fork_load. A save's entities are read from `dimension`, or with NULL from the overworld, and
 * each of its damaged chunks is an issue.
 */
struct fork *side_load(const char *path, const char *dimension, struct task *task, GError **error);
