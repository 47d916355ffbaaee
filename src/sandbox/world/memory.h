/*
 * The limit on a world's memory. Whatever may enlarge the world notes a generous guess, and the
 * world is measured only when the guesses add up to the limit. So freeing needs no bookkeeping, and
 * a world may pass its limit by an eighth before that is noticed.
 */
#pragma once

#include "sandbox/world/world.h"

#define MEMORY_LIMIT ((size_t)1 << 30) /* bytes */
/* Roughly what a score, a schedule or another small entry of a table takes, without its name. */
#define MEMORY_PER_ENTRY 128

/* Roughly the bytes that a tag and its children take. It takes NULL. */
size_t memory_of_nbt(const struct nbt *tag);

/* Notes growth that cannot be refused beforehand. memory_check acts on it. */
void memory_note(struct world *world, size_t bytes);
/* Call it after a change. It is ERROR_LIMIT if the world has grown, and is past its limit. */
bool memory_check(struct world *world, GError **error);

/* Call it before adding `count` things of `bytes` each. It is ERROR_LIMIT if they do not fit. */
bool memory_reserve(struct world *world, size_t count, size_t bytes, GError **error);
