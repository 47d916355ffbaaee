/* Item stacks. A stack is a compound with an id, a count and components. */
#pragma once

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

/* Uses up one item like `stack`, if there is one, and restores the food that it is worth. */
void player_consume(struct player *player, const struct nbt *stack);
