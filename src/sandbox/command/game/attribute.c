/* `attribute` reads and changes an entity's attributes and their modifiers. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "registry/id_families.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/attributes.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/slots.h"

enum action {
	VALUE_GET,
	BASE_GET,
	BASE_SET,
	BASE_RESET,
	MODIFIER_PUT,
	MODIFIER_REMOVE,
	MODIFIER_GET
};

struct attribute_ref {
	struct entity *entity;
	const char *attribute, *modifier;
};

/* Returns words such as "attribute Max Health for entity Steve". */
static struct label describe(struct attribute_ref ref)
{
	struct label label;

	g_snprintf(label.text, sizeof label.text, "attribute %s for entity %s",
		   label_of(attribute_name(ref.attribute)).text, label_of_entity(ref.entity).text);
	return label;
}

static struct label decimal(double value)
{
	g_autoptr(GString) text = g_string_new(NULL);
	struct label label;

	number_append_java(text, value, false);
	g_strlcpy(label.text, text->str, sizeof label.text);
	return label;
}

static int32_t scaled(const struct call *call, double value)
{
	value *= call_real(call, "scale", 1);
	return isnan(value) ? 0 : (int32_t)CLAMP(value, INT32_MIN, INT32_MAX);
}

static bool unknown_default(struct call *call, struct attribute_ref ref, GError **error)
{
	g_autofree char *what =
		g_strdup_printf("attribute default %s of %s", attribute_name(ref.attribute),
				text_short_id(ref.entity->type));

	call_end(call, true, 0);
	return sandbox_unsupported(call->sandbox, what, error);
}

/* Tells whether something that the entity holds or wears may change the attribute. */
static bool equipment_matters(struct attribute_ref ref)
{
	const char *name = attribute_name(ref.attribute);

	for (int slot = SLOT_MAINHAND; slot <= SLOT_BODY; slot++) {
		g_autoptr(nbt_t) stack = NULL;
		const char *usual = slot > SLOT_OFFHAND
					    ? "armor armor_toughness knockback_resistance"
					    : "attack_damage attack_speed";

		entity_stack_get(ref.entity, slot, &stack);
		if (stack_component(stack, "minecraft:attribute_modifiers") ||
		    (stack_limit(stack) == 1 && names_include(usual, name)))
			return true;
	}
	return false;
}

static bool value_get(struct call *call, struct attribute_ref ref, GError **error)
{
	double value;

	if (!attribute_value(ref.entity, ref.attribute, &value))
		return unknown_default(call, ref, error);
	if (equipment_matters(ref) &&
	    !sandbox_unsupported(call->sandbox, "attribute modifiers of equipment", error))
		return false;
	return call_succeed(call, scaled(call, value), "Value of %s is %s", describe(ref).text,
			    decimal(value).text);
}

static bool base_get(struct call *call, struct attribute_ref ref, GError **error)
{
	double base;

	if (!attribute_base(ref.entity, ref.attribute, &base))
		return unknown_default(call, ref, error);
	return call_succeed(call, scaled(call, base), "Base value of %s is %s", describe(ref).text,
			    decimal(base).text);
}

static bool base_set(struct call *call, struct attribute_ref ref, GError **error G_GNUC_UNUSED)
{
	double base = call_real(call, "value", 0);

	attribute_set_base(call->world, ref.entity, ref.attribute, base);
	return call_succeed(call, 1, "Base value for %s set to %s", describe(ref).text,
			    decimal(base).text);
}

static bool base_reset(struct call *call, struct attribute_ref ref, GError **error G_GNUC_UNUSED)
{
	double base;

	attribute_reset_base(call->world, ref.entity, ref.attribute);
	return call_succeed(call, 1, "Base value for %s reset to default %s", describe(ref).text,
			    attribute_base(ref.entity, ref.attribute, &base) ? decimal(base).text
									     : "value");
}

static bool put_modifier(struct call *call, struct attribute_ref ref, GError **error G_GNUC_UNUSED)
{
	struct modifier modifier = {
		.id = ref.modifier,
		.name = call_text(call, "name"),
		.amount = call_real(call, "value", 0),
		.operation = call_integer(call, "operation", 0) % (MODIFIER_MULTIPLY_TOTAL + 1),
	};

	if (!modifier_add(call->world, ref.entity, ref.attribute, &modifier))
		return call_fail(call, "Modifier %s is already present on %s", modifier.id,
				 describe(ref).text);
	return call_succeed(call, 1, "Added modifier %s to %s", modifier.id, describe(ref).text);
}

static bool no_modifier(struct call *call, struct attribute_ref ref)
{
	return call_fail(call, "A%s has no modifier %s", describe(ref).text + 1, ref.modifier);
}

static bool remove_modifier(struct call *call, struct attribute_ref ref,
			    GError **error G_GNUC_UNUSED)
{
	if (!modifier_remove(ref.entity, ref.attribute, ref.modifier))
		return no_modifier(call, ref);
	return call_succeed(call, 1, "Removed modifier %s from %s", ref.modifier,
			    describe(ref).text);
}

static bool get_modifier(struct call *call, struct attribute_ref ref, GError **error G_GNUC_UNUSED)
{
	double amount;

	if (!modifier_get(ref.entity, ref.attribute, ref.modifier, &amount))
		return no_modifier(call, ref);
	return call_succeed(call, scaled(call, amount), "Value of modifier %s on %s is %s",
			    ref.modifier, describe(ref).text, decimal(amount).text);
}

/* Before 1.21 a modifier had a uuid and a name, in place of an id. */
static bool modifier_id(const struct call *call, const char **id, GError **error)
{
	bool by_uuid = !version_at_least(call->world->policy.version, "1.21");
	struct uuid uuid;

	*id = call_text(call, "id");
	if (call->variant == MODIFIER_PUT && by_uuid != (call_arg(call, "name") != NULL))
		return fail(
			error, ERROR_INPUT, "in %s a modifier takes %s, a value and an operation",
			call->world->policy.version->name, by_uuid ? "a uuid, a name" : "an id");
	if (!*id || !by_uuid)
		return true;
	*id = text_short_id(*id);
	return uuid_parse(*id, strlen(*id), &uuid) ||
	       fail(error, ERROR_INPUT, "'%s' is not a valid uuid", *id);
}

static bool attribute(struct call *call, GError **error)
{
	static bool (*const actions[])(struct call *, struct attribute_ref, GError **) = {
		[VALUE_GET] = value_get,       [BASE_GET] = base_get,
		[BASE_SET] = base_set,	       [BASE_RESET] = base_reset,
		[MODIFIER_PUT] = put_modifier, [MODIFIER_REMOVE] = remove_modifier,
		[MODIFIER_GET] = get_modifier,
	};
	struct attribute_ref ref = {.attribute = call_text(call, "attribute")};

	if (!modifier_id(call, &ref.modifier, error) ||
	    !call_entity(call, "target", &ref.entity, error))
		return false;
	if (!ref.entity)
		return true;
	if (!entity_is_living(ref.entity))
		return call_fail(call, "%s is not a valid entity for this command",
				 label_of_entity(ref.entity).text);
	return actions[call->variant](call, ref, error);
}

#define ROOT "attribute <target:entity> <attribute:attribute> "
#define OPERATIONS "add_value|add_multiplied_base|add_multiplied_total"

const struct form attribute_forms[] = {
	{ROOT "get [<scale:real>]", attribute, VALUE_GET},
	{ROOT "base get [<scale:real>]", attribute, BASE_GET},
	{ROOT "base set <value:real>", attribute, BASE_SET},
	{ROOT "base reset", attribute, BASE_RESET},
	{ROOT "modifier add <id:id> <value:real> <operation:" OPERATIONS ">", attribute,
	 MODIFIER_PUT},
	{ROOT "modifier add <id:id> <name:string> <value:real> <operation:" OPERATIONS
	      "|add|multiply_base|multiply>",
	 attribute, MODIFIER_PUT},
	{ROOT "modifier remove <id:id>", attribute, MODIFIER_REMOVE},
	{ROOT "modifier value get <id:id> [<scale:real>]", attribute, MODIFIER_GET},
	{0},
};
