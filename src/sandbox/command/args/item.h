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
