#include "sandbox/world/export.h"

#include <string.h>

#include "fork/write.h"
#include "sandbox/world/entity.h"
#include "sandbox/world/view.h"

#define BATCH_SIZE 2048

/* An entity whose NBT, the slow part, is printed ahead of the writing, on every core. */
struct pending {
	const struct entity *entity;
	GString *nbt; /* NULL until this place in the batch is first used */
};

static bool print_nbt(size_t item, unsigned worker G_GNUC_UNUSED, void *batch,
		      GError **error G_GNUC_UNUSED)
{
	struct pending *pending = (struct pending *)batch + item;

	pending->nbt = pending->nbt ? g_string_truncate(pending->nbt, 0) : g_string_new(NULL);
	entity_print(pending->entity, pending->nbt);
	return true;
}

static bool export_entity(struct fork_writer *writer, const struct pending *pending, GError **error)
{
	const struct entity *entity = pending->entity;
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
	entry.nbt = pending->nbt->str;
	for (guint i = 0; i < entity_rider_count(entity); i++) {
		const struct entity *rider = entity->passengers->pdata[i];

		if (!rider->player)
			riders[entry.passenger_count++] = rider->uuid;
	}
	return fork_writer_add(writer, &entry, error);
}

static bool export_batch(struct fork_writer *writer, struct pending *batch, size_t count,
			 GError **error)
{
	bool ok = true;

	task_parallel(NULL, count, print_nbt, batch, NULL);
	for (size_t i = 0; ok && i < count; i++)
		ok = export_entity(writer, &batch[i], error);
	return ok;
}

static void clear_pending(void *data)
{
	struct pending *pending = data;

	if (pending->nbt)
		g_string_free(pending->nbt, TRUE);
}

bool world_export(struct world *world, const char *dimension, const char *dir,
		  struct fork_meta *meta, char hash[FORK_HASH_LENGTH + 1], size_t *count,
		  GError **error)
{
	g_autoptr(fork_writer_t) writer = fork_writer_new(dir, error);
	const GPtrArray *all = entities_all(world);
	g_autoptr(GArray) places = g_array_new(FALSE, TRUE, sizeof(struct pending));
	struct pending *batch = (void *)g_array_set_size(places, BATCH_SIZE)->data;
	size_t written = 0;

	g_array_set_clear_func(places, clear_pending);
	if (!writer)
		return false;
	for (guint i = 0; i < all->len; i++) {
		const struct entity *entity = all->pdata[i];

		if (entity->player || entity->dimension != dimension)
			continue;
		batch[written++ % BATCH_SIZE].entity = entity;
		if (written % BATCH_SIZE == 0 && !export_batch(writer, batch, BATCH_SIZE, error))
			return false;
	}
	if (!export_batch(writer, batch, written % BATCH_SIZE, error))
		return false;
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
