/* How effects and the max_health attribute change an entity's health. */
#pragma once

#include "sandbox/world/entity.h"

/* Lowers the health to the maximum, if the entity's NBT has that attribute. */
void health_limit(const struct world *world, struct entity *entity);
/* Heals by one tick of the instant_health effect. The undead and the dead are left alone. */
void health_apply_effects(const struct world *world, struct entity *entity);
