/* The argument type `item_predicate`, as in stone[count~{min:2}], and how a stack is tested. */
#pragma once

#include "sandbox/command/call.h"
#include "sandbox/predicate/component.h"

struct item_predicate {
	const char *id; /* NULL for any item */
	bool is_tag;
	GArray *terms;
};

/* Tests a stack against the argument "test". With no such argument, every stack passes. */
bool call_item_matches(const struct call *call, const struct nbt *stack, bool *passes,
		       GError **error);
