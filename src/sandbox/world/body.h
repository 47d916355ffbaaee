/* How big an entity is. */
#pragma once

#include "sandbox/world/entity.h"

struct body {
	float width, height, eyes;
};

/* An adult's, standing. There is no registry, so a type that is not listed has a player's. */
struct body entity_body(const struct entity *entity);
