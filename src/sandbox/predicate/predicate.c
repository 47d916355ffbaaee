#include "sandbox/predicate/predicate.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "nbt/match.h"
#include "sandbox/predicate/inline.h"

#define QUOTE_LIMIT 60 /* bytes of JSON in a message */

enum truth predicate_unknown(struct predicate_context *context, const char *what)
{
	if (!context->unknown)
		context->unknown = g_strdup(what);
	return TRUTH_UNKNOWN;
}

enum truth predicate_malformed(struct predicate_context *context, const char *what,
			       json_object *json)
{
	const char *text = json ? json_text(json) : "nothing";
	g_autofree char *start = g_utf8_make_valid(text, MIN(strlen(text), QUOTE_LIMIT));

	if (!context->fault)
		fail(&context->fault, ERROR_INPUT, "expected %s, not %s%s", what, start,
		     strlen(text) > QUOTE_LIMIT ? "..." : "");
	return TRUTH_UNKNOWN;
}

bool predicate_finish(struct predicate_context *context, const char *subject, GError **error)
{
	struct sandbox *sandbox = context->sandbox;
	g_autofree char *unknown = g_steal_pointer(&context->unknown);
	g_autofree char *what = unknown ? g_strdup_printf("%s (%s)", subject, unknown) : NULL;

	context->steps = 0;
	if (context->fault) {
		g_propagate_error(error, g_steal_pointer(&context->fault));
		return false;
	}
	return !what || sandbox_unsupported(sandbox, what, error);
}

GRand *predicate_random(const struct predicate_context *context)
{
	return context->random ? context->random : context->sandbox->random;
}

struct entity *predicate_entity_named(struct predicate_context *context,
				      const struct predicate_input *input, json_object *name)
{
	const struct {
		const char *name;
		struct entity *entity;
	} roles[] = {
		{"this", input->entity},
		{"attacker", context->attacker},
		{"killer", context->attacker},
		{"direct_attacker", context->direct_attacker},
		{"direct_killer", context->direct_attacker},
		{"attacking_player", context->attacking_player},
		{"killer_player", context->attacking_player},
		{"target_entity", context->target},
		{"interacting_entity", context->player},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
		if (g_strcmp0(roles[i].name, json_object_get_string(name)) == 0)
			return roles[i].entity;
	predicate_malformed(context, "an entity such as \"this\"", name);
	return NULL;
}

enum truth predicate_fields(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json, const struct predicate_field *fields)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_malformed(context, "an object", json);
	json_object_object_foreach(json, key, value)
	{
		const struct predicate_field *field = fields;

		while (field->key && !g_str_equal(field->key, text_short_id(key)))
			field++;
		if (!field->key)
			truth = truth_and(truth, predicate_unknown(context, key));
		else if (field->test)
			truth = truth_and(truth, field->test(context, input, value));
	}
	return truth;
}

static bool is_id(const char *id, const char *text)
{
	return id && text_same_id(id, text);
}

enum truth predicate_id(struct predicate_context *context, const char *id, json_object *json)
{
	enum truth truth = TRUTH_NO;

	if (json_object_is_type(json, json_type_string) && *json_object_get_string(json) != '#')
		return truth_of(is_id(id, json_object_get_string(json)));
	if (json_object_is_type(json, json_type_string))
		return predicate_unknown(context, json_object_get_string(json));
	if (!json_object_is_type(json, json_type_array))
		return predicate_malformed(context, "an id or a list of ids", json);
	for (size_t i = 0; i < json_object_array_length(json); i++)
		truth = truth_or(truth,
				 predicate_id(context, id, json_object_array_get_idx(json, i)));
	return truth;
}

/* Refuses an id, alone or in a list, that no version of the game and no pack has. */
static bool check_ids(struct predicate_context *context, enum registry registry, json_object *json)
{
	const struct sandbox *sandbox = context->sandbox;
	const char *id;

	if (json_object_is_type(json, json_type_array))
		for (size_t i = 0; i < json_object_array_length(json); i++)
			check_ids(context, registry, json_object_array_get_idx(json, i));
	if (context->fault || !json_object_is_type(json, json_type_string))
		return !context->fault;
	id = id_parse(json_object_get_string(json), "id", NULL);
	return !id || registry_has_somewhere(registry, id) ||
	       packs_define(sandbox->packs, registry, id) ||
	       registry_check(registry, sandbox->world->policy.version, id, &context->fault);
}

enum truth predicate_tagged(struct predicate_context *context, enum tag_registry registry,
			    const char *id, json_object *json, bool bare)
{
	const char *text =
		json_object_is_type(json, json_type_string) ? json_object_get_string(json) : NULL;
	g_autoptr(GError) problem = NULL;
	const GPtrArray *members;
	const char *tag;

	if (!text || (!bare && *text != '#')) {
		if (!check_ids(context, REGISTRY_BLOCK + (registry - TAGS_BLOCK), json))
			return TRUTH_UNKNOWN;
		return predicate_id(context, id, json);
	}
	if (!id)
		return TRUTH_NO;
	tag = id_parse(text + (*text == '#'), "tag", &problem);
	members = tag ? packs_tag(context->sandbox->packs, registry, tag, &problem) : NULL;
	if (!members)
		return predicate_unknown(context, problem->message);
	return truth_of(g_ptr_array_find((GPtrArray *)members, id_of(id), NULL));
}

enum truth predicate_range(struct predicate_context *context, double value, json_object *json)
{
	json_object *low = json, *high = json;
	double min = -INFINITY, max = INFINITY;

	if (json_object_is_type(json, json_type_object)) {
		low = json_object_object_get(json, "min");
		high = json_object_object_get(json, "max");
	}
	if ((low && !json_to_number(low, &min)) || (high && !json_to_number(high, &max)))
		return predicate_malformed(context, "a number or a range", json);
	return truth_of(value >= min && value <= max);
}

/* SNBT has no booleans, so an inline predicate has 0 and 1. */
enum truth predicate_flag(struct predicate_context *context, bool value, json_object *json)
{
	if (!json)
		return TRUTH_YES;
	if (!json_object_is_type(json, json_type_boolean) &&
	    !json_object_is_type(json, json_type_int))
		return predicate_malformed(context, "true or false", json);
	return truth_of(value == (bool)json_object_get_boolean(json));
}

static enum truth compare(struct predicate_context *context, const struct nbt *tag,
			  json_object *json, bool whole)
{
	g_autoptr(nbt_t) pattern = NULL;

	if (!whole && inline_source(json))
		return truth_of(tag && nbt_matches(inline_source(json), tag));
	if (!json_object_is_type(json, json_type_string) || !nbt_is(tag, NBT_COMPOUND))
		return truth_of(
			nbt_matches_json(tag, NULL, json, (struct json_match){.whole = whole}));
	pattern = snbt_parse(json_object_get_string(json),
			     context->sandbox->world->policy.version->grammar, NULL);
	if (!pattern)
		return predicate_malformed(context, "SNBT", json);
	return truth_of(whole ? nbt_equal(pattern, tag) : nbt_matches(pattern, tag));
}

enum truth predicate_nbt(struct predicate_context *context, const struct nbt *tag,
			 json_object *json)
{
	return compare(context, tag, json, false);
}

enum truth predicate_value(struct predicate_context *context, const struct nbt *tag,
			   json_object *json)
{
	return compare(context, tag, json, true);
}

struct predicate_input predicate_input_of(struct entity *entity)
{
	return (struct predicate_input){.type = entity->type,
					.entity = entity,
					.dimension = entity->dimension,
					.has_pos = true,
					.pos = {entity->pos[0], entity->pos[1], entity->pos[2]}};
}

struct predicate_input predicate_input_about(const struct predicate_input *input,
					     struct entity *entity)
{
	struct predicate_input about = *input;

	about.entity = entity;
	about.type = entity ? entity->type : NULL;
	return about;
}
