/*
 * Loot tables and item modifiers. Each is named by `id` or, if that is NULL, given as `json`. What
 * is not modelled goes to sandbox_unsupported, and so does a minecraft: id that no pack has.
 */
#pragma once

#include "sandbox/predicate/predicate.h"

/* These limits apply to one roll of a table, or one use of a modifier. */
#define LOOT_STEP_LIMIT 1000000 /* rolls, entries and functions */
#define LOOT_STACK_LIMIT 65536
#define LOOT_SIZE_LIMIT \
	(256 << 20)	     /* bytes of stacks, counted each time that one is made or edited */
#define LOOT_DEPTH_LIMIT 256 /* tables, modifiers and functions within each other */

/* Returns stacks that each fit in a slot, to unref. As in the game some may be empty, or NULL. */
GPtrArray *loot_roll(struct predicate_context *context, const struct predicate_input *input,
		     const char *id, struct json_object *json, GError **error);

/* Replaces *stack, which is NULL if it is empty. On failure it stays as it is. */
bool loot_modify(struct predicate_context *context, const struct predicate_input *input,
		 const char *id, struct json_object *json, struct nbt **stack, GError **error);

/*
 * A missing file that a reward or another file refers to gives nothing, as in the game. This turns
 * ERROR_NOT_FOUND into a warning and a missing resource, except under UNSUPPORTED_ERROR. It returns
 * whether the error was cleared.
 */
bool loot_excuse_missing(struct sandbox *sandbox, GError **error);

/* Puts a stack in the world as an item entity. `owner`, who alone can pick it up, may be NULL. */
bool loot_drop(struct world *world, const char *dimension, const double pos[3],
	       const struct nbt *stack, const struct entity *owner, GError **error);
