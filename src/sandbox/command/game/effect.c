/* `effect` gives and clears status effects. */
#include "registry/id_families.h"
#include "registry/registry.h"
#include "sandbox/advancement/advancement.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/health.h"

#define DEFAULT_SECONDS 30

static const struct player_event effects_changed = {.type = "effects_changed"};

static int32_t duration_of(const struct call *call, const char *id)
{
	if (call->variant == EFFECT_FOREVER)
		return EFFECT_FOREVER;
	/* For an instant effect, the game reads the seconds as ticks. */
	if (names_include("instant_health instant_damage saturation", id))
		return (int32_t)call_integer(call, "seconds", 1);
	return (int32_t)call_integer(call, "seconds", DEFAULT_SECONDS) * 20;
}

static bool is_immune(const struct version *version, const struct entity *entity, const char *id)
{
	const char *type = entity->type;

	if (names_include("wither ender_dragon", type))
		return true;
	if (registry_in_tag(REGISTRY_ENTITY_TYPE, version, "undead", type) &&
	    names_include("poison regeneration", id))
		return true;
	return (names_include("*spider", type) && names_include("poison", id)) ||
	       (names_include("wither_skeleton", type) && names_include("wither", id));
}

/* Does what an effect does as soon as it is given. */
static bool begin(struct call *call, struct entity *entity, const struct effect *effect,
		  GError **error)
{
	double absorption =
		MAX(entity_number(entity, "AbsorptionAmount", 0), 4.0 * (effect->amplifier + 1));

	if (names_include("absorption", effect->id))
		nbt_set(entity->data, "AbsorptionAmount", nbt_new_number(NBT_FLOAT, absorption));
	return !entity->player || event_notify(call->sandbox, entity, &effects_changed, error);
}

TARGETS_FORM(effect_give, targets)
{
	const char *id = call_text(call, "effect");
	struct effect effect = {
		.id = id,
		.duration = duration_of(call, id),
		.amplifier = (int32_t)call_integer(call, "amplifier", 0),
		.hide_particles = call_integer(call, "hide", false),
	};
	int32_t count = 0;

	for (size_t i = 0; i < targets->len; i++) {
		struct entity *entity = targets->pdata[i];

		if (!entity_is_living(entity) ||
		    is_immune(call->world->policy.version, entity, id) ||
		    !effect_add(call->world, entity, &effect))
			continue;
		count++;
		if (!begin(call, entity, &effect, error))
			return false;
	}
	if (count == 0)
		return call_fail(call, "Unable to apply this effect (target is either immune to "
				       "effects, or has something stronger)");
	return call_succeed(call, count, "Applied effect %s to %s", label_of(id).text,
			    label_of_entities(targets, "targets").text);
}

TARGETS_FORM(effect_clear, targets)
{
	const char *id = call_text(call, "effect");
	int32_t count = 0;

	for (size_t i = 0; i < targets->len; i++) {
		struct entity *entity = targets->pdata[i];

		if (!effect_remove(entity, id))
			continue;
		health_limit(call->world, entity);
		count++;
		if (entity->player && !event_notify(call->sandbox, entity, &effects_changed, error))
			return false;
	}
	if (count == 0)
		return call_fail(call, "Target %s",
				 id ? "doesn't have the requested effect"
				    : "has no effects to remove");
	if (!id)
		return call_succeed(call, count, "Removed every effect from %s",
				    label_of_entities(targets, "targets").text);
	return call_succeed(call, count, "Removed effect %s from %s", label_of(id).text,
			    label_of_entities(targets, "targets").text);
}

#define GIVE "effect give <targets:entities> <effect:effect> "
#define STRENGTH " [<amplifier:int(0..255)>] [<hide:bool>]"

const struct form effect_forms[] = {
	{GIVE "infinite" STRENGTH, effect_give, EFFECT_FOREVER},
	{GIVE "[<seconds:int(1..1000000)>]" STRENGTH, effect_give, 0},
	{"effect clear [<targets:entities>] [<effect:effect>]", effect_clear, 0},
	{0},
};
