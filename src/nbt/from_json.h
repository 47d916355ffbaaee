/* Converts JSON, such as a manifest's or a loot table's, to NBT. */
#pragma once

#include "base/json.h"
#include "nbt/nbt.h"

/*
 * The caller frees the result. A boolean becomes a byte, a whole number an int or a long, and any
 * other number a double. It fails for a null or a number that is not finite, at any depth.
 */
struct nbt *nbt_from_json(json_object *value, GError **error);
