#include "sandbox/predicate/condition.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "registry/id_families.h"
#include "sandbox/predicate/component.h"
#include "sandbox/predicate/entity.h"
#include "sandbox/predicate/number.h"
#include "sandbox/world/clock.h"
#include "sandbox/world/scoreboard.h"
#include "sandbox/world/slots.h"

#define UNMODELLED_CONDITIONS \
	"damage_source_properties enchantment_active_check environment_attribute_check"

/* The predicate files that are being tested, innermost first. */
struct reference {
	const char *id;
	const struct reference *outer;
};

static json_object *member(json_object *json, const char *key)
{
	return json_object_object_get(json, key);
}

/* Every term is tested, so that a malformed one is found whatever the others give. */
static enum truth combine(struct predicate_context *context, const struct predicate_input *input,
			  json_object *terms, bool all)
{
	enum truth truth = truth_of(all);

	if (!json_object_is_type(terms, json_type_array))
		return predicate_malformed(context, "a list of \"terms\"", terms);
	for (size_t i = 0; i < json_object_array_length(terms) && !context->fault; i++)
		truth = (all ? truth_and : truth_or)(
			truth,
			predicate_conditions(context, input, json_object_array_get_idx(terms, i)));
	return truth;
}

PREDICATE(all_of)
{
	return combine(context, input, member(json, "terms"), true);
}

PREDICATE(any_of)
{
	return combine(context, input, member(json, "terms"), false);
}

PREDICATE(inverted)
{
	return truth_not(predicate_conditions(context, input, member(json, "term")));
}

static bool may_follow(struct predicate_context *context, const char *id)
{
	unsigned depth = 0;

	for (const struct reference *each = context->references; each; each = each->outer, depth++)
		if (each->id == id)
			return fail(&context->fault, ERROR_INPUT, "predicate %s refers to itself",
				    id);
	if (depth == REFERENCE_DEPTH_LIMIT || (depth > 0 && ++context->steps > REFERENCE_LIMIT))
		return fail(&context->fault, ERROR_LIMIT,
			    "a predicate may follow %d references, nested %d deep, at most",
			    REFERENCE_LIMIT, REFERENCE_DEPTH_LIMIT);
	return true;
}

static enum truth test_file(struct predicate_context *context, const struct predicate_input *input,
			    const char *id)
{
	const struct reference here = {.id = id, .outer = context->references};
	const struct json_file *file;
	enum truth truth;

	if (context->fault || !may_follow(context, id))
		return TRUTH_UNKNOWN;
	file = packs_json(context->sandbox->packs, JSON_PREDICATE, id, &context->fault);
	if (!file)
		return TRUTH_UNKNOWN;
	context->references = &here;
	truth = predicate_conditions(context, input, file->json);
	context->references = here.outer;
	/* Only the innermost file is named. */
	if (context->fault && !strstr(context->fault->message, ".json: "))
		g_prefix_error(&context->fault, "%s: ", file->path);
	return truth;
}

PREDICATE(reference)
{
	const char *name = json_get_string(json, "name");
	const char *id = name ? id_parse(name, "predicate", NULL) : NULL;

	if (!id)
		return predicate_malformed(context, "the \"name\" of a predicate", json);
	return test_file(context, input, id);
}

/* The origin stays where it is, since `distance` is measured from it. */
static struct predicate_input input_about(struct predicate_context *context,
					  const struct predicate_input *input, json_object *json)
{
	json_object *name = member(json, "entity");

	if (g_strcmp0(json_object_get_string(name), "this") == 0)
		return *input;
	return predicate_input_about(input, predicate_entity_named(context, input, name));
}

PREDICATE(entity_properties)
{
	const struct predicate_input about = input_about(context, input, json);
	json_object *wanted = member(json, "predicate");

	return wanted ? predicate_entity(context, &about, wanted) : TRUTH_YES;
}

PREDICATE(entity_scores)
{
	const struct predicate_input about = input_about(context, input, json);
	json_object *scores = json_get(json, "scores", json_type_object);
	enum truth truth = TRUTH_YES;

	if (!scores)
		return predicate_malformed(context, "an object of \"scores\"", json);
	if (!about.entity)
		return about.type ? predicate_unknown(context, "the scores of a bare entity type")
				  : TRUTH_NO;
	json_object_object_foreach(scores, name, range)
	{
		const struct objective *objective = objective_find(context->sandbox->world, name);
		const struct score *score =
			objective ? score_find(objective, about.entity->holder) : NULL;

		if (!score)
			return TRUTH_NO;
		truth = truth_and(truth, number_in_range(context, input, score->value, range));
	}
	return truth;
}

PREDICATE(location_check)
{
	static const char *const keys[] = {"offsetX", "offsetY", "offsetZ"};
	json_object *wanted = member(json, "predicate");
	struct predicate_input place = *input;

	for (int axis = 0; axis < 3; axis++) {
		json_object *given = member(json, keys[axis]);
		double offset = 0;

		if (given && !json_to_number(given, &offset))
			return predicate_malformed(context, "a number as an offset", given);
		if (offset == 0)
			continue;
		if (!place.has_pos)
			return predicate_unknown(context,
						 "a position that the event does not give");
		place.pos[axis] += offset;
		place.block = NULL;
	}
	return wanted ? predicate_location(context, &place, wanted) : TRUTH_YES;
}

/* As in the game, this and match_tool never hold for a command, which has no block or tool. */
PREDICATE(block_has_state)
{
	json_object *properties = member(json, "properties");

	if (!json_get_string(json, "block"))
		return predicate_malformed(context, "the id of a \"block\"", json);
	if (!input->block && !context->event)
		return TRUTH_NO;
	return truth_and(predicate_block(context, input, member(json, "block")),
			 properties ? predicate_state(context, input, properties) : TRUTH_YES);
}

PREDICATE(match_tool)
{
	json_object *wanted = member(json, "predicate");

	if (!input->stack && !context->has_tool)
		return TRUTH_NO;
	return wanted ? predicate_item(context, input, wanted) : TRUTH_YES;
}

PREDICATE(value_check)
{
	int32_t value;

	if (!number_int(context, input, member(json, "value"), &value))
		return TRUTH_UNKNOWN;
	return number_in_range(context, input, value, member(json, "range"));
}

PREDICATE(time_check)
{
	const struct world *world = context->sandbox->world;
	const char *clock = json_get_string(json, "clock");
	int64_t time = clock_ticks(world), period;

	if (clock && !names_include("overworld", clock))
		return predicate_unknown(context, "a clock other than the overworld's");
	if (member(json, "period")) {
		if (!json_get_integer(json, "period", &period) || period <= 0)
			return predicate_malformed(context, "a \"period\" above 0", json);
		time %= period;
	}
	return number_in_range(context, input, (int32_t)time, member(json, "value"));
}

PREDICATE(weather_check)
{
	enum weather weather = context->sandbox->world->weather;

	if (input->dimension && names_include("the_nether the_end", input->dimension))
		weather = WEATHER_CLEAR;
	return truth_and(
		predicate_flag(context, weather != WEATHER_CLEAR, member(json, "raining")),
		predicate_flag(context, weather == WEATHER_THUNDER, member(json, "thundering")));
}

static enum truth by_chance(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json, double bonus)
{
	float chance;

	if (!number_float(context, input, json, &chance))
		return TRUTH_UNKNOWN;
	return truth_of(g_rand_double(predicate_random(context)) < chance + bonus);
}

PREDICATE(random_chance)
{
	return by_chance(context, input, member(json, "chance"), 0);
}

static int32_t attacker_level(const struct predicate_context *context, const char *enchantment)
{
	g_autoptr(nbt_t) weapon = NULL;

	if (context->attacker)
		entity_stack_get(context->attacker, SLOT_MAINHAND, &weapon);
	return component_enchantment_level(weapon, enchantment);
}

PREDICATE(chance_with_looting)
{
	double each = 0;

	json_get_number(json, "looting_multiplier", &each);
	return by_chance(context, input, member(json, "chance"),
			 each * attacker_level(context, "looting"));
}

PREDICATE(chance_with_enchantment)
{
	const char *enchantment = json_get_string(json, "enchantment");
	json_object *chance = member(json, "enchanted_chance");
	int32_t level;
	double each;

	if (!enchantment)
		return predicate_malformed(context, "the id of an \"enchantment\"", json);
	level = attacker_level(context, enchantment);
	if (level == 0)
		return by_chance(context, input, member(json, "unenchanted_chance"), 0);
	if (!json_object_is_type(chance, json_type_object))
		return by_chance(context, input, chance, 0);
	if (!json_get_number(chance, "per_level_above_first", &each))
		return predicate_unknown(context, "an enchanted_chance that is not linear");
	return by_chance(context, input, member(chance, "base"), each * (level - 1));
}

PREDICATE(table_bonus)
{
	const char *enchantment = json_get_string(json, "enchantment");
	json_object *chances = json_get(json, "chances", json_type_array);
	size_t count = chances ? json_object_array_length(chances) : 0, level;

	if (!enchantment || count == 0)
		return predicate_malformed(context, "an \"enchantment\" and its \"chances\"", json);
	level = component_enchantment_level(input->stack, enchantment);
	return by_chance(context, input, json_object_array_get_idx(chances, MIN(level, count - 1)),
			 0);
}

PREDICATE(killed_by_player)
{
	return truth_of(context->attacking_player != NULL);
}

/* Nothing explodes in the sandbox. */
PREDICATE(survives_explosion)
{
	return TRUTH_YES;
}

/* As in the game, a condition ignores the keys that it does not know. */
static const struct predicate_field conditions[] = {
	{"entity_properties", entity_properties},
	{"entity_scores", entity_scores},
	{"location_check", location_check},
	{"all_of", all_of},
	{"any_of", any_of},
	{"inverted", inverted},
	{"reference", reference},
	{"value_check", value_check},
	{"time_check", time_check},
	{"weather_check", weather_check},
	{"block_state_property", block_has_state},
	{"match_tool", match_tool},
	{"random_chance", random_chance},
	{"random_chance_with_looting", chance_with_looting},
	{"random_chance_with_enchanted_bonus", chance_with_enchantment},
	{"table_bonus", table_bonus},
	{"killed_by_player", killed_by_player},
	{"survives_explosion", survives_explosion},
};

PREDICATE(test_condition)
{
	const char *name = json_get_string(json, "condition");

	if (json_object_is_type(json, json_type_array))
		return combine(context, input, json, true);
	if (!name)
		return predicate_malformed(context, "an object with a \"condition\"", json);
	name = text_short_id(name);
	for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++)
		if (g_str_equal(conditions[i].key, name))
			return conditions[i].test(context, input, json);
	if (strchr(name, ':') || names_include(UNMODELLED_CONDITIONS, name))
		return predicate_unknown(context, name);
	return predicate_malformed(context, "one of the game's conditions",
				   member(json, "condition"));
}

enum truth predicate_conditions(struct predicate_context *context,
				const struct predicate_input *input, json_object *json)
{
	bool had_reason = context->unknown != NULL;
	enum truth truth = test_condition(context, input, json);

	if (context->fault)
		return TRUTH_UNKNOWN;
	/* An unknown part is not reported if the other parts decide the result. */
	if (truth != TRUTH_UNKNOWN && !had_reason)
		g_clear_pointer(&context->unknown, g_free);
	return truth;
}

bool predicate_test(struct sandbox *sandbox, const struct predicate_input *input, const char *id,
		    json_object *json, enum truth *result, GError **error)
{
	struct predicate_context context = {.sandbox = sandbox};
	g_autofree char *subject = NULL;

	*result = id ? test_file(&context, input, id) : predicate_conditions(&context, input, json);
	if (context.unknown && id)
		subject = g_strconcat("a condition of predicate ", id, NULL);
	return predicate_finish(&context, subject ?: "a condition of an inline predicate", error);
}
