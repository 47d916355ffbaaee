/* Item stacks, and the slots that hold them. A stack is a compound: id, count and components. */
#pragma once

#include "sandbox/world/blocks.h"
#include "sandbox/world/player.h"

/* `components` may be NULL, and is copied. NULL for air, or a count below 1. */
struct nbt *stack_new(const char *id, int32_t count, const struct nbt *components);
const char *stack_id(const struct nbt *stack);
int32_t stack_count(const struct nbt *stack);
/* A copy with another count; NULL if that is below 1. */
struct nbt *stack_resized(const struct nbt *stack, int32_t count);
/* Borrowed, by its full id; NULL if it was not given. Before 1.20.5, `tag` is the custom data. */
struct nbt *stack_component(const struct nbt *stack, const char *id);
/* How many fit in one slot. */
int32_t stack_limit(const struct nbt *stack);

#define STACK_CUSTOM_DATA "minecraft:custom_data"

/* For the caller to free: from NBT of any version (NULL if it is empty), and to that of one. */
struct nbt *stack_load(const struct nbt *saved);
struct nbt *stack_save(const struct version *version, const struct nbt *stack);

/* Adds a copy to the inventory, filling like stacks first. Returns how many did not fit. */
int32_t player_give(struct entity *player, const struct nbt *stack);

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

/* As the calls by name below. A player's armour and offhand are in `equipment` in any version. */
bool entity_stack_get(const struct entity *entity, int slot, struct nbt **stack);
bool entity_stack_set(const struct version *version, struct entity *entity, int slot,
		      const struct nbt *stack);
/* The same for a view from block_view, which may be NULL. */
bool container_stack_get(const struct nbt *view, int slot, struct nbt **stack);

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
