/*
 * One roll of a table or use of a modifier. It is private to this folder. The first error sticks:
 * after it conditions fail, steps are refused and reads give NULL or their fallback.
 */
#pragma once

#include "base/json.h"
#include "sandbox/loot/loot.h"
#include "sandbox/world/stack.h"

struct loot_eval {
	struct predicate_context *context;
	const struct predicate_input *input;
	struct world *world;
	const struct version *version;
	const char *place; /* the file being read, for messages */
	unsigned steps, depth;
	size_t bytes;
	GError *error;
};

void eval_malformed(struct loot_eval *eval, const char *format, ...) G_GNUC_PRINTF(2, 3);
void eval_unsupported(struct loot_eval *eval, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Each counts towards a limit, and returns whether to go on. The caller undoes a deepening. */
bool eval_step(struct loot_eval *eval);
bool eval_deepen(struct loot_eval *eval);
/* Counts a stack that was made or edited towards the limit on size. It takes NULL. */
void eval_measure(struct loot_eval *eval, const struct nbt *stack);
/* Returns the file of `id`, or else `json`. If not NULL, call eval_leave with the old place. */
json_object *eval_enter(struct loot_eval *eval, enum json_kind kind, const char *id,
			json_object *json);
void eval_leave(struct loot_eval *eval, const char *place);

GPtrArray *eval_new_stacks(void);
/* Takes over `stack`, which may be NULL. */
void eval_add_stack(struct loot_eval *eval, GPtrArray *stacks, struct nbt *stack);
/* Returns copies that each fit in a slot, with NULL for an empty stack. */
GPtrArray *eval_split(struct loot_eval *eval, const GPtrArray *stacks);
/* Returns an empty stack, to free. Functions edit a stack in place, so it cannot be NULL. */
struct nbt *eval_new_air(void);
