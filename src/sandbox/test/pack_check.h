/* Finds the faults of packs that need no command to run. */
#pragma once

#include "sandbox/sandbox.h"

/*
 * Adds a line to `warnings`, for it to free, for each file that the game would pass over, each
 * reference to what no pack has, and each malformed predicate, loot table and item modifier. It
 * changes nothing in the world, and fails only if it is cancelled.
 */
bool pack_check(struct sandbox *sandbox, GPtrArray *warnings, GError **error);
