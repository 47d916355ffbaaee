#include "sandbox/advancement/criterion.h"

#include "base/json.h"
#include "sandbox/predicate/entity.h"
#include "sandbox/world/slots.h"

static const char *const worn_slots[] = {"armor.head", "armor.chest", "armor.legs", "armor.feet",
					 "weapon.offhand"};

#define ALL_SLOTS (PLAYER_SLOTS + G_N_ELEMENTS(worn_slots))

/* Returns copies of the stacks that the player carries or wears. */
static GPtrArray *carried(const struct predicate_context *context)
{
	GPtrArray *stacks = g_ptr_array_new_with_free_func((GDestroyNotify)nbt_free);

	for (size_t i = 0; i < PLAYER_SLOTS; i++)
		if (context->player->player->inventory[i])
			g_ptr_array_add(stacks, nbt_copy(context->player->player->inventory[i]));
	for (size_t i = 0; i < G_N_ELEMENTS(worn_slots); i++) {
		struct nbt *stack = NULL;

		if (entity_slot_get(context->sandbox->world, context->player, worn_slots[i],
				    &stack) &&
		    stack)
			g_ptr_array_add(stacks, stack);
	}
	return stacks;
}

/* Tests whether some stack matches. With an `id`, only stacks of that item count. */
static enum truth has_item(struct predicate_context *context, const char *id, json_object *json)
{
	g_autoptr(GPtrArray) stacks = carried(context);
	enum truth truth = TRUTH_NO;

	for (guint i = 0; i < stacks->len; i++) {
		const struct predicate_input item = {.stack = stacks->pdata[i]};

		if (!id || g_str_equal(stack_id(item.stack), id))
			truth = truth_or(truth, predicate_item(context, &item, json));
	}
	return truth;
}

/* As in the game, a single predicate looks only at what changed. */
static enum truth on_items(struct predicate_context *context, const struct predicate_input *input,
			   json_object *json)
{
	enum truth truth = TRUTH_YES;
	const char *changed = NULL;

	if (!json_object_is_type(json, json_type_array))
		return predicate_unknown(context, "items");
	if (input->stack && json_object_array_length(json) == 1)
		changed = stack_id(input->stack);
	for (size_t i = 0; i < json_object_array_length(json); i++)
		truth = truth_and(truth,
				  has_item(context, changed, json_object_array_get_idx(json, i)));
	return truth;
}

static enum truth slots_occupied(struct predicate_context *context,
				 const struct predicate_input *input G_GNUC_UNUSED,
				 json_object *json)
{
	g_autoptr(GPtrArray) stacks = carried(context);

	return predicate_range(context, stacks->len, json);
}

static enum truth slots_empty(struct predicate_context *context,
			      const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	g_autoptr(GPtrArray) stacks = carried(context);

	return predicate_range(context, ALL_SLOTS - stacks->len, json);
}

static enum truth on_slots(struct predicate_context *context, const struct predicate_input *input,
			   json_object *json)
{
	static const struct predicate_field fields[] = {
		{"occupied", slots_occupied},
		{"empty", slots_empty},
		{0},
	};

	return predicate_fields(context, input, json, fields);
}

static enum truth on_player(struct predicate_context *context,
			    const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	const struct predicate_input player = predicate_input_of(context->player);

	return predicate_entity(context, &player, json);
}

static enum truth on_effects(struct predicate_context *context,
			     const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	const struct predicate_input player = predicate_input_of(context->player);

	return predicate_effects(context, &player, json);
}

static enum truth on_entity(struct predicate_context *context,
			    const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	const struct predicate_input player = predicate_input_of(context->player);
	struct predicate_input entity = predicate_input_about(&player, context->target);

	if (!context->target)
		entity.type = context->event->entity;
	return predicate_entity(context, &entity, json);
}

/* The location is that of the event's block, or of the player if the event has no block. */
static enum truth on_location(struct predicate_context *context,
			      const struct predicate_input *input, json_object *json)
{
	struct predicate_input place = *input;

	if (json_object_is_type(json, json_type_array) || json_get_string(json, "condition")) {
		place.type = context->player->type;
		place.entity = context->player;
		return predicate_conditions(context, &place, json);
	}
	if (!place.block && !place.has_pos)
		place = predicate_input_of(context->player);
	return predicate_location(context, &place, json);
}

static enum truth on_from(struct predicate_context *context,
			  const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	return predicate_id(context, context->event->from, json);
}

static enum truth on_to(struct predicate_context *context,
			const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	return predicate_id(context, context->event->to, json);
}

static enum truth on_recipe(struct predicate_context *context,
			    const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	return predicate_id(context, context->event->recipe, json);
}

static enum truth on_key(struct predicate_context *context,
			 const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	return predicate_id(context, context->event->key, json);
}

static enum truth on_button(struct predicate_context *context,
			    const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	return predicate_id(context, context->event->button, json);
}

static enum truth on_input(struct predicate_context *context,
			   const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	return predicate_id(
		context, context->event->key ? context->event->key : context->event->button, json);
}

static enum truth on_action(struct predicate_context *context,
			    const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	return predicate_id(context, context->event->action, json);
}

static enum truth on_amount(struct predicate_context *context,
			    const struct predicate_input *input G_GNUC_UNUSED, json_object *json)
{
	return context->event->has_amount ? predicate_range(context, context->event->amount, json)
					  : TRUTH_NO;
}

static enum truth on_source(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json)
{
	return context->player_attacks ? on_player(context, input, json)
				       : on_entity(context, input, json);
}

/* Each of the list is such as {"id": "minecraft:is_fire", "expected": true}. */
static enum truth on_damage_tags(struct predicate_context *context,
				 const struct predicate_input *input G_GNUC_UNUSED,
				 json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_array))
		return predicate_malformed(context, "a list of tags", json);
	if (!context->event->damage_type)
		return predicate_unknown(context, "a damage type that the event does not give");
	for (size_t i = 0; i < json_object_array_length(json); i++) {
		json_object *entry = json_object_array_get_idx(json, i);
		json_object *tag = json_get(entry, "id", json_type_string);
		json_object *expected = json_get(entry, "expected", json_type_boolean);

		if (!tag || !expected)
			return predicate_malformed(context, "an \"id\" and \"expected\"", entry);

		enum truth found = predicate_tagged(context, TAGS_DAMAGE_TYPE,
						    context->event->damage_type, tag, true);

		truth = truth_and(truth,
				  json_object_get_boolean(expected) ? found : truth_not(found));
	}
	return truth;
}

/* A plain id may name the type itself. */
static enum truth on_damage_type(struct predicate_context *context,
				 const struct predicate_input *input, json_object *json)
{
	static const struct predicate_field fields[] = {{"source_entity", on_source},
							{"tags", on_damage_tags},
							{"type", on_damage_type},
							{0}};

	return json_object_is_type(json, json_type_object)
		       ? predicate_fields(context, input, json, fields)
		       : predicate_id(context, context->event->damage_type, json);
}

static enum truth on_damage(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json)
{
	static const struct predicate_field fields[] = {
		{"dealt", on_amount},
		{"taken", on_amount},
		{"type", on_damage_type},
		{"source_entity", on_source},
		{0},
	};

	return predicate_fields(context, input, json, fields);
}

enum truth criterion_test(struct predicate_context *context, const struct criterion *criterion)
{
	static const struct predicate_field fields[] = {
		{"player", on_player},
		{"entity", on_entity},
		{"item", predicate_item},
		{"items", on_items},
		{"slots", on_slots},
		{"block", predicate_block},
		{"state", predicate_state},
		{"location", on_location},
		{"from", on_from},
		{"to", on_to},
		{"recipe", on_recipe},
		{"recipe_id", on_recipe},
		{"effects", on_effects},
		{"damage", on_damage},
		{"killing_blow", on_damage_type},
		{"damage_source", on_damage_type},
		{"key", on_key},
		{"button", on_button},
		{"input", on_input},
		{"action", on_action},
		{0},
	};
	const struct player_event *event = context->event;
	const struct predicate_input input = {
		.stack = event->stack,
		.dimension = event->dimension ?: context->player->dimension,
		.block = event->block,
		.has_pos = event->has_pos,
		.pos = {event->pos[0] + 0.5, event->pos[1] + 0.5, event->pos[2] + 0.5},
	};

	context->has_tool = true;
	context->player_attacks = g_str_has_prefix(criterion->trigger, "minecraft:player_");
	return criterion->conditions
		       ? predicate_fields(context, &input, criterion->conditions, fields)
		       : TRUTH_YES;
}
