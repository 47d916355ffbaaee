/* The roll of a loot table that a manifest's `loot` step or assertion asks for. */
#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/test/fields.h"

/*
 * Reads `table`, `context`, `player` and `seed`, and returns a list of the stacks for the caller to
 * free. It is NULL if the reader has an error, or if the roll fails and sets `error`.
 */
struct nbt *manifest_roll_loot(struct sandbox *sandbox, struct fields *fields, GError **error);
