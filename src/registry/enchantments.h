/* The rules of the game's own enchantments. */
#pragma once

#include "registry/version.h"

/* Returns 0 if the game has no such enchantment. */
int32_t enchantment_max_level(const char *id);
bool enchantment_suits(const struct version *version, const char *id, const char *item);
/* Whether no item can have both. An enchantment conflicts with itself. */
bool enchantments_conflict(const char *a, const char *b);
