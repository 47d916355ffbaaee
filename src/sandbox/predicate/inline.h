/* A predicate, loot table or item modifier that a command gives as SNBT, in place of a file. */
#pragma once

#include "nbt/nbt.h"

struct json_object;

/* Takes over a compound or a list. The caller releases the result with json_object_put. */
struct json_object *inline_json(struct nbt *tag);
/*
 * JSON has no number types, so this returns the borrowed tag from which an object or a list was
 * made. It is NULL for any other value, and for JSON from a file.
 */
const struct nbt *inline_source(struct json_object *json);
