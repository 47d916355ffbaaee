#include "sandbox/predicate/entity.h"

#include "base/json.h"
#include "base/text.h"
#include "sandbox/predicate/progress.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/scoreboard.h"
#include "sandbox/world/slots.h"
#include "sandbox/world/view.h"

static enum truth entity_type(struct trial *trial, const struct subject *subject, json_object *json)
{
	return predicate_tagged(trial, TAGS_ENTITY_TYPE, subject->type, json, false);
}

static enum truth entity_data(struct trial *trial, const struct subject *subject, json_object *json)
{
	g_autoptr(nbt_t) view = entity_view(trial->sandbox->world, subject->entity);

	return predicate_nbt(trial, view, json);
}

static enum truth entity_team(struct trial *trial, const struct subject *subject, json_object *json)
{
	const struct team *team = team_of(trial->sandbox->world, subject->entity->holder);

	return truth_of(team && g_strcmp0(team->name, json_object_get_string(json)) == 0);
}

static enum truth entity_vehicle(struct trial *trial, const struct subject *subject,
				 json_object *json)
{
	struct subject vehicle;

	if (!subject->entity->vehicle)
		return TRUTH_NO;
	vehicle = subject_of_entity(subject->entity->vehicle);
	return predicate_entity(trial, &vehicle, json);
}

static enum truth entity_equipment(struct trial *trial, const struct subject *subject,
				   json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_unknown(trial, "equipment");
	json_object_object_foreach(json, name, item)
	{
		g_autofree char *slot = g_strconcat(
			g_str_has_suffix(name, "hand") ? "weapon." : "armor.", name, NULL);
		g_autoptr(nbt_t) stack = NULL;

		if (!entity_slot_get(trial->sandbox->world, subject->entity, slot, &stack))
			return TRUTH_NO;
		truth = truth_and(truth,
				  predicate_item(trial, &(struct subject){.stack = stack}, item));
	}
	return truth;
}

static enum truth effect_fits(struct trial *trial, const struct effect *effect, json_object *json)
{
	enum truth truth = TRUTH_YES;

	json_object_object_foreach(json, key, value)
	{
		enum truth part;

		if (g_str_equal(key, "amplifier"))
			part = predicate_range(trial, effect->amplifier, value);
		else if (g_str_equal(key, "duration"))
			part = predicate_range(trial, effect->duration, value);
		else if (g_str_equal(key, "visible"))
			part = truth_of(json_object_get_boolean(value) != effect->hide_particles);
		else
			part = predicate_unknown(trial, key);
		truth = truth_and(truth, part);
	}
	return truth;
}

enum truth predicate_effects(struct trial *trial, const struct subject *subject, json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_unknown(trial, "effects");
	json_object_object_foreach(json, name, value)
	{
		const char *id = id_parse(name, "effect", NULL);
		struct effect effect;

		if (!id || !json_object_is_type(value, json_type_object))
			return predicate_unknown(trial, name);
		if (!effect_get(subject->entity, id, &effect))
			return TRUTH_NO;
		truth = truth_and(truth, effect_fits(trial, &effect, value));
	}
	return truth;
}

static enum truth player_mode(struct trial *trial, const struct subject *subject, json_object *json)
{
	return predicate_id(trial, game_mode_names[subject->entity->player->game_mode], json);
}

static enum truth player_level(struct trial *trial, const struct subject *subject,
			       json_object *json)
{
	return predicate_range(trial, subject->entity->player->xp_levels, json);
}

static enum truth player_advancements(struct trial *trial, const struct subject *subject,
				      json_object *json)
{
	if (!json_object_is_type(json, json_type_object))
		return predicate_unknown(trial, "advancements");
	json_object_object_foreach(json, name, wanted)
	{
		const char *id = id_parse(name, "advancement", NULL);
		bool done;

		if (!id || !json_object_is_type(wanted, json_type_boolean) ||
		    !advancement_progress(trial->sandbox, subject->entity, id, NULL, &done))
			return predicate_unknown(trial, name);
		if (done != json_object_get_boolean(wanted))
			return TRUTH_NO;
	}
	return TRUTH_YES;
}

static enum truth entity_player(struct trial *trial, const struct subject *subject,
				json_object *json)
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
		return predicate_unknown(trial, "type_specific");
	return subject->entity->player ? predicate_fields(trial, subject, json, fields) : TRUTH_NO;
}

enum truth predicate_entity(struct trial *trial, const struct subject *subject, json_object *json)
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
		return predicate_conditions(trial, subject, json);
	if (!subject->type)
		return TRUTH_NO;
	return predicate_fields(trial, subject, json, subject->entity ? of_entity : of_type);
}

static enum truth combine(struct trial *trial, const struct subject *subject, json_object *terms,
			  bool all)
{
	enum truth truth = truth_of(all);

	if (!json_object_is_type(terms, json_type_array))
		return predicate_unknown(trial, "terms");
	for (size_t i = 0; i < json_object_array_length(terms); i++)
		truth = (all ? truth_and : truth_or)(
			truth,
			predicate_conditions(trial, subject, json_object_array_get_idx(terms, i)));
	return truth;
}

static enum truth all_of(struct trial *trial, const struct subject *subject, json_object *json)
{
	return combine(trial, subject, json, true);
}

static enum truth any_of(struct trial *trial, const struct subject *subject, json_object *json)
{
	return combine(trial, subject, json, false);
}

static enum truth inverted(struct trial *trial, const struct subject *subject, json_object *json)
{
	return truth_not(predicate_conditions(trial, subject, json));
}

static enum truth entity_scores(struct trial *trial, const struct subject *subject,
				json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!subject->entity || !json_object_is_type(json, json_type_object))
		return predicate_unknown(trial, "scores");
	json_object_object_foreach(json, name, range)
	{
		const struct objective *objective = objective_find(trial->sandbox->world, name);
		const struct score *score =
			objective ? score_find(objective, subject->entity->holder) : NULL;

		if (!score)
			return TRUTH_NO;
		truth = truth_and(truth, predicate_range(trial, score->value, range));
	}
	return truth;
}

static const struct {
	const char *name;
	struct predicate_field fields[4];
} conditions[] = {
	{"all_of", {{"condition", NULL}, {"terms", all_of}}},
	{"any_of", {{"condition", NULL}, {"terms", any_of}}},
	{"inverted", {{"condition", NULL}, {"term", inverted}}},
	{"entity_properties",
	 {{"condition", NULL}, {"entity", NULL}, {"predicate", predicate_entity}}},
	{"entity_scores", {{"condition", NULL}, {"entity", NULL}, {"scores", entity_scores}}},
	{"location_check", {{"condition", NULL}, {"predicate", predicate_location}}},
	{"match_tool", {{"condition", NULL}, {"predicate", predicate_item}}},
	{"block_state_property",
	 {{"condition", NULL}, {"block", predicate_block}, {"properties", predicate_state}}},
};

/* An offset or another entity changes the subject, so not even a "no" would hold. */
static bool is_about_subject(json_object *json)
{
	const char *entity = json_get_string(json, "entity");

	return (!entity || g_str_equal(entity, "this")) &&
	       !json_object_object_get(json, "offsetX") &&
	       !json_object_object_get(json, "offsetY") && !json_object_object_get(json, "offsetZ");
}

enum truth predicate_conditions(struct trial *trial, const struct subject *subject,
				json_object *json)
{
	const char *name = json_get_string(json, "condition");

	if (json_object_is_type(json, json_type_array))
		return all_of(trial, subject, json);
	for (size_t i = 0; name && is_about_subject(json) && i < G_N_ELEMENTS(conditions); i++)
		if (g_str_equal(conditions[i].name, text_short_id(name)))
			return predicate_fields(trial, subject, json, conditions[i].fields);
	return predicate_unknown(trial, name ? name : json_text(json));
}
