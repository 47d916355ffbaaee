/* A chunk's entities as trees. */
#pragma once

#include "anvil/chunk.h"

/*
 * Entity number `index` with its riders, for the caller to free. Each of them has an `id` that is
 * a resource id, a finite `Pos` and a `UUID` of four ints: an old pair of longs is converted, as
 * the game would, and one that has none gets one made from its bytes and its place.
 */
struct nbt *chunk_entity(const struct chunk *chunk, size_t index, GError **error);
