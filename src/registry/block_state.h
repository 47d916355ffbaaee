/* Block states, in one table that every world and thread shares. */
#pragma once

#include "registry/version.h"

#define BLOCK_AIR "minecraft:air"

/* Interned for the life of the program, so states compare with ==. Air is NULL. */
struct block_state {
	const char *id;
	const char *text;	      /* "minecraft:chest[facing=east]", its properties sorted */
	const struct nbt *properties; /* a compound of strings */
};

/* `properties` is a compound of strings, or NULL. The result is NULL for minecraft:air. */
const struct block_state *block_state_of(const char *id, const struct nbt *properties);
/* The same, as the block is placed: a property that is not given has its default. */
const struct block_state *block_state_placed(const struct version *version, const char *id,
					     const struct nbt *properties);
/* Returns NULL if the property was not given. The state may be NULL. */
const char *block_state_property(const struct block_state *state, const char *name);
/* The state may be NULL in these two. Cave air and void air count as air. */
const char *block_state_id(const struct block_state *state);
bool block_state_is_air(const struct block_state *state);

/* Appends the "[facing=east]" of a state's text. `properties` may be NULL or empty. */
void block_state_append_properties(GString *out, const struct nbt *properties);
