/* Typed tags held against JSON, which has no such types. `key` is the tag's name, or NULL. */
#pragma once

#include "nbt/match.h"

/*
 * Deep and exact, with numbers by value and true as 1. A UUID also equals its hyphenated form, and
 * a player's game type its name. A NULL tag equals nothing.
 */
bool value_equals(const struct nbt *tag, const char *key, json_object *expected);

/* How far apart two numbers or two lists of numbers are; infinite for anything else. */
double value_distance(const struct nbt *tag, json_object *expected);

/* For the caller to free: what `contains` and `matches` search. */
char *value_text(const struct nbt *tag, const char *key);

/* For the caller to put. With `flags`, bytes are true or false, except in the game's own NBT. */
json_object *value_to_json(const struct nbt *tag, bool flags);
