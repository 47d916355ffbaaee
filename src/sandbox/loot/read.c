#include "sandbox/loot/read.h"

#include <math.h>

#include "nbt/from_json.h"
#include "sandbox/predicate/condition.h"
#include "sandbox/predicate/inline.h"
#include "sandbox/predicate/item.h"
#include "sandbox/predicate/number.h"
#include "sandbox/world/blocks.h"

json_object *member_of(json_object *object, const char *key)
{
	return json_object_object_get(object, key);
}

size_t length_of(json_object *list)
{
	return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

json_object *item_at(json_object *list, size_t index)
{
	return index < length_of(list) ? json_object_array_get_idx(list, index) : NULL;
}

/* Takes over an error, which may be NULL, and names the file in it. */
static void adopt(struct loot_eval *eval, GError *problem)
{
	if (problem && !eval->error)
		g_propagate_prefixed_error(&eval->error, problem, "%s: ", eval->place);
	else
		g_clear_error(&problem);
}

/* Reports what the engine for conditions and numbers has met. */
static void settle(struct loot_eval *eval)
{
	GError *problem = NULL;

	predicate_finish(eval->context, "a condition or a number in loot", &problem);
	adopt(eval, problem);
}

json_object *eval_need(struct loot_eval *eval, json_object *owner, const char *key)
{
	if (!member_of(owner, key))
		eval_malformed(eval, "\"%s\" is missing", key);
	return eval->error ? NULL : member_of(owner, key);
}

static json_object *typed(struct loot_eval *eval, json_object *owner, const char *key,
			  json_type type)
{
	json_object *member = member_of(owner, key);

	if (member && !json_object_is_type(member, type))
		eval_malformed(eval, "\"%s\" must be a JSON %s", key, json_type_to_name(type));
	return eval->error ? NULL : member;
}

json_object *eval_list(struct loot_eval *eval, json_object *owner, const char *key)
{
	return typed(eval, owner, key, json_type_array);
}

json_object *eval_object(struct loot_eval *eval, json_object *owner, const char *key)
{
	return typed(eval, owner, key, json_type_object);
}

const char *eval_string(struct loot_eval *eval, json_object *owner, const char *key)
{
	eval_need(eval, owner, key);
	return json_object_get_string(typed(eval, owner, key, json_type_string));
}

const char *eval_parse_id(struct loot_eval *eval, const char *text)
{
	GError *problem = NULL;
	const char *id = text ? id_parse(text, "id", &problem) : NULL;

	adopt(eval, problem);
	return id;
}

const char *eval_id(struct loot_eval *eval, json_object *owner, const char *key)
{
	return eval_parse_id(eval, eval_string(eval, owner, key));
}

const char *eval_known(struct loot_eval *eval, enum registry registry, const char *id)
{
	GError *problem = NULL;

	if (id)
		registry_check(registry, eval->version, id, &problem);
	adopt(eval, problem);
	return eval->error ? NULL : id;
}

const char *eval_item_id(struct loot_eval *eval, json_object *owner, const char *key)
{
	return eval_known(eval, REGISTRY_ITEM, eval_id(eval, owner, key));
}

const GPtrArray *eval_item_tag(struct loot_eval *eval, json_object *owner, const char *key)
{
	const char *id = eval_id(eval, owner, key);
	GError *problem = NULL;
	const GPtrArray *items =
		id ? packs_tag(eval->context->sandbox->packs, TAGS_ITEM, id, &problem) : NULL;

	adopt(eval, problem);
	return items;
}

int eval_choice(struct loot_eval *eval, json_object *owner, const char *key,
		const char *const *names)
{
	const char *name = json_object_get_string(typed(eval, owner, key, json_type_string));

	for (int i = 0; name && names[i]; i++)
		if (g_str_equal(name, names[i]))
			return i;
	if (name)
		eval_malformed(eval, "unknown %s '%s'", key, name);
	return 0;
}

bool eval_flag(json_object *owner, const char *key, bool fallback)
{
	return member_of(owner, key) ? json_object_get_boolean(member_of(owner, key)) : fallback;
}

int32_t eval_whole(struct loot_eval *eval, json_object *provider)
{
	int32_t value = 0;

	if (!eval->error && !number_int(eval->context, eval->input, provider, &value))
		settle(eval);
	return value;
}

float eval_real(struct loot_eval *eval, json_object *provider)
{
	float value = 0;

	if (!eval->error && !number_float(eval->context, eval->input, provider, &value))
		settle(eval);
	return value;
}

int32_t eval_int(struct loot_eval *eval, json_object *owner, const char *key, int32_t fallback)
{
	return member_of(owner, key) ? eval_whole(eval, member_of(owner, key)) : fallback;
}

int32_t eval_draw(struct loot_eval *eval, int32_t bound)
{
	return g_rand_int_range(predicate_random(eval->context), 0, bound);
}

/* A part that is not modelled is reported only if the result rests on it. */
static bool decide(struct loot_eval *eval, enum truth truth)
{
	if (truth != TRUTH_UNKNOWN)
		g_clear_pointer(&eval->context->unknown, g_free);
	settle(eval);
	return truth == TRUTH_YES && !eval->error;
}

bool eval_holds(struct loot_eval *eval, json_object *owner)
{
	json_object *conditions = eval_list(eval, owner, "conditions");

	if (!conditions)
		return !eval->error;
	return decide(eval, predicate_conditions(eval->context, eval->input, conditions));
}

bool eval_item_matches(struct loot_eval *eval, json_object *predicate, const struct nbt *stack)
{
	g_autoptr(nbt_t) clean = stack_load(stack);
	struct predicate_input input = *eval->input;

	input.stack = clean;
	return decide(eval, predicate_item(eval->context, &input, predicate));
}

bool eval_since(const struct loot_eval *eval, const char *version)
{
	return version_at_least(eval->version, version);
}

struct entity *eval_entity(struct loot_eval *eval, json_object *name)
{
	struct entity *entity = predicate_entity_named(eval->context, eval->input, name);

	settle(eval);
	return entity;
}

static struct cell_pos origin_of(const struct loot_eval *eval)
{
	const double *pos = eval->input->pos;

	return (struct cell_pos){eval->input->dimension, (int32_t)floor(pos[0]),
				 (int32_t)floor(pos[1]), (int32_t)floor(pos[2])};
}

struct nbt *eval_block_entity(const struct loot_eval *eval)
{
	return eval->input->block ? block_view(eval->world, origin_of(eval)) : NULL;
}

const char *eval_block_property(const struct loot_eval *eval, const char *name)
{
	if (!eval->input->block)
		return NULL;
	return block_state_property(block_get(eval->world, origin_of(eval)), name);
}

struct nbt *eval_nbt(struct loot_eval *eval, json_object *json)
{
	GError *problem = NULL;
	struct nbt *tag;

	if (!json)
		return NULL;
	tag = inline_source(json) ? nbt_copy(inline_source(json)) : nbt_from_json(json, &problem);
	adopt(eval, problem);
	return tag;
}

struct nbt *eval_text(struct loot_eval *eval, json_object *function, json_object *text)
{
	struct sandbox *sandbox = eval->context->sandbox;
	json_object *name = member_of(function, "entity");
	struct entity *self = name ? eval_entity(eval, name) : NULL;
	g_autoptr(nbt_t) component = eval_nbt(eval, text);
	GError *problem = NULL;
	struct nbt *stored;

	if (!component || !eval_step(eval))
		return NULL;
	stored = sandbox->store_text(sandbox, self, component, &problem);
	adopt(eval, problem);
	eval_measure(eval, stored);
	return stored;
}
