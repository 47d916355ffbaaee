/* Keeps the NBT that assertions build from a world, for a series of them on the same state. */
#pragma once

#include "sandbox/test/assert/item_index.h"

struct cached {
	struct nbt *nbt;
	struct item_index *index; /* of use only if the NBT is a list */
};

struct assertion_cache;

/* The world must not change while the cache lives, except by the assertions themselves. */
struct assertion_cache *assertion_cache_new(void);
void assertion_cache_free(struct assertion_cache *cache); /* takes NULL */
DEFINE_AUTOPTR(assertion_cache, assertion_cache_free)

/* `name` is a literal. What is found or added is borrowed until the cache is emptied. */
const struct cached *assertion_cache_find(const struct assertion_cache *cache, const char *name);
/* Takes over `nbt`. */
const struct cached *assertion_cache_add(struct assertion_cache *cache, const char *name,
					 struct nbt *nbt);
void assertion_cache_empty(struct assertion_cache *cache);
