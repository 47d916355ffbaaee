/* The game's loot conditions, which are also what a predicate file holds. */
#pragma once

#include "sandbox/predicate/predicate.h"

/* One test may follow this many references in all, and nest them this deep. */
#define REFERENCE_LIMIT 65536
#define REFERENCE_DEPTH_LIMIT 128

/* `json` is a loot condition, or a list of conditions that must all hold. */
predicate_fn predicate_conditions;

/*
 * Tests the predicate with this id, or `json` if the id is NULL. It returns false if the predicate
 * is missing or malformed. An unknown result has been passed to sandbox_unsupported.
 */
bool predicate_test(struct sandbox *sandbox, const struct predicate_input *input, const char *id,
		    struct json_object *json, enum truth *result, GError **error);
