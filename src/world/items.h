/* Item stacks, and the slots that hold them. A stack is a compound: id, count and components. */
#pragma once

#include "world/blocks.h"
#include "world/player.h"

/* `components` may be NULL, and is copied. NULL for air, or a count below 1. */
struct nbt *stack_new(const char *id, int32_t count, const struct nbt *components);
const char *stack_id(const struct nbt *stack);
int32_t stack_count(const struct nbt *stack);

/* Adds a copy to the inventory, filling like stacks first. Returns how many did not fit. */
int32_t player_give(struct entity *player, const struct nbt *stack);

/*
 * A slot is named as in commands: "weapon.mainhand", "armor.head", "hotbar.0", "container.3".
 * Each returns false if the holder has no such slot. Getting gives a copy, or NULL if it is empty;
 * setting copies, and NULL empties.
 */
bool entity_slot_get(const struct world *world, const struct entity *entity, const char *slot,
		     struct nbt **stack);
bool entity_slot_set(struct world *world, struct entity *entity, const char *slot,
		     const struct nbt *stack);
bool block_slot_get(const struct world *world, struct cell_pos pos, const char *slot,
		    struct nbt **stack);
bool block_slot_set(struct world *world, struct cell_pos pos, const char *slot,
		    const struct nbt *stack);
