#include "sandbox/predicate/motion.h"

#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "registry/id_families.h"
#include "sandbox/predicate/item.h"
#include "sandbox/world/blocks.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/player.h"

#define TICKS_PER_SECOND 20

struct measure {
	const char *key; /* NULL ends the table */
	double value;
};

static enum truth test_measures(struct predicate_context *context, json_object *json,
				const struct measure *measures)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_malformed(context, "an object of ranges", json);
	for (; measures->key; measures++)
		truth = truth_and(truth,
				  predicate_range(context, measures->value,
						  json_object_object_get(json, measures->key)));
	return truth;
}

enum truth predicate_distance(struct predicate_context *context,
			      const struct predicate_input *input, json_object *json)
{
	const double *pos = input->entity->pos;
	const double x = (float)fabs(pos[0] - input->pos[0]),
		     y = (float)fabs(pos[1] - input->pos[1]),
		     z = (float)fabs(pos[2] - input->pos[2]);
	const struct measure measures[] = {
		{"x", x},
		{"y", y},
		{"z", z},
		{"horizontal", hypot(x, z)},
		{"absolute", sqrt(x * x + y * y + z * z)},
		{0},
	};

	if (!input->has_pos)
		return predicate_unknown(context, "a position that the event does not give");
	return test_measures(context, json, measures);
}

enum truth predicate_movement(struct predicate_context *context,
			      const struct predicate_input *input, json_object *json)
{
	const struct entity *entity = input->entity;
	const struct nbt *stored_motion = nbt_get(entity->data, "Motion");
	double motion[3] = {0};

	if (stored_motion)
		nbt_to_vector(stored_motion, motion);

	const double x = motion[0] * TICKS_PER_SECOND, y = motion[1] * TICKS_PER_SECOND,
		     z = motion[2] * TICKS_PER_SECOND;
	const struct measure measures[] = {
		{"x", x},
		{"y", y},
		{"z", z},
		{"speed", sqrt(x * x + y * y + z * z)},
		{"horizontal_speed", hypot(x, z)},
		{"vertical_speed", fabs(y)},
		{"fall_distance", entity_number(entity, "fall_distance", 0) +
					  entity_number(entity, "FallDistance", 0)},
		{0},
	};

	return test_measures(context, json, measures);
}

static const struct block_state *block_at(const struct world *world, const struct entity *entity,
					  double rise)
{
	struct predicate_input place = predicate_input_of((struct entity *)entity);

	place.pos[1] += rise;
	return block_get(world, predicate_cell(&place));
}

/* With no physics, only the entity's NBT or the air below it can tell. */
static enum truth is_on_ground(const struct world *world, const struct entity *entity)
{
	if (entity_number(entity, "OnGround", 0) != 0)
		return TRUTH_YES;
	return block_state_is_air(block_at(world, entity, -0.01)) && !entity->player
		       ? TRUTH_NO
		       : TRUTH_UNKNOWN;
}

static enum truth is_in_water(const struct world *world, const struct entity *entity)
{
	const struct block_state *feet = block_at(world, entity, 0);

	if (names_include("water", block_state_id(feet)))
		return TRUTH_YES;
	return block_state_is_air(feet) && block_state_is_air(block_at(world, entity,
								       entity_hitbox(entity).eyes))
		       ? TRUTH_NO
		       : TRUTH_UNKNOWN;
}

static enum truth flag_of(const struct world *world, const struct entity *entity, const char *name)
{
	const struct player *player = entity->player;
	const bool gliding = entity_number(entity, "FallFlying", 0) != 0;
	const bool sprinting = player && player->sprinting;
	const struct {
		const char *name;
		enum truth value;
	} flags[] = {
		{"is_on_fire", truth_of(entity_number(entity, "Fire", 0) > 0)},
		{"is_sneaking", truth_of(player && player->sneaking)},
		{"is_sprinting", truth_of(sprinting)},
		{"is_swimming",
		 sprinting ? truth_and(is_in_water(world, entity), TRUTH_UNKNOWN) : TRUTH_NO},
		{"is_baby",
		 truth_of(entity_is_living(entity) && (entity_number(entity, "Age", 0) < 0 ||
						       entity_number(entity, "IsBaby", 0) != 0 ||
						       entity_number(entity, "Small", 0) != 0))},
		{"is_flying", truth_of(gliding || (player && player->game_mode == MODE_SPECTATOR))},
		{"is_fall_flying", truth_of(gliding)},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
		if (g_str_equal(flags[i].name, name))
			return flags[i].value;
	if (g_str_equal(name, "is_on_ground"))
		return is_on_ground(world, entity);
	return g_str_equal(name, "is_in_water") ? is_in_water(world, entity) : TRUTH_UNKNOWN;
}

enum truth predicate_flags(struct predicate_context *context, const struct predicate_input *input,
			   json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_malformed(context, "an object of flags", json);
	json_object_object_foreach(json, name, wanted)
	{
		enum truth flag = flag_of(context->sandbox->world, input->entity, name);

		/* The game skips these two tests for an entity that is not alive, such as a boat.
		 */
		if (names_include("is_baby is_fall_flying", name) &&
		    !entity_is_living(input->entity))
			continue;
		truth = truth_and(truth,
				  flag == TRUTH_UNKNOWN
					  ? predicate_unknown(context, name)
					  : predicate_flag(context, flag == TRUTH_YES, wanted));
	}
	return truth;
}

enum truth predicate_entity_location(struct predicate_context *context,
				     const struct predicate_input *input, json_object *json)
{
	const struct predicate_input place = predicate_input_of(input->entity);

	return predicate_location(context, &place, json);
}

/* The game tests the centre of the block that is `depth` below the entity's feet. */
static enum truth test_below(struct predicate_context *context, struct entity *entity, double depth,
			     json_object *json)
{
	struct predicate_input place = predicate_input_of(entity);

	place.pos[1] -= depth;
	for (int axis = 0; axis < 3; axis++)
		place.pos[axis] = floor(place.pos[axis]) + 0.5;
	return predicate_location(context, &place, json);
}

enum truth predicate_stepping_on(struct predicate_context *context,
				 const struct predicate_input *input, json_object *json)
{
	enum truth grounded = is_on_ground(context->sandbox->world, input->entity);

	if (grounded == TRUTH_UNKNOWN)
		predicate_unknown(context, "is_on_ground");
	return truth_and(grounded, test_below(context, input->entity, 1e-5, json));
}

enum truth predicate_movement_affected_by(struct predicate_context *context,
					  const struct predicate_input *input, json_object *json)
{
	return test_below(context, input->entity, 0.500001, json);
}
