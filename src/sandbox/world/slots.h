/* The slots in which entities and containers hold item stacks. */
#pragma once

#include "sandbox/world/blocks.h"
#include "sandbox/world/stack.h"

/* Slots are numbered so that each wildcard, such as "armor.*", is a run. */
enum slot {
	SLOT_CONTAINER = 0,
	SLOT_MAINHAND = 100,
	SLOT_OFFHAND,
	SLOT_FEET,
	SLOT_LEGS,
	SLOT_CHEST,
	SLOT_HEAD,
	SLOT_BODY,
	SLOT_SADDLE,
	SLOT_ENDER = 200,
	SLOT_VILLAGER = 300,
	SLOT_HORSE = 400,
	SLOT_UNMODELLED = 500, /* a player's cursor and crafting grid, and a horse's chest */
};

struct slot_run {
	int first, count;
};

/* False if the game has no slot or wildcard of this name. */
bool slot_find(const char *name, struct slot_run *run);

/* These take a slot's number. A player's armour and offhand are always in `equipment`. */
bool entity_stack_get(const struct entity *entity, int slot, struct nbt **stack);
bool entity_stack_set(const struct version *version, struct entity *entity, int slot,
		      const struct nbt *stack);
/* The same for a view from block_view, which may be NULL. */
bool container_stack_get(const struct nbt *view, int slot, struct nbt **stack);
bool container_stack_set(const struct version *version, struct nbt *view, int slot,
			 const struct nbt *stack);
/* Whether a command may put the stack, which may be NULL, in an entity's slot. */
bool slot_accepts(int slot, const struct nbt *stack);

/*
 * A slot is named as in commands: "weapon.mainhand", "armor.head", "hotbar.0", "container.3".
 * Each returns false if the holder has no such slot. Getting gives a copy, or NULL if it is empty;
 * setting copies, and NULL empties.
 */
bool entity_slot_get(const struct world *world, const struct entity *entity, const char *slot,
		     struct nbt **stack);
bool entity_slot_set(struct world *world, struct entity *entity, const char *slot,
		     const struct nbt *stack);
bool block_slot_set(struct world *world, struct cell_pos pos, const char *slot,
		    const struct nbt *stack);
