/* Player events: what each type changes, and which triggers it fires. */
#pragma once

#include "sandbox/sandbox.h"

/* Only `type` is required. Ids are as in registry/id.h, and all is borrowed. */
struct player_event {
	const char *type;	 /* such as "item_consumed", with no namespace */
	const struct nbt *stack; /* as in sandbox/world/stack.h */
	const char *entity;	 /* a type */
	const char *target;	 /* a selector, name or uuid, for exactly one entity */
	const char *block, *recipe, *from, *to, *damage_type;
	const char *dimension;	     /* of `pos`; NULL for the player's */
	bool has_response, response; /* of a clicked interaction; event_raise fills them in */
	bool has_pos, has_amount;
	int32_t pos[3];
	double amount;
	const char *key, *button, *action;
};

/* Changes the player's state, completes criteria and runs rewards. False on a hard error. */
bool event_raise(struct sandbox *sandbox, struct entity *player, const struct player_event *event,
		 GError **error);

/* Fires the event's triggers only, for a command that has already changed the state. */
bool event_notify(struct sandbox *sandbox, struct entity *player, const struct player_event *event,
		  GError **error);

/* This is event_notify with `target`, which may be NULL or removed, in place of the event's. */
bool event_notify_about(struct sandbox *sandbox, struct entity *player,
			const struct player_event *event, struct entity *target, GError **error);
