/* Status effects. They are kept in an entity's NBT, as its version spells them. */
#pragma once

#include "sandbox/world/entity.h"

/* Whether it can have effects, attributes and equipment. A type with no schema can. */
bool entity_is_living(const struct entity *entity);

#define EFFECT_FOREVER (-1)

struct effect {
	const char *id;
	int32_t duration, amplifier; /* ticks, and from 0 */
	bool hide_particles;
};

bool effects_any(const struct entity *entity);
bool effect_get(const struct entity *entity, const char *id, struct effect *effect);
/* Each struct effect that it has, by id, for the caller to unref. */
GArray *effects_of(const struct entity *entity);
/* Replaces any effect of that id. */
void effect_set(struct world *world, struct entity *entity, const struct effect *effect);
/* The stronger effect shows and the longer waits. Returns false if what shows is the same. */
bool effect_add(struct world *world, struct entity *entity, const struct effect *effect);
/* A NULL id removes every effect. Returns false if there was none to remove. */
bool effect_remove(struct entity *entity, const char *id);
/* Call it when an entity's NBT was replaced, or its effects will not run down. */
void effects_track(struct world *world, const struct entity *entity);
/*
 * Counts every effect in the world down by one tick, and removes those that
 * have run out. The struct uuid of each player who lost one is added to `expired`.
 */
void effects_tick(struct world *world, GArray *expired);
