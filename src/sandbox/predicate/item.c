#include "sandbox/predicate/item.h"

#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "sandbox/world/slots.h"

static const struct nbt *component(const struct subject *subject, const char *name)
{
	g_autofree char *id = text_full_id(name);

	return nbt_get(nbt_get(subject->stack, "components"), id);
}

static const char *item_of(const struct subject *subject)
{
	return subject->stack ? stack_id(subject->stack) : "minecraft:air";
}

static enum truth item_ids(struct trial *trial, const struct subject *subject, json_object *json)
{
	return predicate_tagged(trial, TAGS_ITEM, item_of(subject), json, false);
}

static enum truth item_tag(struct trial *trial, const struct subject *subject, json_object *json)
{
	return predicate_tagged(trial, TAGS_ITEM, item_of(subject), json, true);
}

static enum truth item_count(struct trial *trial, const struct subject *subject, json_object *json)
{
	return predicate_range(trial, subject->stack ? stack_count(subject->stack) : 0, json);
}

static enum truth item_data(struct trial *trial, const struct subject *subject, json_object *json)
{
	return predicate_nbt(trial, component(subject, "custom_data"), json);
}

static enum truth item_components(struct trial *trial, const struct subject *subject,
				  json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_unknown(trial, "components");
	json_object_object_foreach(json, name, value)
	{
		truth = truth_and(truth, predicate_value(trial, component(subject, name), value));
	}
	return truth;
}

static enum truth item_predicates(struct trial *trial, const struct subject *subject,
				  json_object *json)
{
	static const struct predicate_field fields[] = {{"custom_data", item_data}, {0}};

	return predicate_fields(trial, subject, json, fields);
}

enum truth predicate_item(struct trial *trial, const struct subject *subject, json_object *json)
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

	return predicate_fields(trial, subject, json, fields);
}

static int32_t cell_along(const struct subject *subject, int axis)
{
	return (int32_t)floor(CLAMP(subject->pos[axis], INT32_MIN, INT32_MAX));
}

static struct cell_pos cell_of(const struct subject *subject)
{
	return (struct cell_pos){.dimension = subject->dimension,
				 .x = cell_along(subject, 0),
				 .y = cell_along(subject, 1),
				 .z = cell_along(subject, 2)};
}

static const struct block_state *state_of(const struct trial *trial, const struct subject *subject)
{
	return subject->has_pos ? block_get(trial->sandbox->world, cell_of(subject)) : NULL;
}

static const char *block_of(const struct trial *trial, const struct subject *subject)
{
	const struct block_state *state = state_of(trial, subject);

	if (subject->block || !subject->has_pos)
		return subject->block;
	return state ? state->id : "minecraft:air";
}

static enum truth block_ids(struct trial *trial, const struct subject *subject, json_object *json)
{
	return predicate_tagged(trial, TAGS_BLOCK, block_of(trial, subject), json, false);
}

static enum truth block_tag(struct trial *trial, const struct subject *subject, json_object *json)
{
	return predicate_tagged(trial, TAGS_BLOCK, block_of(trial, subject), json, true);
}

static enum truth block_nbt(struct trial *trial, const struct subject *subject, json_object *json)
{
	g_autoptr(nbt_t) view =
		subject->has_pos ? block_view(trial->sandbox->world, cell_of(subject)) : NULL;

	return predicate_nbt(trial, view, json);
}

enum truth predicate_state(struct trial *trial, const struct subject *subject, json_object *json)
{
	enum truth truth = TRUTH_YES;

	if (!json_object_is_type(json, json_type_object))
		return predicate_unknown(trial, "state");
	json_object_object_foreach(json, name, value)
	{
		const char *found = block_state_property(state_of(trial, subject), name);

		if (json_object_is_type(value, json_type_object))
			truth = truth_and(truth, predicate_unknown(trial, "a range of states"));
		else if (!found || g_strcmp0(found, json_object_get_string(value)) != 0)
			return TRUTH_NO;
	}
	return truth;
}

enum truth predicate_block(struct trial *trial, const struct subject *subject, json_object *json)
{
	static const struct predicate_field fields[] = {
		{"blocks", block_ids},
		{"tag", block_tag},
		{"state", predicate_state},
		{"nbt", block_nbt},
		{0},
	};

	if (json_object_is_type(json, json_type_object))
		return predicate_fields(trial, subject, json, fields);
	return block_ids(trial, subject, json);
}

static enum truth place_dimension(struct trial *trial, const struct subject *subject,
				  json_object *json)
{
	return predicate_id(trial, subject->dimension, json);
}

static enum truth place_biome(struct trial *trial, const struct subject *subject, json_object *json)
{
	const char *biome =
		subject->has_pos ? biome_get(trial->sandbox->world, cell_of(subject)) : NULL;

	return biome ? predicate_id(trial, biome, json)
		     : predicate_unknown(trial, "a biome where none was set");
}

static enum truth place_position(struct trial *trial, const struct subject *subject,
				 json_object *json)
{
	static const char *const axes[] = {"x", "y", "z"};
	enum truth truth = TRUTH_YES;

	if (!subject->has_pos)
		return predicate_unknown(trial, "a position that the event does not give");
	for (int axis = 0; axis < 3; axis++)
		truth = truth_and(truth, predicate_range(trial, subject->pos[axis],
							 json_object_object_get(json, axes[axis])));
	return truth;
}

enum truth predicate_location(struct trial *trial, const struct subject *subject, json_object *json)
{
	static const struct predicate_field fields[] = {
		{"dimension", place_dimension}, {"position", place_position},
		{"block", predicate_block},	{"biome", place_biome},
		{"biomes", place_biome},	{0},
	};

	return predicate_fields(trial, subject, json, fields);
}
