/* Effects and attributes. Both live in an entity's NBT, as its version spells them. */
#pragma once

#include "world/entity.h"

#define EFFECT_FOREVER (-1)

struct effect {
	const char *id;
	int32_t duration, amplifier; /* ticks, and from 0 */
	bool hide_particles;
};

bool effect_get(const struct entity *entity, const char *id, struct effect *effect);
/* Replaces any effect of that id. */
void effect_set(struct world *world, struct entity *entity, const struct effect *effect);
/* NULL removes them all. False if there was none. */
bool effect_remove(struct entity *entity, const char *id);
/* One tick: every effect in the world runs down, and those that have run out go. */
void effects_tick(struct world *world);

/* False unless a base value was set. */
bool attribute_get_base(const struct entity *entity, const char *id, double *base);
void attribute_set_base(struct world *world, struct entity *entity, const char *id, double base);
