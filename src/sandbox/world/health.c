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

void health_settle(struct world *world, struct entity *entity, double health)
{
	double max;

	if (health <= 0 && !entity->removed)
		entity_kill(world, entity);
	else if (attribute_value(entity, id_of("max_health"), &max) && health > max)
		entity_set_health(entity, max);
}

static void heal(const struct world *world, struct entity *entity, double amount)
{
	double health, max;

	if (entity_health(world, entity, &health) &&
	    attribute_value(entity, id_of("max_health"), &max))
		entity_set_health(entity, MIN(health + amount, max));
}

static void add_harm(GArray *harms, const struct entity *entity, const char *type, double amount)
{
	struct harm harm = {.victim = entity->uuid, .type = id_of(type), .amount = amount};

	g_array_append_val(harms, harm);
}

/* The shift wraps as Java's does, so that some high amplifiers do nothing. */
static int32_t amplified(uint32_t amount, const struct effect *effect)
{
	return MAX((int32_t)(amount << (effect->amplifier & 31)), 0);
}

/* Whether the entity has the effect and it acts now. Each level halves `period`, in ticks. */
static bool is_due(const struct world *world, const struct entity *entity, const char *id,
		   int period)
{
	struct effect effect;

	if (!effect_get(entity, id_of(id), &effect))
		return false;
	period >>= effect.amplifier & 31;
	if (effect.duration == EFFECT_FOREVER)
		return period == 0 || (world->ticks_run - entity->spawn_tick + 1) % period == 0;
	return period == 0 || effect.duration % period == 0;
}

void health_apply_effects(const struct world *world, struct entity *entity, GArray *harms)
{
	struct effect effect;
	double health;
	bool undead;

	if (!effects_any(entity) || !entity_health(world, entity, &health) || health <= 0)
		return;
	undead = registry_in_tag(REGISTRY_ENTITY_TYPE, world->policy.version, "undead",
				 entity->type);
	if (effect_get(entity, id_of(undead ? "instant_damage" : "instant_health"), &effect))
		heal(world, entity, amplified(4, &effect));
	if (is_due(world, entity, "regeneration", 50))
		heal(world, entity, 1);
	if (effect_get(entity, id_of(undead ? "instant_health" : "instant_damage"), &effect))
		add_harm(harms, entity, "magic", amplified(6, &effect));
	if (is_due(world, entity, "poison", 25) && health > 1)
		add_harm(harms, entity, "magic", 1);
	if (is_due(world, entity, "wither", 40))
		add_harm(harms, entity, "wither", 1);
}
