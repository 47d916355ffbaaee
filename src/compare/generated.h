/* What came with newly generated land, and so is the game's doing and not a player's. */
#pragma once

#include "compare/blocks.h"
#include "compare/findings.h"

/* A chunk that only B has counts as generated too, though players may have used it since. */
bool generated_includes(const struct changed_chunk *chunk);

/* The generated chunks as a set, for the caller to unref. It borrows from `blocks`, if not NULL. */
GHashTable *generated_chunks(const struct block_comparison *blocks);

/* Whether the finding is a new entity in one of `chunks`. A player never is. */
bool generated_has_entity(GHashTable *chunks, const struct comparison *entities,
			  const struct finding *finding);

/*
 * Lists the borrowed findings in their order, but with the new entities of generated chunks last.
 * The caller unrefs the array. `*count` is how many those are. `blocks` and `count` may be NULL.
 */
GPtrArray *generated_findings_last(const struct comparison *entities,
				   const struct block_comparison *blocks, size_t *count);
