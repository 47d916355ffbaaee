#include "sandbox/predicate/entity.h"

#include "base/json.h"
#include "base/text.h"
#include "sandbox/predicate/progress.h"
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
	vehicle = predicate_input_of(input->entity->vehicle);
	return predicate_entity(context, &vehicle, json);
}

static enum truth entity_equipment(struct predicate_context *context,
				   const struct predicate_input *input, json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_unknown(context, "equipment");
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
		return predicate_unknown(context, "effects");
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

static enum truth player_mode(struct predicate_context *context,
			      const struct predicate_input *input, json_object *json)
{
	return predicate_id(context, game_mode_names[input->entity->player->game_mode], json);
}

static enum truth player_level(struct predicate_context *context,
			       const struct predicate_input *input, json_object *json)
{
	return predicate_range(context, input->entity->player->xp_levels, json);
}

static enum truth player_advancements(struct predicate_context *context,
				      const struct predicate_input *input, json_object *json)
{
	if (!json_object_is_type(json, json_type_object))
		return predicate_unknown(context, "advancements");
	json_object_object_foreach(json, name, wanted)
	{
		const char *id = id_parse(name, "advancement", NULL);
		bool done;

		if (!id || !json_object_is_type(wanted, json_type_boolean) ||
		    !advancement_progress(context->sandbox, input->entity, id, NULL, &done))
			return predicate_unknown(context, name);
		if (done != json_object_get_boolean(wanted))
			return TRUTH_NO;
	}
	return TRUTH_YES;
}

static enum truth entity_player(struct predicate_context *context,
				const struct predicate_input *input, json_object *json)
{
	static const struct predicate_field fields[] = {
		{"type", NULL},
		{"gamemode", player_mode},
		{"level", player_level},
		{"advancements", player_advancements},
		{0},
	};
	const char *type = json_get_string(json, "type");

	if (type && !g_str_equal(text_short_id(type), "player"))
		return predicate_unknown(context, "type_specific");
	return input->entity->player ? predicate_fields(context, input, json, fields) : TRUTH_NO;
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
		{"location", predicate_location},
		{"team", entity_team},
		{"vehicle", entity_vehicle},
		{"equipment", entity_equipment},
		{"effects", predicate_effects},
		{"type_specific", entity_player},
		{"type_specific/player", entity_player},
		{"player", entity_player},
		{0},
	};

	if (json_object_is_type(json, json_type_array) || json_get_string(json, "condition"))
		return predicate_conditions(context, input, json);
	if (!input->type)
		return TRUTH_NO;
	return predicate_fields(context, input, json, input->entity ? of_entity : of_type);
}
