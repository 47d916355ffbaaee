/* The properties that each of the game's blocks has, with their values and defaults. */
#pragma once

#include "registry/version.h"

/*
 * Adds each property that `properties`, a compound of strings, lacks, with its default. It returns
 * false, and adds nothing, if the block's properties are not known. A NULL version stands for the
 * newest that has the block.
 */
bool block_properties_fill(const struct version *version, const char *id, struct nbt *properties);

/*
 * Refuses a property or a value that the block is known not to have, with ERROR_INPUT. A NULL
 * version stands for any.
 */
bool block_properties_check(const struct version *version, const char *id,
			    const struct nbt *properties, GError **error);
