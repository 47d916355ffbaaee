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

bool effect_get(const struct entity *entity, const char *id, struct effect *effect);
/* Each struct effect that it has, by id, for the caller to unref. */
GArray *effects_of(const struct entity *entity);
/* Replaces any effect of that id. */
void effect_set(struct world *world, struct entity *entity, const struct effect *effect);
/* As the game adds one: the stronger shows, and the longer waits. False if nothing shown changed.
 */
bool effect_add(struct world *world, struct entity *entity, const struct effect *effect);
/* NULL removes them all. False if there was none. */
bool effect_remove(struct entity *entity, const char *id);
/* Call it when an entity's NBT was replaced, or its effects will not run down. */
void effects_notice(struct world *world, const struct entity *entity);
/* One tick: every effect in the world runs down, and those that have run out go. */
void effects_tick(struct world *world);
