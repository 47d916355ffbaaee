/* Evaluates a matcher against NBT, and says why it does not hold. */
#pragma once

#include "sandbox/test/assert/item_index.h"

/*
 * The first tests one tag, which is NULL if it does not exist. The second tests how many items of a
 * list match. On a mismatch, `why` (which may be NULL) gets what was expected and what was found.
 * The answer means nothing if the reading that the matcher came from has an error afterwards.
 */
bool matcher_holds(const struct matcher *matcher, const struct nbt *tag, GString *why);
bool matcher_count_holds(const struct matcher *matcher, const struct nbt *list, GString *why);
/* A quick way to matcher_count_holds's true. After false, that must decide and say why. */
bool matcher_holds_by_index(const struct matcher *matcher, struct item_index *index);
