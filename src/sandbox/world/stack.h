/* Item stacks. A stack is a compound with an id, a count and components. */
#pragma once

#include "sandbox/world/player.h"

/* `components` may be NULL, and is copied. NULL for air, or a count below 1. */
struct nbt *stack_new(const char *id, int32_t count, const struct nbt *components);
const char *stack_id(const struct nbt *stack);
int32_t stack_count(const struct nbt *stack);
/* Returns a copy with another count, or NULL if that is below 1. */
struct nbt *stack_resized(const struct nbt *stack, int32_t count);
/*
 * Returns the borrowed component with this full id, or NULL. Before 1.20.5, the custom data is what
 * the game calls `tag`.
 */
struct nbt *stack_component(const struct nbt *stack, const char *id);
/* Returns how many such items fit in one slot. */
int32_t stack_limit(const struct nbt *stack);

#define STACK_CUSTOM_DATA "minecraft:custom_data"

/*
 * stack_load reads a stack as any version saves it, and returns NULL if it is empty. stack_save
 * writes it for one version. The caller frees both results.
 */
struct nbt *stack_load(const struct nbt *saved);
struct nbt *stack_save(const struct version *version, const struct nbt *stack);

/* Adds a copy to the inventory, filling like stacks first. Returns how many did not fit. */
int32_t player_give(struct entity *player, const struct nbt *stack);

/* Uses up one item like `stack`, if there is one, and restores the food that it is worth. */
void player_consume(struct player *player, const struct nbt *stack);
