#include "sandbox/world/spawn.h"

#include <string.h>

#include "base/text.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/memory.h"
#include "sandbox/world/player.h"
#include "sandbox/world/view.h"

/* A vehicle and its riders are built apart, so that a failure leaves the world unchanged. */
struct spawn_batch {
	struct world *world;
	const char *dimension;
	GPtrArray *entities; /* in tick order */
	GHashTable *uuids;   /* of the entities; NULL for an entity that comes alone */
	uint64_t draws;
};

static void add_to_world(struct world *world, struct entity *entity)
{
	entity->spawn_tick = world->ticks_run;
	tick_list_add(world->entities, entity);
}

/* SplitMix64's output function. */
static uint64_t splitmix64(uint64_t x)
{
	x += 0x9e3779b97f4a7c15;
	x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
	x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
	return x ^ (x >> 31);
}

static struct uuid draw_uuid(uint64_t seed, uint64_t draw)
{
	uint64_t high = splitmix64(splitmix64(seed) + draw), low = splitmix64(high);

	/* Version 4, variant 2. */
	return (struct uuid){(high & ~UINT64_C(0xf000)) | 0x4000, low >> 2 | UINT64_C(1) << 63};
}

static bool is_taken(const struct spawn_batch *batch, struct uuid uuid)
{
	return entity_find(batch->world, uuid) ||
	       (batch->uuids && g_hash_table_contains(batch->uuids, &uuid));
}

static bool choose_uuid(struct spawn_batch *batch, const struct nbt *given, struct uuid *uuid,
			GError **error)
{
	if (!given) {
		do
			*uuid = draw_uuid((uint64_t)batch->world->seed, batch->draws++);
		while (is_taken(batch, *uuid));
		return true;
	}
	if (nbt_is(given, NBT_STRING) ? !uuid_parse(given->text, strlen(given->text), uuid)
				      : !nbt_to_uuid(given, uuid))
		return fail(error, ERROR_INPUT, "UUID must be four ints, as in [I;1,2,3,4]");
	return !is_taken(batch, *uuid) ||
	       fail(error, ERROR_REFUSED, "duplicate UUID %s", uuid_format(*uuid).text);
}

static bool add_riders(struct spawn_batch *batch, struct entity *vehicle, const struct nbt *riders,
		       GError **error);

/* A rider's own Pos overrides `pos`. */
static bool add_entity(struct spawn_batch *batch, const char *type, const double pos[3],
		       const struct nbt *data, struct entity *vehicle, GError **error)
{
	struct entity *entity = g_new0(struct entity, 1);
	double own_pos[3];

	g_ptr_array_add(batch->entities, entity);
	entity->type = type;
	entity->dimension = batch->dimension;
	memcpy(own_pos, pos, sizeof(own_pos));
	entity_store(entity, data ? nbt_copy(data) : nbt_new(NBT_COMPOUND));
	schema_drop_unknown(&batch->world->policy, schema_of_entity(type), entity->data);
	effects_track(batch->world, entity);
	if (!schema_check_entity(&batch->world->policy, type, entity->data, error) ||
	    (vehicle && !entity_read_pos(data, own_pos, error)) ||
	    !entity_read_rotation(data, &entity->yaw, &entity->pitch, error) ||
	    !choose_uuid(batch, nbt_get(data, "UUID"), &entity->uuid, error))
		return false;
	entity_set_pos(entity, own_pos);
	entity->holder = g_strdup(uuid_format(entity->uuid).text);
	if (batch->uuids)
		g_hash_table_add(batch->uuids, &entity->uuid);
	if (!entity_mount(entity, vehicle))
		return fail(error, ERROR_LIMIT, "riders are stacked more than %d high",
			    ENTITY_STACK_LIMIT);
	return add_riders(batch, entity, nbt_get(data, "Passengers"), error);
}

static bool add_riders(struct spawn_batch *batch, struct entity *vehicle, const struct nbt *riders,
		       GError **error)
{
	for (uint32_t i = 0; nbt_is(riders, NBT_LIST) && i < riders->count; i++) {
		const char *id = nbt_get_string(riders->items[i], "id");
		const char *type = id && text_is_resource_id(id, strlen(id)) ? id_of(id) : NULL;

		/* As in the game, a rider that cannot load is dropped. */
		if (type && type != id_player() &&
		    !add_entity(batch, type, vehicle->pos, riders->items[i], vehicle, error))
			return false;
	}
	return true;
}

struct entity *entity_spawn(struct world *world, const char *type, const char *dimension,
			    const double pos[3], const struct nbt *data, GError **error)
{
	g_autoptr(GPtrArray) entities = g_ptr_array_new();
	g_autoptr(GHashTable) uuids =
		nbt_get(data, "Passengers") ? g_hash_table_new(uuid_hash, uuid_equal) : NULL;
	struct spawn_batch batch = {world, dimension, entities, uuids, world->uuid_draws};

	if (type == id_player() || g_str_equal(type, "minecraft:fishing_bobber")) {
		fail(error, ERROR_COMMAND, "Can't summon entity of type %s", type);
		return NULL;
	}
	if (!memory_reserve(world, 1,
			    sizeof(struct entity) + MEMORY_PER_ENTRY + memory_of_nbt(data), error))
		return NULL;
	if (!add_entity(&batch, type, pos, data, NULL, error)) {
		g_ptr_array_set_free_func(entities, (GDestroyNotify)entity_free);
		return NULL;
	}
	world->uuid_draws = batch.draws;
	for (guint i = 0; i < entities->len; i++)
		add_to_world(world, entities->pdata[i]);
	return entities->pdata[0];
}

static bool is_player_name(const char *name)
{
	for (const char *c = name; *c; c++)
		if (*c == ' ' || g_ascii_iscntrl(*c))
			return false;
	return *name && *name != '@';
}

struct entity *player_join(struct world *world, const char *name, GError **error)
{
	struct entity *entity = entity_find_player(world, name);
	/* The UUID comes from the name, so that players do not change the other entities' UUIDs. */
	struct spawn_batch batch = {.world = world, .draws = splitmix64(g_str_hash(name))};

	if (entity)
		return entity;
	if (!is_player_name(name)) {
		fail(error, ERROR_INPUT, "'%s' is not a valid player name", name);
		return NULL;
	}
	entity = g_new0(struct entity, 1);
	choose_uuid(&batch, NULL, &entity->uuid, NULL);
	entity->type = id_player();
	entity->dimension = id_overworld();
	entity->data = nbt_new(NBT_COMPOUND);
	entity->holder = g_strdup(name);
	entity->player = player_new(world->default_game_mode);
	add_to_world(world, entity);
	return entity;
}
