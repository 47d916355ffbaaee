#include "sandbox/predicate/condition.h"

#include "base/json.h"
#include "base/text.h"
#include "sandbox/predicate/entity.h"
#include "sandbox/world/scoreboard.h"

static enum truth combine(struct predicate_context *context, const struct predicate_input *input,
			  json_object *terms, bool all)
{
	enum truth truth = truth_of(all);

	if (!json_object_is_type(terms, json_type_array))
		return predicate_unknown(context, "terms");
	for (size_t i = 0; i < json_object_array_length(terms); i++)
		truth = (all ? truth_and : truth_or)(
			truth,
			predicate_conditions(context, input, json_object_array_get_idx(terms, i)));
	return truth;
}

static enum truth all_of(struct predicate_context *context, const struct predicate_input *input,
			 json_object *json)
{
	return combine(context, input, json, true);
}

static enum truth any_of(struct predicate_context *context, const struct predicate_input *input,
			 json_object *json)
{
	return combine(context, input, json, false);
}

static enum truth inverted(struct predicate_context *context, const struct predicate_input *input,
			   json_object *json)
{
	return truth_not(predicate_conditions(context, input, json));
}

static enum truth entity_scores(struct predicate_context *context,
				const struct predicate_input *input, json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!input->entity || !json_object_is_type(json, json_type_object))
		return predicate_unknown(context, "scores");
	json_object_object_foreach(json, name, range)
	{
		const struct objective *objective = objective_find(context->sandbox->world, name);
		const struct score *score =
			objective ? score_find(objective, input->entity->holder) : NULL;

		if (!score)
			return TRUTH_NO;
		truth = truth_and(truth, predicate_range(context, score->value, range));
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

/* With an offset or another entity the condition is about something else, and so unknown. */
static bool is_about_input(json_object *json)
{
	const char *entity = json_get_string(json, "entity");

	return (!entity || g_str_equal(entity, "this")) &&
	       !json_object_object_get(json, "offsetX") &&
	       !json_object_object_get(json, "offsetY") && !json_object_object_get(json, "offsetZ");
}

enum truth predicate_conditions(struct predicate_context *context,
				const struct predicate_input *input, json_object *json)
{
	const char *name = json_get_string(json, "condition");

	if (json_object_is_type(json, json_type_array))
		return all_of(context, input, json);
	for (size_t i = 0; name && is_about_input(json) && i < G_N_ELEMENTS(conditions); i++)
		if (g_str_equal(conditions[i].name, text_short_id(name)))
			return predicate_fields(context, input, json, conditions[i].fields);
	return predicate_unknown(context, name ? name : json_text(json));
}
