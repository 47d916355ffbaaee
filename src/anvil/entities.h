/* A chunk's entities as trees. */
#pragma once

#include "anvil/chunk.h"

/*
 * Entity number `index` with its riders, for the caller to free. Each of them has an `id` that is
 * a resource id, a finite `Pos` and a `UUID` of four ints: an old pair of longs is converted, as
 * the game would, and one that has none gets one made from its bytes and its place.
 */
struct nbt *chunk_entity(const struct chunk *chunk, size_t index, GError **error);

/* The same, but `serial` stands for its place in the chunk when a UUID has to be made. */
struct nbt *chunk_entity_numbered(const struct chunk *chunk, size_t index, size_t serial,
				  GError **error);
