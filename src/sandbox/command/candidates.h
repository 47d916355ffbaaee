/*
 * Uses the world's indexes to leave out entities that a selector cannot select. It decides nothing
 * else: select/evaluate.h gives the same result for the candidates as for all entities, with the
 * same errors and the same random draws.
 */
#pragma once

#include "sandbox/world/world.h"
#include "select/evaluate.h"

/* It is valid until the next spawn, move or removal. Its fields are private. */
struct candidates {
	const struct world *world;
	bool living_only;
	const GList *link;
	GPtrArray *array; /* used instead of `link`, unless it is NULL */
	guint taken;
};

/* For a selector that is not @s, a uuid or a name. The scope's entities are struct entity. */
struct candidates candidates_find(struct world *world, const struct selector *selector,
				  const struct selector_scope *scope);
/* Returns the next entity of a struct candidates in tick order, or NULL after the last. */
void *candidates_next(void *candidates);
void candidates_clear(struct candidates *candidates);
