#include "sandbox/predicate/entity.h"

#include "base/json.h"
#include "registry/id_families.h"
#include "sandbox/predicate/motion.h"
#include "sandbox/predicate/player.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/scoreboard.h"
#include "sandbox/world/slots.h"
#include "sandbox/world/view.h"

static enum truth entity_type(struct predicate_context *context,
			      const struct predicate_input *input, json_object *json)
{
	return predicate_tagged(context, TAGS_ENTITY_TYPE, input->type, json, false);
}

static enum truth entity_data(struct predicate_context *context,
			      const struct predicate_input *input, json_object *json)
{
	g_autoptr(nbt_t) view = entity_view(context->sandbox->world, input->entity);

	return predicate_nbt(context, view, json);
}

static enum truth entity_team(struct predicate_context *context,
			      const struct predicate_input *input, json_object *json)
{
	const struct team *team = team_of(context->sandbox->world, input->entity->holder);

	return truth_of(team && g_strcmp0(team->name, json_object_get_string(json)) == 0);
}

static enum truth entity_vehicle(struct predicate_context *context,
				 const struct predicate_input *input, json_object *json)
{
	struct predicate_input vehicle;

	if (!input->entity->vehicle)
		return TRUTH_NO;
	vehicle = predicate_input_about(input, input->entity->vehicle);
	return predicate_entity(context, &vehicle, json);
}

static enum truth entity_equipment(struct predicate_context *context,
				   const struct predicate_input *input, json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_malformed(context, "an object of equipment", json);
	json_object_object_foreach(json, name, item)
	{
		g_autofree char *slot = g_strconcat(
			g_str_has_suffix(name, "hand") ? "weapon." : "armor.", name, NULL);
		g_autoptr(nbt_t) stack = NULL;

		if (!entity_slot_get(context->sandbox->world, input->entity, slot, &stack))
			return TRUTH_NO;
		truth = truth_and(
			truth,
			predicate_item(context, &(struct predicate_input){.stack = stack}, item));
	}
	return truth;
}

static enum truth effect_fits(struct predicate_context *context, const struct effect *effect,
			      json_object *json)
{
	enum truth truth = TRUTH_YES;

	json_object_object_foreach(json, key, value)
	{
		enum truth part;

		if (g_str_equal(key, "amplifier"))
			part = predicate_range(context, effect->amplifier, value);
		else if (g_str_equal(key, "duration"))
			part = predicate_range(context, effect->duration, value);
		else if (g_str_equal(key, "visible"))
			part = truth_of(json_object_get_boolean(value) != effect->hide_particles);
		else
			part = predicate_unknown(context, key);
		truth = truth_and(truth, part);
	}
	return truth;
}

enum truth predicate_effects(struct predicate_context *context, const struct predicate_input *input,
			     json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_malformed(context, "an object of effects", json);
	json_object_object_foreach(json, name, value)
	{
		const char *id = id_parse(name, "effect", NULL);
		struct effect effect;

		if (!id || !json_object_is_type(value, json_type_object))
			return predicate_unknown(context, name);
		if (!effect_get(input->entity, id, &effect))
			return TRUTH_NO;
		truth = truth_and(truth, effect_fits(context, &effect, value));
	}
	return truth;
}

/* A slot range holds if any of its slots does. */
static enum truth some_slot(struct predicate_context *context, const struct entity *entity,
			    const char *name, json_object *json)
{
	enum truth truth = TRUTH_NO;
	struct slot_run run;

	if (!slot_find(name, &run) || run.first >= SLOT_UNMODELLED)
		return predicate_unknown(context, name);
	if (nbt_get_string(entity->data, "LootTable"))
		return predicate_unknown(context, "a container's LootTable");
	for (int slot = run.first; slot < run.first + run.count; slot++) {
		g_autoptr(nbt_t) stack = NULL;

		if (entity_stack_get(entity, slot, &stack))
			truth = truth_or(truth,
					 predicate_item(context,
							&(struct predicate_input){.stack = stack},
							json));
	}
	return truth;
}

PREDICATE(entity_slots)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_malformed(context, "an object of slots", json);
	json_object_object_foreach(json, name, item)
	{
		truth = truth_and(truth, some_slot(context, input->entity, name, item));
	}
	return truth;
}

PREDICATE(entity_passenger)
{
	enum truth truth = TRUTH_NO;

	for (guint i = 0; i < entity_rider_count(input->entity); i++) {
		const struct predicate_input rider =
			predicate_input_about(input, input->entity->passengers->pdata[i]);

		truth = truth_or(truth, predicate_entity(context, &rider, json));
	}
	return truth;
}

PREDICATE(entity_periodic_tick)
{
	int64_t age = context->sandbox->world->ticks_run - input->entity->spawn_tick;

	if (!json_object_is_type(json, json_type_int) || json_object_get_int64(json) <= 0)
		return predicate_malformed(context, "a periodic_tick above 0", json);
	return truth_of(age % json_object_get_int64(json) == 0);
}

/* Tests whether the entity has all of the tags, or any. */
static enum truth has_tags(struct predicate_context *context, const struct entity *entity,
			   json_object *json, bool all)
{
	if (!json_object_is_type(json, json_type_array))
		return predicate_malformed(context, "a list of tags", json);
	for (size_t i = 0; i < json_object_array_length(json); i++) {
		const char *tag = json_object_get_string(json_object_array_get_idx(json, i));

		if ((tag && entity_has_tag(entity, tag)) != all)
			return truth_of(!all);
	}
	return truth_of(all);
}

PREDICATE(all_tags)
{
	return has_tags(context, input->entity, json, true);
}

PREDICATE(any_tag)
{
	return has_tags(context, input->entity, json, false);
}

PREDICATE(no_tag)
{
	return truth_not(any_tag(context, input, json));
}

PREDICATE(entity_tags)
{
	static const struct predicate_field fields[] = {
		{"all_of", all_tags}, {"any_of", any_tag}, {"none_of", no_tag}, {0}};

	return predicate_fields(context, input, json, fields);
}

PREDICATE(data_equals)
{
	return predicate_value(context, nbt_get(input->entity->data, "data"), json);
}

PREDICATE(data_includes)
{
	return predicate_nbt(context, nbt_get(input->entity->data, "data"), json);
}

PREDICATE(salmon_size)
{
	if (!names_include("salmon", input->type))
		return TRUTH_NO;
	return predicate_id(context, nbt_get_string(input->entity->data, "type") ?: "medium", json);
}

PREDICATE(entity_components)
{
	static const struct predicate_field fields[] = {
		{"custom_data", data_equals}, {"salmon/size", salmon_size}, {0}};

	return predicate_fields(context, input, json, fields);
}

PREDICATE(entity_predicates)
{
	static const struct predicate_field fields[] = {{"custom_data", data_includes}, {0}};

	return predicate_fields(context, input, json, fields);
}

/* Before 26.2 the key was type_specific for every type, with the type inside it. */
PREDICATE(type_specific)
{
	const char *type = json_get_string(json, "type");

	if (type && !names_include("player", type))
		return predicate_unknown(context, "type_specific");
	return predicate_player(context, input, json);
}

enum truth predicate_entity(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json)
{
	static const struct predicate_field of_type[] = {
		{"type", entity_type},
		{"entity_type", entity_type},
		{0},
	};
	static const struct predicate_field of_entity[] = {
		{"type", entity_type},
		{"entity_type", entity_type},
		{"nbt", entity_data},
		{"location", predicate_entity_location},
		{"stepping_on", predicate_stepping_on},
		{"movement_affected_by", predicate_movement_affected_by},
		{"distance", predicate_distance},
		{"movement", predicate_movement},
		{"flags", predicate_flags},
		{"passenger", entity_passenger},
		{"slots", entity_slots},
		{"periodic_tick", entity_periodic_tick},
		{"entity_tags", entity_tags},
		{"components", entity_components},
		{"predicates", entity_predicates},
		{"team", entity_team},
		{"vehicle", entity_vehicle},
		{"equipment", entity_equipment},
		{"effects", predicate_effects},
		{"type_specific", type_specific},
		{"type_specific/player", predicate_player},
		{"player", predicate_player},
		{0},
	};

	if (json_object_is_type(json, json_type_array) || json_get_string(json, "condition"))
		return predicate_conditions(context, input, json);
	if (!input->type)
		return TRUTH_NO;
	return predicate_fields(context, input, json, input->entity ? of_entity : of_type);
}
