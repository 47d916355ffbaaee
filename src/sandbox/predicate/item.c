#include "sandbox/predicate/item.h"

#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "sandbox/world/slots.h"

static const struct nbt *component(const struct predicate_input *input, const char *name)
{
	g_autofree char *id = text_full_id(name);

	return nbt_get(nbt_get(input->stack, "components"), id);
}

static const char *item_of(const struct predicate_input *input)
{
	return input->stack ? stack_id(input->stack) : "minecraft:air";
}

static enum truth item_ids(struct predicate_context *context, const struct predicate_input *input,
			   json_object *json)
{
	return predicate_tagged(context, TAGS_ITEM, item_of(input), json, false);
}

static enum truth item_tag(struct predicate_context *context, const struct predicate_input *input,
			   json_object *json)
{
	return predicate_tagged(context, TAGS_ITEM, item_of(input), json, true);
}

static enum truth item_count(struct predicate_context *context, const struct predicate_input *input,
			     json_object *json)
{
	return predicate_range(context, input->stack ? stack_count(input->stack) : 0, json);
}

static enum truth item_data(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json)
{
	return predicate_nbt(context, component(input, "custom_data"), json);
}

static enum truth item_components(struct predicate_context *context,
				  const struct predicate_input *input, json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_unknown(context, "components");
	json_object_object_foreach(json, name, value)
	{
		truth = truth_and(truth, predicate_value(context, component(input, name), value));
	}
	return truth;
}

static enum truth item_predicates(struct predicate_context *context,
				  const struct predicate_input *input, json_object *json)
{
	static const struct predicate_field fields[] = {{"custom_data", item_data}, {0}};

	return predicate_fields(context, input, json, fields);
}

enum truth predicate_item(struct predicate_context *context, const struct predicate_input *input,
			  json_object *json)
{
	static const struct predicate_field fields[] = {
		{"items", item_ids},
		{"item", item_ids},
		{"tag", item_tag},
		{"count", item_count},
		{"nbt", item_data},
		{"components", item_components},
		{"predicates", item_predicates},
		{0},
	};

	return predicate_fields(context, input, json, fields);
}

static int32_t cell_along(const struct predicate_input *input, int axis)
{
	return (int32_t)floor(CLAMP(input->pos[axis], INT32_MIN, INT32_MAX));
}

static struct cell_pos cell_of(const struct predicate_input *input)
{
	return (struct cell_pos){.dimension = input->dimension,
				 .x = cell_along(input, 0),
				 .y = cell_along(input, 1),
				 .z = cell_along(input, 2)};
}

static const struct block_state *state_of(const struct predicate_context *context,
					  const struct predicate_input *input)
{
	return input->has_pos ? block_get(context->sandbox->world, cell_of(input)) : NULL;
}

static const char *block_of(const struct predicate_context *context,
			    const struct predicate_input *input)
{
	const struct block_state *state = state_of(context, input);

	if (input->block || !input->has_pos)
		return input->block;
	return state ? state->id : "minecraft:air";
}

static enum truth block_ids(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json)
{
	return predicate_tagged(context, TAGS_BLOCK, block_of(context, input), json, false);
}

static enum truth block_tag(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json)
{
	return predicate_tagged(context, TAGS_BLOCK, block_of(context, input), json, true);
}

static enum truth block_nbt(struct predicate_context *context, const struct predicate_input *input,
			    json_object *json)
{
	g_autoptr(nbt_t) view =
		input->has_pos ? block_view(context->sandbox->world, cell_of(input)) : NULL;

	return predicate_nbt(context, view, json);
}

enum truth predicate_state(struct predicate_context *context, const struct predicate_input *input,
			   json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_unknown(context, "state");
	json_object_object_foreach(json, name, value)
	{
		const char *found = block_state_property(state_of(context, input), name);

		if (json_object_is_type(value, json_type_object))
			truth = truth_and(truth, predicate_unknown(context, "a range of states"));
		else if (!found || g_strcmp0(found, json_object_get_string(value)) != 0)
			return TRUTH_NO;
	}
	return truth;
}

enum truth predicate_block(struct predicate_context *context, const struct predicate_input *input,
			   json_object *json)
{
	static const struct predicate_field fields[] = {
		{"blocks", block_ids},
		{"tag", block_tag},
		{"state", predicate_state},
		{"nbt", block_nbt},
		{0},
	};

	if (json_object_is_type(json, json_type_object))
		return predicate_fields(context, input, json, fields);
	return block_ids(context, input, json);
}

static enum truth location_dimension(struct predicate_context *context,
				     const struct predicate_input *input, json_object *json)
{
	return predicate_id(context, input->dimension, json);
}

static enum truth location_biome(struct predicate_context *context,
				 const struct predicate_input *input, json_object *json)
{
	const char *biome =
		input->has_pos ? biome_get(context->sandbox->world, cell_of(input)) : NULL;

	return biome ? predicate_id(context, biome, json)
		     : predicate_unknown(context, "a biome where none was set");
}

static enum truth location_position(struct predicate_context *context,
				    const struct predicate_input *input, json_object *json)
{
	static const char *const axes[] = {"x", "y", "z"};
	enum truth truth = TRUTH_YES;

	if (!input->has_pos)
		return predicate_unknown(context, "a position that the event does not give");
	for (int axis = 0; axis < 3; axis++)
		truth = truth_and(truth, predicate_range(context, input->pos[axis],
							 json_object_object_get(json, axes[axis])));
	return truth;
}

enum truth predicate_location(struct predicate_context *context,
			      const struct predicate_input *input, json_object *json)
{
	static const struct predicate_field fields[] = {
		{"dimension", location_dimension}, {"position", location_position},
		{"block", predicate_block},	   {"biome", location_biome},
		{"biomes", location_biome},	   {0},
	};

	return predicate_fields(context, input, json, fields);
}
