/* Advancements, and the player events that complete them. */
#pragma once

#include "sandbox/datapack/advancement_file.h"
#include "sandbox/sandbox.h"
#include "sandbox/world/blocks.h"

/* Only `type` is required. Ids are as in registry/id.h, and all is borrowed. */
struct player_event {
	const char *type;	 /* such as "item_consumed", with no namespace */
	const struct nbt *stack; /* as in sandbox/world/stack.h */
	const char *entity;	 /* a type */
	const char *target;	 /* a selector, name or uuid, for exactly one entity */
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

/* The same about `target`, which may be NULL or removed, in place of the event's own. */
bool event_notify_about(struct sandbox *sandbox, struct entity *player,
			const struct player_event *event, struct entity *target, GError **error);

/* False if the packs have no such advancement or criterion. A NULL criterion means all of it. */
bool advancement_progress(struct sandbox *sandbox, const struct entity *player, const char *id,
			  const char *criterion, bool *done);

/* The following take a definition, from packs_advancement. */
bool advancement_is_done(const struct advancement *advancement, const struct entity *player);
/* Completes criteria, by name, and runs the rewards if it is now done. False on a hard error. */
bool advancement_award(struct sandbox *sandbox, const struct advancement *advancement,
		       struct entity *player, const GPtrArray *criteria, GError **error);

/*
 * Awards each open criterion of this trigger that the event meets, and adds it to `completed`, as
 * in sandbox/advancement/event_log.h. `target` may be NULL.
 */
bool advancement_trigger(struct sandbox *sandbox, const char *trigger, struct entity *player,
			 const struct player_event *event, struct entity *target,
			 struct nbt *completed, GError **error);
