#include "sandbox/world/tick_list.h"

#include "sandbox/world/player.h"

struct entities {
	GPtrArray *list; /* in tick order, with NULL where one has left */
	guint holes;
	GPtrArray *players, *removed;
	GHashTable *by_uuid, *by_name;
	struct group *all;
	GHashTable *by_type; /* type -> struct group */
};

void entity_free(struct entity *entity)
{
	nbt_free(entity->data);
	g_free(entity->holder);
	g_clear_pointer(&entity->passengers, g_ptr_array_unref);
	g_clear_pointer(&entity->player, player_free);
	g_free(entity);
}

struct entities *entities_new(void)
{
	struct entities *entities = g_new0(struct entities, 1);

	entities->list = g_ptr_array_new();
	entities->players = g_ptr_array_new();
	entities->removed = g_ptr_array_new_with_free_func((GDestroyNotify)entity_free);
	entities->by_uuid = g_hash_table_new(uuid_hash, uuid_equal);
	entities->by_name = g_hash_table_new(g_str_hash, g_str_equal);
	entities->all = group_new();
	entities->by_type =
		g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)group_free);
	return entities;
}

void entities_free(struct entities *entities)
{
	for (guint i = 0; i < entities->list->len; i++)
		if (entities->list->pdata[i])
			entity_free(entities->list->pdata[i]);
	g_ptr_array_unref(entities->list);
	g_ptr_array_unref(entities->players);
	g_ptr_array_unref(entities->removed);
	g_hash_table_unref(entities->by_uuid);
	g_hash_table_unref(entities->by_name);
	group_free(entities->all);
	g_hash_table_unref(entities->by_type);
	g_free(entities);
}

static void close_holes(struct entities *entities)
{
	GPtrArray *list = entities->list;
	guint kept = 0;

	for (guint i = 0; i < list->len; i++) {
		struct entity *entity = list->pdata[i];

		if (!entity)
			continue;
		if (kept != i) {
			list->pdata[kept] = entity;
			entity->slot = kept;
		}
		kept++;
	}
	g_ptr_array_set_size(list, (gint)kept);
	entities->holes = 0;
}

static void append(struct entities *entities, struct entity *entity)
{
	struct group *of_type = g_hash_table_lookup(entities->by_type, entity->type);

	if (!of_type) {
		of_type = group_new();
		g_hash_table_insert(entities->by_type, (void *)entity->type, of_type);
	}
	group_join(entities->all, &entity->among_all, entity);
	group_join(of_type, &entity->among_type, entity);
	entity->slot = entities->list->len;
	g_ptr_array_add(entities->list, entity);
}

static void leave_hole(struct entities *entities, struct entity *entity)
{
	group_leave(&entity->among_all);
	group_leave(&entity->among_type);
	entities->list->pdata[entity->slot] = NULL;
	if (++entities->holes > entities->list->len / 2)
		close_holes(entities);
}

void tick_list_add(struct entities *entities, struct entity *entity)
{
	append(entities, entity);
	g_hash_table_insert(entities->by_uuid, &entity->uuid, entity);
	if (entity->player) {
		g_ptr_array_add(entities->players, entity);
		g_hash_table_insert(entities->by_name, entity->holder, entity);
	}
}

void tick_list_move_last(struct entities *entities, struct entity *entity)
{
	leave_hole(entities, entity);
	append(entities, entity);
}

void tick_list_remove(struct entities *entities, struct entity *entity)
{
	leave_hole(entities, entity);
	g_hash_table_remove(entities->by_uuid, &entity->uuid);
	if (entity->player) {
		g_ptr_array_remove(entities->players, entity);
		g_hash_table_remove(entities->by_name, entity->holder);
	}
	g_ptr_array_add(entities->removed, entity);
	entity->removed = true;
}

const GPtrArray *entities_all(struct world *world)
{
	if (world->entities->holes)
		close_holes(world->entities);
	return world->entities->list;
}

const GPtrArray *entities_players(struct world *world)
{
	return world->entities->players;
}

struct entity *entity_find(const struct world *world, struct uuid uuid)
{
	return g_hash_table_lookup(world->entities->by_uuid, &uuid);
}

struct entity *entity_find_player(const struct world *world, const char *name)
{
	return g_hash_table_lookup(world->entities->by_name, name);
}

struct group *entities_group(struct world *world, const char *type)
{
	return type ? g_hash_table_lookup(world->entities->by_type, type) : world->entities->all;
}

void entities_sweep(struct world *world)
{
	g_ptr_array_set_size(world->entities->removed, 0);
}

const GPtrArray *tick_list_slots(const struct entities *entities)
{
	return entities->list;
}

const GPtrArray *tick_list_removed(const struct entities *entities)
{
	return entities->removed;
}
