/* The table of item functions, with those that change a whole stack or run other functions. */
#pragma once

#include "sandbox/loot/read.h"

/* `function` may be a list. The stack is edited in place, and its count may fall to 0. */
void function_apply(struct loot_eval *eval, json_object *function, struct nbt *stack);
/* The same for the modifier of `id`, or else `modifier`. */
void modifier_apply(struct loot_eval *eval, const char *id, json_object *modifier,
		    struct nbt *stack);
