/* Awards the criteria of advancements, and gives their rewards. */
#pragma once

#include "sandbox/advancement/event.h"
#include "sandbox/predicate/progress.h"
#include "sandbox/world/blocks.h"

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
