/* Finds what a player looks at. */
#pragma once

#include "sandbox/world/entity.h"

/* Returns the nearest entity whose hitbox the player's gaze enters within 100 blocks, or NULL. */
struct entity *sight_target(struct world *world, const struct entity *player);
/* Returns the id of the first block other than air between two entities' eyes, or NULL. */
const char *sight_obstacle(const struct world *world, const struct entity *from,
			   const struct entity *to);
