#include <string.h>

#include "manifest/fixture.h"
#include "world/items.h"
#include "world/living.h"

struct nbt *fixture_read_stack(const struct world *world, struct fields *owner, const char *id_key)
{
	enum snbt_grammar grammar = world->policy.version->grammar;
	const char *id = fields_id(owner, id_key, NULL);
	int32_t count = (int32_t)fields_integer(owner, "count", 0, INT32_MAX, 1);
	g_autoptr(nbt_ptr) given = fields_compound(owner, "components", grammar);
	g_autoptr(nbt_ptr) custom = fields_compound(owner, "nbt", grammar);
	g_autoptr(nbt_ptr) components = nbt_new(NBT_COMPOUND);

	for (size_t i = 0; given && i < given->count; i++) {
		const char *key = given->members[i].key;
		bool removed = *key == '!';
		GError *error = NULL;
		const char *name = id_parse(key + removed, "component id", &error);
		g_autofree char *full = g_strconcat(removed ? "!" : "", name, NULL);

		if (fields_adopt(owner, "components", error))
			nbt_set(components, full, nbt_copy(given->members[i].value));
	}
	if (custom && custom->count)
		nbt_set(components, "minecraft:custom_data", g_steal_pointer(&custom));
	if (!id || !fields_ok(owner))
		return NULL;
	return stack_new(id, count, components->count ? components : NULL);
}

struct nbt *fixture_read_item(const struct world *world, struct fields *item)
{
	g_autoptr(nbt_ptr) stack = NULL;

	if (json_object_is_type(item->json, json_type_string)) {
		const char *id = fields_id(item, NULL, NULL);

		return id ? stack_new(id, 1, NULL) : NULL;
	}
	stack = fixture_read_stack(world, item, "id|item");
	return fields_close(item) ? g_steal_pointer(&stack) : NULL;
}

static bool read_effect(struct fields *item, struct effect *effect)
{
	*effect = (struct effect){.duration = EFFECT_FOREVER};
	if (json_object_is_type(item->json, json_type_string)) {
		effect->id = fields_id(item, NULL, NULL);
		return fields_ok(item);
	}
	effect->id = fields_id(item, "id*", NULL);
	effect->duration = (int32_t)fields_integer(item, "durationTicks|duration", EFFECT_FOREVER,
						   INT32_MAX, EFFECT_FOREVER);
	effect->amplifier = (int32_t)fields_integer(item, "amplifier", 0, UINT8_MAX, 0);
	effect->hide_particles = fields_bool(item, "hideParticles", false);
	return fields_close(item);
}

void fixture_read_effects(struct world *world, struct fields *owner, struct entity *entity)
{
	struct fields effects = fields_array(owner, "effects");

	for (size_t i = 0; i < fields_count(&effects); i++) {
		struct fields item = fields_item(&effects, i);
		struct effect effect;

		if (read_effect(&item, &effect))
			effect_set(world, entity, &effect);
	}
}

static void apply_equipment(struct world *world, struct fields *fields, struct entity *entity)
{
	struct fields equipment = fields_object(fields, "equipment");

	for (struct member each = {0}; fields_next(&equipment, &each);) {
		g_autoptr(nbt_ptr) stack = fixture_read_item(world, &each.value);

		if (fields_ok(fields) && !entity_slot_set(world, entity, each.key, stack))
			fields_fail(&equipment, NULL, "%s has no slot '%s'", entity->type,
				    each.key);
	}
}

static void apply_attributes(struct world *world, struct fields *fields, struct entity *entity)
{
	struct fields attributes = fields_object(fields, "attributes");

	for (struct member each = {0}; fields_next(&attributes, &each);) {
		const char *id = member_id(&each);
		double base = fields_number(&each.value, NULL, 0);

		if (fields_ok(fields))
			attribute_set_base(world, entity, id, base);
	}
}

static void read_rides(struct fields *fields, struct uuid self, GArray *rides)
{
	struct fields passengers = fields_array(fields, "passengers");
	struct ride ride = {.rider = self};

	if (fields_uuid(fields, "vehicle", &ride.vehicle))
		g_array_append_val(rides, ride);
	ride.vehicle = self;
	for (size_t i = 0; i < fields_count(&passengers); i++) {
		struct fields item = fields_item(&passengers, i);

		if (fields_uuid(&item, NULL, &ride.rider))
			g_array_append_val(rides, ride);
	}
}

static void add_rotation(struct fields *fields, struct nbt *data)
{
	double yaw = fields_number(fields, "yaw", 0), pitch = fields_number(fields, "pitch", 0);
	struct nbt *rotation;

	if (nbt_get(data, "Rotation") || (yaw == 0 && pitch == 0))
		return;
	rotation = nbt_set(data, "Rotation", nbt_new(NBT_LIST));
	nbt_append(rotation, nbt_new_number(NBT_FLOAT, yaw));
	nbt_append(rotation, nbt_new_number(NBT_FLOAT, pitch));
}

static void add_uuid(struct fields *fields, struct nbt *data)
{
	const char *as_text = nbt_get_string(data, "UUID");
	struct uuid uuid;

	if (fields_uuid(fields, "uuid", &uuid) ||
	    (as_text && uuid_parse(as_text, strlen(as_text), &uuid)))
		nbt_set(data, "UUID", nbt_new_uuid(uuid));
}

static void apply_tags(struct fields *fields, struct entity *entity, bool overridden)
{
	struct fields tags = fields_array(fields, "tags");

	for (size_t i = 0; i < fields_count(&tags); i++) {
		struct fields item = fields_item(&tags, i);
		const char *tag = fields_string(&item, NULL, NULL);

		if (tag && !overridden && !entity_set_tag(entity, tag, true) &&
		    !entity_has_tag(entity, tag))
			fields_fail(&tags, NULL, "more than %d tags, the limit", ENTITY_TAG_LIMIT);
	}
}

static struct entity *spawn(struct world *world, struct fields *fields, const int32_t *origin)
{
	const char *type = fields_id(fields, "type*", NULL);
	const char *dimension = fields_id(fields, "dimension", id_overworld());
	g_autoptr(nbt_ptr) data =
		fixture_read_nbt(world, fields, type ? schema_of_entity(type) : NULL)
			?: nbt_new(NBT_COMPOUND);
	double pos[3] = {0};
	struct entity *entity;
	GError *error = NULL;

	fields_vec3(fields, origin ? "offset|pos" : "pos|position", pos);
	for (int axis = 0; origin && axis < 3; axis++)
		pos[axis] += origin[axis];
	if (nbt_get(data, "Pos") && !nbt_to_vector(nbt_get(data, "Pos"), pos))
		fields_fail(fields, "nbt", "Pos is not a list of 3 numbers");
	add_rotation(fields, data);
	add_uuid(fields, data);
	if (fields_has(fields, "health"))
		nbt_set(data, "Health",
			nbt_new_number(NBT_FLOAT, fields_number(fields, "health", 0)));
	if (type == id_player())
		fields_fail(fields, "type", "a player belongs under 'players'");
	if (!fields_ok(fields))
		return NULL;
	entity = entity_spawn(world, type, dimension, pos, data, &error);
	if (fields_adopt(fields, NULL, error))
		apply_tags(fields, entity, nbt_get(data, "Tags"));
	return entity;
}

void fixture_entities(struct world *world, struct fields *owner, const int32_t *origin,
		      GArray *rides)
{
	struct fields entities = fields_array(owner, "entities");

	for (size_t i = 0; i < fields_count(&entities); i++) {
		struct fields fields = fields_item(&entities, i);
		struct entity *entity = spawn(world, &fields, origin);

		if (!entity)
			return;
		apply_equipment(world, &fields, entity);
		fixture_read_effects(world, &fields, entity);
		apply_attributes(world, &fields, entity);
		read_rides(&fields, entity->uuid, rides);
		fields_close(&fields);
	}
}

void fixture_rides(struct world *world, struct fields *fixture, const GArray *rides)
{
	for (guint i = 0; i < rides->len && fields_ok(fixture); i++) {
		const struct ride *ride = &g_array_index(rides, struct ride, i);
		struct entity *rider = entity_find(world, ride->rider);
		struct entity *vehicle = entity_find(world, ride->vehicle);

		if (!rider || !vehicle)
			g_ptr_array_add(
				fixture->reading->warnings,
				g_strdup_printf(
					"a ride is left out, since no entity has the UUID %s",
					uuid_format(rider ? ride->vehicle : ride->rider).text));
		else if (rider->vehicle != vehicle && !entity_mount(rider, vehicle))
			fields_fail(
				fixture, NULL,
				"%s cannot ride %s, since that makes a loop or too high a stack",
				rider->holder, vehicle->holder);
	}
}
