/* The argument type `resource`: a predicate, loot table or item modifier, by id or as SNBT. */
#pragma once

#include "sandbox/command/call.h"

/*
 * Returns the argument's borrowed JSON, or NULL if its file is missing or malformed. The argument's
 * `text` is its id, or NULL if it is inline. `path`, if asked for, gets a name for messages.
 */
struct json_object *call_resource(const struct call *call, const char *name, enum json_kind kind,
				  const char **path, GError **error);
