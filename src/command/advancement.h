/* Advancements, and the player events that complete them. */
#pragma once

#include "command/sandbox.h"
#include "world/blocks.h"

/* Only `type` is required. Ids are as in world/id.h, and all is borrowed. */
struct player_event {
	const char *type;	 /* such as "item_consumed", with no namespace */
	const struct nbt *stack; /* as in world/items.h */
	const char *entity;	 /* a type */
	const char *target;
	const char *block, *recipe, *from, *to, *damage_type;
	bool has_pos, has_amount;
	int32_t pos[3];
	double amount;
	const char *key, *button, *action;
};

/* Changes the player's state, completes criteria and runs rewards. False on a hard error. */
bool event_raise(struct sandbox *sandbox, struct entity *player, const struct player_event *event,
		 GError **error);

/* The same with no change of state, for a command that has already made its own. */
bool event_notify(struct sandbox *sandbox, struct entity *player, const struct player_event *event,
		  GError **error);

/* False if the packs have no such advancement or criterion. A NULL criterion means all of it. */
bool advancement_progress(struct sandbox *sandbox, const struct entity *player, const char *id,
			  const char *criterion, bool *done);
