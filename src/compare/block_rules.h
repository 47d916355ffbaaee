/*
 * The texts of --ignore that name blocks: "block:wheat", "block:*_leaves", "minecraft:water", or
 * with a property, "block:wheat.age" and "block:*.waterlogged".
 */
#pragma once

#include "anvil/palette.h"

bool block_rule_is(const char *text);

/* Whether the rule names this block, or a property that it has. */
bool block_rule_matches(const char *text, const struct palette_entry *entry);

/*
 * Replaces `out` with the state as it is compared under `texts`, which may be NULL. It lacks the
 * ignored properties, and an ignored block is air, so that what replaces one is still a change.
 */
void block_rules_apply(char *const *texts, const struct palette_entry *entry, GString *out);
