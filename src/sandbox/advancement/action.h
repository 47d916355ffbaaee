/* Turns a player's actions, such as using an item, into the events that the game raises. */
#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/world/blocks.h"

/*
 * Each returns false on a hard error. What an item or a block would do when it is used, and the
 * harm of an attack, go to sandbox_unsupported. Sneaking and sprinting are flags of struct player.
 */
bool action_attack(struct sandbox *sandbox, struct entity *player, struct entity *target,
		   GError **error);
bool action_use_entity(struct sandbox *sandbox, struct entity *player, struct entity *target,
		       GError **error);
bool action_use_item(struct sandbox *sandbox, struct entity *player, GError **error);
bool action_use_block(struct sandbox *sandbox, struct entity *player, struct cell_pos pos,
		      GError **error);
/* The block goes, and drops nothing. */
bool action_mine(struct sandbox *sandbox, struct entity *player, struct cell_pos pos,
		 GError **error);

/* These two only move statistics. */
void action_jump(struct sandbox *sandbox, struct entity *player);
void action_leave(struct sandbox *sandbox, struct entity *player);
