#include "sandbox/predicate/player.h"

#include "base/json.h"
#include "registry/id_families.h"
#include "sandbox/predicate/entity.h"
#include "sandbox/predicate/progress.h"
#include "sandbox/predicate/sight.h"
#include "sandbox/world/player.h"
#include "sandbox/world/statistics.h"

PREDICATE(player_mode)
{
	return predicate_id(context, game_mode_names[input->entity->player->game_mode], json);
}

PREDICATE(player_level)
{
	return predicate_range(context, input->entity->player->xp_levels, json);
}

PREDICATE(food_level)
{
	return predicate_range(context, input->entity->player->food, json);
}

PREDICATE(player_food)
{
	static const struct predicate_field fields[] = {{"level", food_level}, {0}};

	return predicate_fields(context, input, json, fields);
}

/* `json` is a boolean, or an object of them by criterion. */
static enum truth has_progress(struct predicate_context *context, const struct entity *player,
			       const char *id, const char *criterion, json_object *json)
{
	enum truth truth = TRUTH_YES;
	bool done;

	if (!advancement_progress(context->sandbox, player, id, criterion, &done))
		return predicate_unknown(context, id);
	if (criterion || !json_object_is_type(json, json_type_object))
		return predicate_flag(context, done, json);
	json_object_object_foreach(json, name, wanted)
	{
		truth = truth_and(truth, has_progress(context, player, id, name, wanted));
	}
	return truth;
}

PREDICATE(player_advancements)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_malformed(context, "an object of advancements", json);
	json_object_object_foreach(json, name, wanted)
	{
		const char *id = id_parse(name, "advancement", NULL);

		if (!id)
			return predicate_malformed(context, "ids of advancements", json);
		truth = truth_and(truth, has_progress(context, input->entity, id, NULL, wanted));
	}
	return truth;
}

PREDICATE(player_recipes)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_malformed(context, "an object of recipes", json);
	json_object_object_foreach(json, name, wanted)
	{
		const char *id = id_parse(name, "recipe", NULL);
		bool known = id && g_hash_table_contains(input->entity->player->recipes, id);

		truth = truth_and(truth, predicate_flag(context, known, wanted));
	}
	return truth;
}

PREDICATE(player_statistic)
{
	const char *kind = json_get_string(json, "type"), *id = json_get_string(json, "stat");
	int32_t value;

	if (!kind || !id)
		return predicate_malformed(context, "a \"type\" and a \"stat\"", json);
	if (!statistic_get(input->entity, kind, id, &value))
		return predicate_unknown(context, id);
	return predicate_range(context, value, json_object_object_get(json, "value"));
}

PREDICATE(player_statistics)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_array))
		return predicate_malformed(context, "a list of statistics", json);
	for (size_t i = 0; i < json_object_array_length(json); i++)
		truth = truth_and(truth, player_statistic(context, input,
							  json_object_array_get_idx(json, i)));
	return truth;
}

/* A key event does not tell which movement its key is bound to, so a held key is unknown. */
PREDICATE(player_input)
{
	const struct player *player = input->entity->player;
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_malformed(context, "an object of inputs", json);
	if (g_strcmp0(player->input_device, "keyboard") == 0 &&
	    g_strcmp0(player->input_action, "release") != 0)
		return predicate_unknown(context, "the input that a pressed key stands for");
	json_object_object_foreach(json, name, wanted)
	{
		bool held = (g_str_equal(name, "sneak") && player->sneaking) ||
			    (g_str_equal(name, "sprint") && player->sprinting);

		if (!names_include("forward backward left right jump sneak sprint", name))
			return predicate_unknown(context, name);
		truth = truth_and(truth, predicate_flag(context, held, wanted));
	}
	return truth;
}

/* The sandbox knows no block's shape, so it cannot tell whether a block is in the way. */
PREDICATE(player_looking_at)
{
	struct world *world = context->sandbox->world;
	const struct predicate_input player = predicate_input_of(input->entity);
	const struct predicate_input seen =
		predicate_input_about(&player, sight_target(world, input->entity));
	enum truth truth = predicate_entity(context, &seen, json);

	if (truth != TRUTH_NO && seen.entity && sight_obstacle(world, input->entity, seen.entity))
		return predicate_unknown(context, "a line of sight through a block");
	return truth;
}

enum truth predicate_player(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json)
{
	static const struct predicate_field fields[] = {
		{"type", NULL},
		{"gamemode", player_mode},
		{"level", player_level},
		{"food", player_food},
		{"advancements", player_advancements},
		{"recipes", player_recipes},
		{"stats", player_statistics},
		{"input", player_input},
		{"looking_at", player_looking_at},
		{0},
	};

	return input->entity->player ? predicate_fields(context, input, json, fields) : TRUTH_NO;
}
