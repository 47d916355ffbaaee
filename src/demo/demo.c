#include "demo/demo.h"

#include <string.h>

#include "demo/scene.h"
#include "fork/write.h"

#define TICK 9825
#define RECORDED_AT INT64_C(1782907200000)
#define MINUTE 60000

static bool write_actor(struct fork_writer *writer, const GArray *actors, size_t index,
			GError **error)
{
	const struct actor *actor = &g_array_index(actors, struct actor, index);
	const struct actor *rider = index + 1 < actors->len && actor[1].rides ? &actor[1] : NULL;
	g_autofree char *nbt = actor_nbt(actor, rider);
	struct fork_entry entry = {
		.uuid = actor->uuid,
		.type = actor_type(actor),
		.yaw = actor->yaw,
		.nbt = nbt,
		.vehicle = actor->rides ? &actor[-1].uuid : NULL,
		.passengers = rider ? &rider->uuid : NULL,
		.passenger_count = rider ? 1 : 0,
	};

	memcpy(entry.pos, actor->pos, sizeof(entry.pos));
	memcpy(entry.vel, actor->vel, sizeof(entry.vel));
	return fork_writer_add(writer, &entry, error);
}

static bool write_run(const char *dir, const char *name, const GArray *actors, int64_t created_at,
		      GError **error)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);
	g_autoptr(fork_writer_t) writer = fork_writer_new(path, error);
	const struct fork_meta meta = {
		.dimension = (char[]){"minecraft:overworld"},
		.level_name = (char[]){"sulfur-pen"},
		.minecraft = (char[]){"26.2"},
		.has_tick = true,
		.tick = TICK,
		.created_at = created_at,
	};

	if (!writer)
		return false;
	for (size_t i = 0; i < actors->len; i++)
		if (!write_actor(writer, actors, i, error))
			return false;
	return fork_writer_finish(writer, &meta, error);
}

bool demo_write(const char *dir, GError **error)
{
	g_autoptr(GArray) actors = scene_new();

	if (!write_run(dir, "before", actors, RECORDED_AT, error))
		return false;
	scene_diverge(actors);
	return write_run(dir, "after", actors, RECORDED_AT + 12 * MINUTE, error);
}
