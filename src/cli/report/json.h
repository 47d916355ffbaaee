/* Forks and comparisons as JSON. Scripts rely on these keys. */
#pragma once

#include "base/json.h"
#include "compare/compare.h"

/* Appends an empty object to an array, and returns it. */
json_object *report_add_object(json_object *array);

/* An array of whole numbers, such as the position of a block or a chunk. */
json_object *report_integers_json(const int32_t *values, size_t count);

/* The caller puts the result: {path, records, orderHash, valid, order, meta, ...} */
json_object *report_fork_json(const struct fork *fork);

/* {name: {a, b}} */
json_object *report_counts_json(const struct count_row *rows, size_t count);

/*
 * Prints `report`, left open, with the comparison's keys added. `top` cuts position and velocity
 * only. If it fails, as report_nbt can, what it has printed is not a whole JSON value.
 */
bool report_comparison_json(json_object *report, const struct comparison *comparison, size_t top,
			    struct task *task, GError **error);
