#include "sandbox/world/export.h"

#include <string.h>

#include "fork/write.h"
#include "sandbox/world/view.h"

static bool export_entity(struct fork_writer *writer, const struct entity *entity, GString *nbt,
			  GError **error)
{
	g_autofree struct uuid *riders = g_new(struct uuid, entity_rider_count(entity));
	struct fork_entry entry = {
		.uuid = entity->uuid,
		.type = entity->type,
		.yaw = entity->yaw,
		.pitch = entity->pitch,
		.vehicle = entity->vehicle ? &entity->vehicle->uuid : NULL,
		.passengers = riders,
	};

	memcpy(entry.pos, entity->pos, sizeof(entry.pos));
	nbt_to_vector(nbt_get(entity->data, "Motion"), entry.vel);
	entity_print(entity, g_string_truncate(nbt, 0));
	entry.nbt = nbt->str;
	for (guint i = 0; i < entity_rider_count(entity); i++) {
		const struct entity *rider = entity->passengers->pdata[i];

		if (!rider->player)
			riders[entry.passenger_count++] = rider->uuid;
	}
	return fork_writer_add(writer, &entry, error);
}

bool world_export(struct world *world, const char *dimension, const char *dir,
		  struct fork_meta *meta, char hash[FORK_HASH_LENGTH + 1], size_t *count,
		  GError **error)
{
	g_autoptr(fork_writer_t) writer = fork_writer_new(dir, error);
	const GPtrArray *all = entities_all(world);
	g_autoptr(GString) nbt = g_string_new(NULL);
	size_t written = 0;

	if (!writer)
		return false;
	for (guint i = 0; i < all->len; i++) {
		const struct entity *entity = all->pdata[i];

		if (entity->player || entity->dimension != dimension)
			continue;
		if (!export_entity(writer, entity, nbt, error))
			return false;
		written++;
	}
	meta->minecraft = (char *)world->policy.version->name;
	meta->dimension = (char *)dimension;
	meta->has_tick = true;
	meta->tick = world->game_time;
	if (!fork_writer_finish(writer, meta, error))
		return false;
	if (hash)
		g_strlcpy(hash, fork_writer_hash(writer), FORK_HASH_LENGTH + 1);
	if (count)
		*count = written;
	return true;
}
