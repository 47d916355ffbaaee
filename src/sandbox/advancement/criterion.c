#include "sandbox/advancement/criterion.h"

#include "base/json.h"
#include "sandbox/predicate/entity.h"
#include "sandbox/world/slots.h"

static const char *const worn_slots[] = {"armor.head", "armor.chest", "armor.legs", "armor.feet",
					 "weapon.offhand"};

#define ALL_SLOTS (PLAYER_SLOTS + G_N_ELEMENTS(worn_slots))

/* Copies of the stacks that the player has, worn ones too. */
static GPtrArray *carried(const struct trial *trial)
{
	GPtrArray *stacks = g_ptr_array_new_with_free_func((GDestroyNotify)nbt_free);

	for (size_t i = 0; i < PLAYER_SLOTS; i++)
		if (trial->player->player->inventory[i])
			g_ptr_array_add(stacks, nbt_copy(trial->player->player->inventory[i]));
	for (size_t i = 0; i < G_N_ELEMENTS(worn_slots); i++) {
		struct nbt *stack = NULL;

		if (entity_slot_get(trial->sandbox->world, trial->player, worn_slots[i], &stack) &&
		    stack)
			g_ptr_array_add(stacks, stack);
	}
	return stacks;
}

/* Whether some stack fits; with `id`, some stack of that item. */
static enum truth has_item(struct trial *trial, const char *id, json_object *json)
{
	g_autoptr(GPtrArray) stacks = carried(trial);
	enum truth truth = TRUTH_NO;

	for (guint i = 0; i < stacks->len; i++) {
		const struct subject item = {.stack = stacks->pdata[i]};

		if (!id || g_str_equal(stack_id(item.stack), id))
			truth = truth_or(truth, predicate_item(trial, &item, json));
	}
	return truth;
}

/* As in the game, a single predicate looks only at what changed. */
static enum truth on_items(struct trial *trial, const struct subject *subject, json_object *json)
{
	enum truth truth = TRUTH_YES;
	const char *changed = NULL;

	if (!json_object_is_type(json, json_type_array))
		return predicate_unknown(trial, "items");
	if (subject->stack && json_object_array_length(json) == 1)
		changed = stack_id(subject->stack);
	for (size_t i = 0; i < json_object_array_length(json); i++)
		truth = truth_and(truth,
				  has_item(trial, changed, json_object_array_get_idx(json, i)));
	return truth;
}

static enum truth slots_occupied(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
				 json_object *json)
{
	g_autoptr(GPtrArray) stacks = carried(trial);

	return predicate_range(trial, stacks->len, json);
}

static enum truth slots_empty(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			      json_object *json)
{
	g_autoptr(GPtrArray) stacks = carried(trial);

	return predicate_range(trial, ALL_SLOTS - stacks->len, json);
}

static enum truth on_slots(struct trial *trial, const struct subject *subject, json_object *json)
{
	static const struct predicate_field fields[] = {
		{"occupied", slots_occupied},
		{"empty", slots_empty},
		{0},
	};

	return predicate_fields(trial, subject, json, fields);
}

static enum truth on_player(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			    json_object *json)
{
	const struct subject player = subject_of_entity(trial->player);

	return predicate_entity(trial, &player, json);
}

static enum truth on_effects(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			     json_object *json)
{
	const struct subject player = subject_of_entity(trial->player);

	return predicate_effects(trial, &player, json);
}

static enum truth on_entity(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			    json_object *json)
{
	const struct subject entity = trial->target
					      ? subject_of_entity(trial->target)
					      : (struct subject){.type = trial->event->entity};

	return predicate_entity(trial, &entity, json);
}

/* Of the event's block, or where it has none, of the player. */
static enum truth on_location(struct trial *trial, const struct subject *subject, json_object *json)
{
	struct subject place = *subject;

	if (json_object_is_type(json, json_type_array) || json_get_string(json, "condition")) {
		place.type = trial->player->type;
		place.entity = trial->player;
		return predicate_conditions(trial, &place, json);
	}
	if (!place.block && !place.has_pos)
		place = subject_of_entity(trial->player);
	return predicate_location(trial, &place, json);
}

static enum truth on_from(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			  json_object *json)
{
	return predicate_id(trial, trial->event->from, json);
}

static enum truth on_to(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			json_object *json)
{
	return predicate_id(trial, trial->event->to, json);
}

static enum truth on_recipe(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			    json_object *json)
{
	return predicate_id(trial, trial->event->recipe, json);
}

static enum truth on_key(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			 json_object *json)
{
	return predicate_id(trial, trial->event->key, json);
}

static enum truth on_button(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			    json_object *json)
{
	return predicate_id(trial, trial->event->button, json);
}

static enum truth on_input(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			   json_object *json)
{
	return predicate_id(trial, trial->event->key ? trial->event->key : trial->event->button,
			    json);
}

static enum truth on_action(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			    json_object *json)
{
	return predicate_id(trial, trial->event->action, json);
}

static enum truth on_amount(struct trial *trial, const struct subject *subject G_GNUC_UNUSED,
			    json_object *json)
{
	return trial->event->has_amount ? predicate_range(trial, trial->event->amount, json)
					: TRUTH_NO;
}

static enum truth on_source(struct trial *trial, const struct subject *subject, json_object *json)
{
	return trial->player_attacks ? on_player(trial, subject, json)
				     : on_entity(trial, subject, json);
}

/* There is no registry of damage type tags, so a plain id may name the type itself. */
static enum truth on_damage_type(struct trial *trial, const struct subject *subject,
				 json_object *json)
{
	static const struct predicate_field fields[] = {{"source_entity", on_source}, {0}};

	return json_object_is_type(json, json_type_object)
		       ? predicate_fields(trial, subject, json, fields)
		       : predicate_id(trial, trial->event->damage_type, json);
}

static enum truth on_damage(struct trial *trial, const struct subject *subject, json_object *json)
{
	static const struct predicate_field fields[] = {
		{"dealt", on_amount},
		{"taken", on_amount},
		{"type", on_damage_type},
		{"source_entity", on_source},
		{0},
	};

	return predicate_fields(trial, subject, json, fields);
}

enum truth criterion_test(struct trial *trial, const struct criterion *criterion)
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
		{"key", on_key},
		{"button", on_button},
		{"input", on_input},
		{"action", on_action},
		{0},
	};
	const struct player_event *event = trial->event;
	const struct subject subject = {
		.stack = event->stack,
		.dimension = trial->player->dimension,
		.block = event->block,
		.has_pos = event->has_pos,
		.pos = {event->pos[0] + 0.5, event->pos[1] + 0.5, event->pos[2] + 0.5},
	};

	trial->player_attacks = g_str_has_prefix(criterion->trigger, "minecraft:player_");
	return criterion->conditions
		       ? predicate_fields(trial, &subject, criterion->conditions, fields)
		       : TRUTH_YES;
}
