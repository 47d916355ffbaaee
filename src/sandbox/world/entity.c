#include "sandbox/world/entity.h"

#include <math.h>
#include <string.h>

#include "registry/id_families.h"
#include "sandbox/world/scoreboard.h"
#include "select/traits.h"

static void break_rides(struct entity *entity)
{
	entity_mount(entity, NULL);
	for (guint i = 0; i < entity_rider_count(entity); i++)
		((struct entity *)entity->passengers->pdata[i])->vehicle = NULL;
	if (entity->passengers)
		g_ptr_array_set_size(entity->passengers, 0);
}

void entity_remove(struct world *world, struct entity *entity)
{
	if (entity->removed)
		return;
	break_rides(entity);
	scoreboard_forget(world, entity->holder);
	tick_list_remove(world->entities, entity);
}

void player_leave(struct world *world, struct entity *player)
{
	if (player->removed)
		return;
	break_rides(player);
	tick_list_remove(world->entities, player);
}

void entity_kill(struct world *world, struct entity *entity)
{
	if (entity->player) {
		break_rides(entity);
		entity_set_health(entity, 0);
	} else {
		entity_remove(world, entity);
	}
}

void entity_set_pos(struct entity *entity, const double pos[3])
{
	memmove((double *)entity->pos, pos, sizeof(entity->pos));
	group_note_move(&entity->among_all);
	group_note_move(&entity->among_type);
}

void entity_move(struct world *world, struct entity *entity, const char *dimension,
		 const double pos[3])
{
	if (entity->dimension != dimension && !entity->removed)
		tick_list_move_last(world->entities, entity);
	entity->dimension = dimension;
	for (guint i = 0; i < entity_rider_count(entity); i++) {
		struct entity *rider = entity->passengers->pdata[i];
		double seat[3];

		for (int axis = 0; axis < 3; axis++)
			seat[axis] = pos[axis] + (rider->pos[axis] - entity->pos[axis]);
		entity_move(world, rider, dimension, seat);
	}
	entity_set_pos(entity, pos);
}

bool entity_carries(const struct entity *entity, const struct entity *other)
{
	while (other && other != entity)
		other = other->vehicle;
	return other != NULL;
}

static guint height_from(const struct entity *entity)
{
	guint above = 0;

	for (guint i = 0; i < entity_rider_count(entity); i++) {
		guint height = height_from(entity->passengers->pdata[i]);

		above = MAX(above, height);
	}
	return above + 1;
}

static bool can_mount(const struct entity *rider, const struct entity *vehicle)
{
	guint height = height_from(rider);

	for (const struct entity *below = vehicle; below; below = below->vehicle)
		height++;
	return height <= ENTITY_STACK_LIMIT && !entity_carries(rider, vehicle);
}

bool entity_mount(struct entity *rider, struct entity *vehicle)
{
	if (rider->vehicle == vehicle)
		return true;
	if (vehicle && !can_mount(rider, vehicle))
		return false;
	if (rider->vehicle)
		g_ptr_array_remove(rider->vehicle->passengers, rider);
	rider->vehicle = vehicle;
	if (vehicle) {
		if (!vehicle->passengers)
			vehicle->passengers = g_ptr_array_new();
		g_ptr_array_add(vehicle->passengers, rider);
	}
	return true;
}

char *entity_name(const struct entity *entity)
{
	char *name = entity->player ? g_strdup(entity->holder) : traits_name(entity->data);

	return name ?: entity_type_name(entity->type);
}

bool entity_has_tag(const struct entity *entity, const char *tag)
{
	return traits_has_tag(entity->data, tag);
}

static bool add_tag(struct nbt *data, const char *tag)
{
	struct nbt *tags = nbt_get_or_add(data, "Tags", NBT_LIST);

	return tags->count < ENTITY_TAG_LIMIT && nbt_append(tags, nbt_new_string(tag));
}

static void remove_tag(struct nbt *data, const char *tag)
{
	struct nbt *tags = nbt_get(data, "Tags");
	g_autoptr(nbt_t) pattern = nbt_new_string(tag);

	nbt_remove_matching(tags, pattern);
	if (tags->count == 0)
		nbt_free(nbt_take(data, "Tags"));
}

bool entity_set_tag(struct entity *entity, const char *tag, bool present)
{
	if (entity_has_tag(entity, tag) == present)
		return false;
	if (present)
		return add_tag(entity->data, tag);
	remove_tag(entity->data, tag);
	return true;
}

bool entity_health(const struct world *world, const struct entity *entity, double *health)
{
	const struct nbt *tag = nbt_get(entity->data, "Health");

	if (!nbt_is_number(tag))
		tag = nbt_get(entity_defaults(world, entity->type), "Health");
	if (tag)
		*health = nbt_number(tag);
	return tag != NULL;
}

void entity_set_health(struct entity *entity, double health)
{
	nbt_set(entity->data, "Health", nbt_new_number(NBT_FLOAT, health));
}

double entity_number(const struct entity *entity, const char *key, double fallback)
{
	const struct nbt *tag = nbt_get(entity->data, key);

	return nbt_is_number(tag) ? nbt_number(tag) : fallback;
}

static bool has_size_in_nbt(const struct entity *entity)
{
	return g_str_equal(entity->type, "minecraft:interaction");
}

struct hitbox entity_hitbox(const struct entity *entity)
{
	if (has_size_in_nbt(entity)) {
		float height = (float)entity_number(entity, "height", 1);

		return (struct hitbox){(float)entity_number(entity, "width", 1), height,
				       height * 0.85F};
	}
	if (!entity->player && entity_number(entity, "Marker", 0) != 0)
		return (struct hitbox){0};
	return entity_type_hitbox(entity->type);
}

double entity_size_limit(const struct entity *entity)
{
	struct hitbox hitbox = entity_type_hitbox(entity->type);

	return has_size_in_nbt(entity) ? INFINITY : MAX(hitbox.width / 2, hitbox.height);
}

const struct nbt *entity_defaults(const struct world *world, const char *type)
{
	struct nbt *defaults = g_hash_table_lookup(world->entity_defaults, type);

	if (!defaults) {
		defaults = entity_type_defaults(type, world->policy.version);
		g_hash_table_insert(world->entity_defaults, (gpointer)type, defaults);
	}
	return defaults;
}
