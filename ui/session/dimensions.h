/* The dimensions of the open saves, among which the explorer can switch. */
#pragma once

#include "fork/fork.h"

/*
 * Returns interned ids with their namespace, the overworld first. They are the dimension that `a`
 * opens on and, if every side is a save, each one in which a side has chunks. `b` may be NULL.
 */
GPtrArray *dimensions_list(const struct fork *a, const struct fork *b);

/* Returns the interned id, with its namespace, of the dimension that a fork opens on. */
const char *dimensions_first(const struct fork *fork);
