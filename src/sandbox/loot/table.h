/* Loot tables: their pools, and the entries that a pool chooses from. */
#pragma once

#include "sandbox/loot/read.h"

/* Rolls the table of `id`, or else `table`, and adds what it gives to `stacks`. */
void table_roll(struct loot_eval *eval, const char *id, json_object *table, GPtrArray *stacks);
/* Adds the stacks of every entry that passes, with no regard to weight. */
void entries_create(struct loot_eval *eval, json_object *entries, GPtrArray *stacks);
