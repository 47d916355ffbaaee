/* The kinds `item`, `item_predicate`, `slot` and `slots` (which takes wildcards), as commands use
 * them.
 */
#pragma once

#include "sandbox/command/call.h"
#include "sandbox/world/slots.h"

/* The argument "item" as a stack, for the caller to free; NULL for air. */
struct nbt *call_stack(const struct call *call, int32_t count);
struct slot_run call_slots(const struct call *call, const char *name);

/* Raises inventory_changed if it is a player. `stack` is what came, or NULL. */
bool call_inventory_changed(struct call *call, struct entity *entity, const struct nbt *stack,
			    GError **error);

/* One condition between an item test's brackets. */
struct item_term {
	const char *id; /* of a component or a sub-predicate, or minecraft:count */
	char relation;	/* '=', '~', or 0 for its mere presence */
	bool negated;
	bool starts_group; /* one term of every group must hold */
	struct nbt *value;
};

struct item_predicate {
	const char *id; /* NULL for any item */
	bool is_tag;
	GArray *terms;
};

/* Whether a stack passes the argument "test", which is true of any if that is absent. */
bool call_item_matches(const struct call *call, const struct nbt *stack, bool *passes,
		       GError **error);
