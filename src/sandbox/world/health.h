/* How effects and the max_health attribute change an entity's health. */
#pragma once

#include "sandbox/world/entity.h"

/* Lowers the health to the maximum, if the entity's NBT has that attribute. */
void health_limit(const struct world *world, struct entity *entity);
/* Follows an edit of a mob's Health: holds it to a known maximum, and removes a mob with none. */
void health_settle(struct world *world, struct entity *entity, double health);

/* Damage that an effect is about to do. */
struct harm {
	struct uuid victim;
	const char *type;
	double amount;
};

/* Heals a living entity by one tick of its effects, and adds their damage to `harms`. */
void health_apply_effects(const struct world *world, struct entity *entity, GArray *harms);
