#include "sandbox/world/view.h"

#include <math.h>

#include "base/text.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/player.h"
#include "sandbox/world/transformation.h"
#include "select/traits.h"

#define MOTION_LIMIT 10

/* Whenever the game loads an entity, it zeroes each component of Motion that is too large. */
static void drop_excess_motion(struct nbt *data)
{
	struct nbt *motion = nbt_get(data, "Motion");

	for (uint32_t i = 0; nbt_is(motion, NBT_LIST) && i < motion->count; i++) {
		struct nbt *component = motion->items[i];

		if (nbt_is_number(component) && fabs(nbt_number(component)) > MOTION_LIMIT) {
			motion->items[i] = nbt_new_number(component->type, 0);
			nbt_free(component);
		}
	}
}

void entity_store(struct entity *entity, struct nbt *data)
{
	static const char *const generated[] = {"id", "UUID", "Pos", "Rotation", "Passengers"};

	for (size_t i = 0; i < G_N_ELEMENTS(generated); i++)
		nbt_free(nbt_take(data, generated[i]));
	drop_excess_motion(data);
	transformation_split(data);
	nbt_free(entity->data);
	entity->data = data;
}

bool entity_read_pos(const struct nbt *data, double pos[3], GError **error)
{
	const struct nbt *list = nbt_get(data, "Pos");

	if (!list || (nbt_to_vector(list, pos) && isfinite(pos[0] + pos[1] + pos[2])))
		return true;
	return fail(error, ERROR_INPUT, "Pos must be a list of three finite numbers");
}

bool entity_read_rotation(const struct nbt *data, float *yaw, float *pitch, GError **error)
{
	double angles[2];

	if (!nbt_get(data, "Rotation"))
		return true;
	if (!traits_rotation(data, &angles[0], &angles[1]))
		return fail(error, ERROR_INPUT, "Rotation must be a list of two numbers");
	*yaw = (float)angles[0];
	*pitch = (float)angles[1];
	return true;
}

/* Riders are written by entity_save if `world` is NULL, and otherwise by entity_view. */
static void set_generated(struct nbt *tag, const struct world *world, const struct entity *entity)
{
	struct nbt *angles[] = {nbt_new_number(NBT_FLOAT, entity->yaw),
				nbt_new_number(NBT_FLOAT, entity->pitch)};
	struct nbt *riders = NULL;

	nbt_set(tag, "UUID", nbt_new_uuid(entity->uuid));
	nbt_set(tag, "Pos", nbt_new_vector(entity->pos));
	nbt_set(tag, "Rotation", nbt_new_sequence(NBT_LIST, angles, 2));
	for (guint i = 0; i < entity_rider_count(entity); i++) {
		const struct entity *rider = entity->passengers->pdata[i];
		struct nbt *item;

		if (rider->player)
			continue;
		if (!riders)
			riders = nbt_set(tag, "Passengers", nbt_new(NBT_LIST));
		item = world ? entity_view(world, rider) : entity_save(rider);
		nbt_set(item, "id", nbt_new_string(rider->type));
		nbt_append(riders, item);
	}
}

/* Puts in `tag` what a saved entity has beyond its stored data, and returns `tag`. */
static struct nbt *with_unstored(struct nbt *tag, const struct entity *entity)
{
	if (!nbt_get(entity->data, "Motion"))
		nbt_set(tag, "Motion", nbt_new_vector((const double[3]){0}));
	set_generated(tag, NULL, entity);
	return tag;
}

void entity_print(const struct entity *entity, GString *out)
{
	g_autoptr(nbt_t) unstored = with_unstored(nbt_new(NBT_COMPOUND), entity);

	snbt_append_union(out, entity->data, unstored, SNBT_AS_MOD);
}

struct nbt *entity_save(const struct entity *entity)
{
	return with_unstored(nbt_copy(entity->data), entity);
}

/* A copy whose numbers have the types of those in `model`, as the game reads Health:5 as 5f. */
static struct nbt *typed_like(const struct nbt *value, const struct nbt *model)
{
	struct nbt *list;

	if (nbt_is_number(value) && nbt_is_number(model) && value->type != model->type)
		return nbt_new_number(model->type, nbt_number(value));
	if (!nbt_is(value, NBT_LIST) || !nbt_is(model, NBT_LIST) || value->count != model->count)
		return nbt_copy(value);
	list = nbt_new(NBT_LIST);
	for (uint32_t i = 0; i < value->count; i++)
		nbt_append(list, typed_like(value->items[i], model->items[i]));
	return list;
}

/* Tags are a set: sorted, without repeats, and absent when empty. */
static void tidy_tags(struct nbt *view)
{
	g_autoptr(nbt_t) stored = nbt_take(view, "Tags");
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	struct nbt *tags;

	for (uint32_t i = 0; nbt_is(stored, NBT_LIST) && i < stored->count; i++)
		if (nbt_is(stored->items[i], NBT_STRING))
			g_ptr_array_add(names, stored->items[i]->text);
	if (names->len == 0)
		return;
	g_ptr_array_sort(names, text_compare);
	tags = nbt_set(view, "Tags", nbt_new(NBT_LIST));
	for (guint i = 0; i < names->len; i++)
		if (i == 0 || !g_str_equal(names->pdata[i], names->pdata[i - 1]))
			nbt_append(tags, nbt_new_string(names->pdata[i]));
}

struct nbt *entity_view(const struct world *world, const struct entity *entity)
{
	const struct nbt *defaults = entity_defaults(world, entity->type);
	g_autoptr(nbt_t) stored = nbt_copy(entity->data);
	struct nbt *view = nbt_copy(defaults);

	schema_normalize(schema_of_entity(entity->type), world->policy.version, stored);
	for (uint32_t i = 0; i < stored->count; i++) {
		const struct nbt_member *field = &stored->members[i];

		nbt_set(view, field->key, typed_like(field->value, nbt_get(defaults, field->key)));
	}
	tidy_tags(view);
	nbt_set(view, "id", nbt_new_string(entity->type));
	set_generated(view, world, entity);
	if (entity->player)
		player_describe(entity, world->policy.version, view);
	return view;
}

/* A field that was left alone stays as it was stored, or stays out if it is a default. */
static struct nbt *fields_to_store(const struct world *world, const struct entity *entity,
				   const struct nbt *view)
{
	g_autoptr(nbt_t) before = entity_view(world, entity);
	struct nbt *data = nbt_new(NBT_COMPOUND);

	for (uint32_t i = 0; i < view->count; i++) {
		const char *key = view->members[i].key;
		const struct nbt *value = view->members[i].value, *old = nbt_get(before, key);

		if (old && nbt_equal(old, value))
			value = nbt_get(entity->data, key);
		if (value)
			nbt_set(data, key, nbt_copy(value));
	}
	return data;
}

bool entity_write(struct world *world, struct entity *entity, const struct nbt *view,
		  GError **error)
{
	struct entity edited = *entity;
	double pos[3] = {entity->pos[0], entity->pos[1], entity->pos[2]};

	if (entity->player)
		return fail(error, ERROR_COMMAND, PLAYER_IS_READ_ONLY);
	if (!entity_read_pos(view, pos, error) ||
	    !entity_read_rotation(view, &edited.yaw, &edited.pitch, error))
		return false;
	edited.data = NULL;
	entity_store(&edited, fields_to_store(world, entity, view));
	schema_drop_unknown(&world->policy, schema_of_entity(entity->type), edited.data);
	if (!schema_check_entity(&world->policy, entity->type, edited.data, error)) {
		nbt_free(edited.data);
		return false;
	}
	entity_store(entity, edited.data);
	effects_track(world, entity);
	entity->yaw = edited.yaw;
	entity->pitch = edited.pitch;
	if (pos[0] != entity->pos[0] || pos[1] != entity->pos[1] || pos[2] != entity->pos[2])
		entity_move(world, entity, entity->dimension, pos);
	return true;
}
