#include "sandbox/world/health.h"

#include "registry/registry.h"
#include "sandbox/world/attributes.h"
#include "sandbox/world/effects.h"

void health_limit(const struct world *world, struct entity *entity)
{
	g_autoptr(GPtrArray) ids = attributes_of(entity);
	double health, max;

	for (guint i = 0; i < ids->len; i++)
		if (g_str_equal(attribute_name(ids->pdata[i]), "max_health") &&
		    attribute_value(entity, ids->pdata[i], &max) &&
		    entity_health(world, entity, &health) && health > max)
			entity_set_health(entity, max);
}

void health_apply_effects(const struct world *world, struct entity *entity)
{
	struct effect effect;
	double health, max;
	int32_t amount;

	if (!effect_get(entity, id_of("instant_health"), &effect) ||
	    registry_in_tag(REGISTRY_ENTITY_TYPE, world->policy.version, "undead", entity->type) ||
	    !entity_health(world, entity, &health) || health <= 0 ||
	    !attribute_value(entity, id_of("max_health"), &max))
		return;
	/* The shift wraps as Java's does, so that some high amplifiers heal nothing. */
	amount = (int32_t)(UINT32_C(4) << (effect.amplifier & 31));
	entity_set_health(entity, MIN(health + MAX(amount, 0), max));
}
