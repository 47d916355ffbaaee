/* Reads the argument types `item`, `item_predicate`, `slot` and `slots` (with wildcards). */
#pragma once

#include "sandbox/command/call.h"
#include "sandbox/predicate/predicate.h"
#include "sandbox/world/slots.h"

/* Returns the argument "item" as a stack that the caller frees, or NULL for air. */
struct nbt *call_stack(const struct call *call, int32_t count);
struct slot_run call_slots(const struct call *call, const char *name);
/* Returns a container's NBT to free, or NULL after a soft failure. `role` is "Source" or "Target".
 */
struct nbt *call_container(struct call *call, const char *name, const char *role);
/*
 * Call this before reading the slots of a block or an entity, whose NBT is `holder`. The game would
 * first roll its LootTable, if it has one, so that is reported as by sandbox_unsupported.
 */
bool call_check_loot_table(const struct call *call, const struct nbt *holder, GError **error);
/* Returns what a loot table or a modifier sees: the executor as "this", and the position. */
struct predicate_input call_loot_input(const struct call *call);

/* Raises inventory_changed if the entity is a player. `stack` is the new stack, or NULL. */
bool call_inventory_changed(struct call *call, struct entity *entity, const struct nbt *stack,
			    GError **error);
