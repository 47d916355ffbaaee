/* The few tags of an entity's NBT that planning needs, found without parsing the rest. */
#pragma once

#include "nbt/nbt.h"

/* The value of a compound's own member, for the caller to free. NULL if absent or malformed. */
struct nbt *raw_nbt_get(const char *compound, const char *key);

/* Cuts a member out of the compound that starts at `start`, and leaves all other text as it is. */
void raw_nbt_remove(GString *text, size_t start, const char *key);

/* Whether the compound has a UUID tag that the game would take. */
bool raw_nbt_has_uuid(const char *compound);
