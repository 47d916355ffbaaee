/* The item stacks that an entity or a block entity holds, in the layouts from 1.13 on. */
#pragma once

#include "nbt/nbt.h"

struct stack {
	const char *id; /* as spelled */
	/* In a stack of several boxes, this is what all of them hold. It is 1 to INT32_MAX. */
	int64_t count;
	const struct nbt *tag;
};

struct stack_visitor {
	void (*visit)(const struct stack *stack, void *data); /* the stack is borrowed */
	void *data;
	/* NULL, or a set of tags to leave out. A stack goes with its id or with its count. */
	GHashTable *ignored;
};

/* Whether the tag has the form of a stack: an id, with a count or a slot. */
bool stack_is(const struct nbt *tag);
/* The tag's `count`, or the `Count` of before 1.20.5. NULL if it has neither. */
const struct nbt *stack_count_tag(const struct nbt *tag);

/* False if SNBT or binary NBT cannot hold a stack. It is far quicker than parsing. */
bool stacks_may_be_in(const void *nbt, size_t length);
/* False if a holder's stacks stay the same when no more than the members in this SNBT change. */
bool stacks_may_depend_on(const char *snbt);

/*
 * Visits each stack of a holder of this type, and those within boxes and bundles. What only
 * describes an item, such as a villager's offer, is no stack. Passengers are holders of their own.
 */
void stacks_visit(const struct nbt *holder, const char *type, const struct stack_visitor *visitor);

/*
 * A hash of a stack's components, which is 0 if it has none. What a box holds is no part of it,
 * and nor are the tags in `ignored`, which may be NULL.
 */
uint64_t stack_components_hash(const struct nbt *tag, GHashTable *ignored);
