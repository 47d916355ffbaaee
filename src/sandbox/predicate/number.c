#include "sandbox/predicate/number.h"

#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "nbt/path.h"
#include "sandbox/world/scoreboard.h"

struct request {
	struct predicate_context *context;
	const struct predicate_input *input;
	json_object *json;
	bool whole; /* an int is wanted */
};

/* Each provider returns NAN if it cannot tell. */
static double provide(struct request request);

static double malformed(struct request request, const char *what)
{
	predicate_malformed(request.context, what, request.json);
	return NAN;
}

static double member(struct request request, const char *key, bool whole)
{
	request.json = json_object_object_get(request.json, key);
	request.whole = whole;
	return provide(request);
}

/* The game computes in floats, and rounds half up. */
static double narrow(struct request request, double value)
{
	if (!request.whole)
		return (float)value;
	return CLAMP(floor((double)(float)value + 0.5), INT32_MIN, INT32_MAX);
}

static double constant(struct request request)
{
	return member(request, "value", request.whole);
}

static double uniform(struct request request)
{
	double min = member(request, "min", request.whole);
	double max = member(request, "max", request.whole);
	double draw;

	if (min >= max)
		return min;
	draw = g_rand_double(predicate_random(request.context));
	return request.whole ? min + floor(draw * (max - min + 1)) : min + draw * (max - min);
}

static double binomial(struct request request)
{
	double trials = member(request, "n", true), chance = member(request, "p", false);
	int hits = 0;

	if (isnan(trials) || isnan(chance))
		return NAN;
	if (trials > BINOMIAL_LIMIT)
		return malformed(request,
				 "at most " G_STRINGIFY(BINOMIAL_LIMIT) " trials, the limit");
	for (int i = 0; i < (int)trials; i++)
		hits += g_rand_double(predicate_random(request.context)) < chance;
	return hits;
}

static const char *holder_of(struct request request)
{
	json_object *target = json_object_object_get(request.json, "target");
	const struct entity *entity;

	if (json_get_string(target, "name"))
		return json_get_string(target, "name");
	if (json_get_string(target, "target"))
		target = json_object_object_get(target, "target");
	entity = predicate_entity_named(request.context, request.input, target);
	return entity ? entity->holder : NULL;
}

static double score(struct request request)
{
	const char *name = json_get_string(request.json, "score"), *holder = holder_of(request);
	const struct objective *objective =
		name ? objective_find(request.context->sandbox->world, name) : NULL;
	const struct score *found = objective && holder ? score_find(objective, holder) : NULL;
	double scale = 1;

	if (!name || request.context->fault)
		return malformed(request, "a \"target\" and a \"score\"");
	json_get_number(request.json, "scale", &scale);
	return found ? narrow(request, (float)found->value * (float)scale) : 0;
}

static double storage(struct request request)
{
	const char *name = json_get_string(request.json, "storage");
	const char *text = json_get_string(request.json, "path");
	const char *id = name ? id_parse(name, "storage", NULL) : NULL;
	g_autoptr(nbt_path_t) path = text ? nbt_path_parse(text, NULL) : NULL;
	g_autoptr(GPtrArray) found = NULL;
	const struct nbt *root;
	double value;

	if (!id || !path)
		return malformed(request, "a \"storage\" and a \"path\"");
	root = g_hash_table_lookup(request.context->sandbox->world->storage, id);
	found = root ? nbt_path_select(path, root) : NULL;
	if (!found || found->len != 1 || !nbt_is_number(found->pdata[0]))
		return 0;
	value = nbt_number(found->pdata[0]);
	if (isnan(value))
		return 0;
	return request.whole ? CLAMP(floor(value), INT32_MIN, INT32_MAX) : (float)value;
}

static double sum(struct request request)
{
	json_object *summands = json_get(request.json, "summands", json_type_array);
	struct request each = {.context = request.context, .input = request.input};
	float total = 0;

	if (!summands)
		return malformed(request, "a list of \"summands\"");
	for (size_t i = 0; i < json_object_array_length(summands); i++) {
		each.json = json_object_array_get_idx(summands, i);
		total += (float)provide(each);
	}
	return request.whole ? CLAMP(floor(total), INT32_MIN, INT32_MAX) : total;
}

static double provide(struct request request)
{
	static const struct {
		const char *type;
		double (*provide)(struct request request);
	} providers[] = {{"constant", constant}, {"uniform", uniform}, {"binomial", binomial},
			 {"score", score},	 {"storage", storage}, {"sum", sum}};
	const char *type = json_get_string(request.json, "type");
	double value;

	if (json_to_number(request.json, &value))
		return narrow(request, value);
	if (!json_object_is_type(request.json, json_type_object))
		return malformed(request, "a number or a number provider");
	if (!type)
		return uniform(request);
	for (size_t i = 0; i < G_N_ELEMENTS(providers); i++)
		if (g_str_equal(providers[i].type, text_short_id(type)))
			return providers[i].provide(request);
	predicate_unknown(request.context, type);
	return NAN;
}

bool number_float(struct predicate_context *context, const struct predicate_input *input,
		  json_object *json, float *value)
{
	double number = provide((struct request){.context = context, .input = input, .json = json});

	*value = isnan(number) ? 0 : (float)number;
	return !isnan(number);
}

bool number_int(struct predicate_context *context, const struct predicate_input *input,
		json_object *json, int32_t *value)
{
	double number = provide(
		(struct request){.context = context, .input = input, .json = json, .whole = true});

	*value = isnan(number) ? 0 : (int32_t)number;
	return !isnan(number);
}

enum truth number_in_range(struct predicate_context *context, const struct predicate_input *input,
			   int32_t value, json_object *json)
{
	json_object *low = json_object_object_get(json, "min");
	json_object *high = json_object_object_get(json, "max");
	int32_t min = INT32_MIN, max = INT32_MAX;

	if (!json_object_is_type(json, json_type_object))
		return json ? predicate_range(context, value, json)
			    : predicate_malformed(context, "a range", json);
	if ((low && !number_int(context, input, low, &min)) ||
	    (high && !number_int(context, input, high, &max)))
		return TRUTH_UNKNOWN;
	return truth_of(value >= min && value <= max);
}
