/* Tests of a stack's components, for item predicates in commands and in JSON alike. */
#pragma once

#include "base/truth.h"
#include "nbt/nbt.h"

/* One test of a stack, as between the brackets of stone[count~{min:2}]. */
struct item_term {
	const char *id; /* of a component or a sub-predicate, or minecraft:count */
	char relation;	/* '=', '~', or 0 for its mere presence */
	bool negated;
	bool starts_group; /* one term of every group must hold */
	struct nbt *value;
};

/* It takes no account of `negated`. An item's default components are mostly unknown. */
enum truth component_test(const struct nbt *stack, const struct item_term *term);

/* Returns 0 if the stack, which may be NULL, lacks the enchantment. */
int32_t component_enchantment_level(const struct nbt *stack, const char *enchantment);
