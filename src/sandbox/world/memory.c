#include "sandbox/world/memory.h"

#include <string.h>

#include "sandbox/world/blocks.h"
#include "sandbox/world/output.h"
#include "sandbox/world/player.h"
#include "sandbox/world/schedule.h"
#include "sandbox/world/scoreboard.h"

#define BYTES_PER_TAG 32 /* with its place in its parent, and the allocator's share */
/* Near the limit, a world is measured no more often than it could have grown by this share. */
#define SLACK_DIVISOR 8

size_t memory_of_nbt(const struct nbt *tag)
{
	size_t bytes = BYTES_PER_TAG;

	if (!tag)
		return 0;
	if (tag->type == NBT_STRING)
		return bytes + strlen(tag->text);
	for (size_t i = 0; i < tag->count; i++) {
		if (tag->type == NBT_COMPOUND)
			bytes += sizeof(char *) + strlen(tag->members[i].key);
		bytes += memory_of_nbt(nbt_child(tag, i));
	}
	return bytes;
}

/* An entity that was removed counts until it is swept. */
static size_t measure_entities(const GPtrArray *entities)
{
	size_t bytes = 0;

	for (guint i = 0; i < entities->len; i++) {
		const struct entity *entity = entities->pdata[i];

		if (!entity)
			continue;
		bytes += sizeof(*entity) + MEMORY_PER_ENTRY + memory_of_nbt(entity->data);
		for (size_t slot = 0; entity->player && slot < PLAYER_SLOTS; slot++)
			bytes += memory_of_nbt(entity->player->inventory[slot]);
		for (size_t slot = 0; entity->player && slot < PLAYER_ENDER_SLOTS; slot++)
			bytes += memory_of_nbt(entity->player->ender_items[slot]);
	}
	return bytes;
}

static void add_name(void *name, void *value G_GNUC_UNUSED, void *bytes)
{
	*(size_t *)bytes += MEMORY_PER_ENTRY + strlen(name);
}

static void add_storage(void *id, void *root, void *bytes)
{
	*(size_t *)bytes += MEMORY_PER_ENTRY + strlen(id) + memory_of_nbt(root);
}

static size_t measure_scoreboard(const struct world *world)
{
	g_autoptr(GPtrArray) objectives = scoreboard_objectives(world);
	g_autoptr(GPtrArray) teams = scoreboard_teams(world);
	g_autoptr(GPtrArray) bossbars = scoreboard_bossbars(world);
	size_t bytes = 0;

	for (guint i = 0; i < objectives->len; i++) {
		const struct objective *objective = objectives->pdata[i];

		add_name(objective->name, NULL, &bytes);
		g_hash_table_foreach(objective->scores, add_name, &bytes);
	}
	for (guint i = 0; i < teams->len; i++) {
		const struct team *team = teams->pdata[i];

		bytes += (team->member_count + 1) * MEMORY_PER_ENTRY + strlen(team->name);
	}
	for (guint i = 0; i < bossbars->len; i++)
		add_name(((const struct bossbar *)bossbars->pdata[i])->name, NULL, &bytes);
	return bytes;
}

static size_t measure(const struct world *world)
{
	size_t bytes = measure_entities(tick_list_slots(world->entities)) +
		       measure_entities(tick_list_removed(world->entities)) +
		       measure_scoreboard(world) + blocks_memory(world->blocks) +
		       schedule_count(world->schedule) * MEMORY_PER_ENTRY;

	g_hash_table_foreach(world->storage, add_storage, &bytes);
	g_hash_table_foreach(world->random_sequences, add_name, &bytes);
	for (guint i = 0; i < world->outputs->len; i++)
		bytes += output_memory(world->outputs->pdata[i]);
	return bytes;
}

static bool needs_measuring(const struct world *world)
{
	size_t limit = world->memory.limit, measured = world->memory.measured;

	return measured > limit ||
	       world->memory.guessed > MAX(limit - measured, limit / SLACK_DIVISOR);
}

static bool refuse(const struct world *world, GError **error)
{
	return fail(error, ERROR_LIMIT, "the world needs more than %zu MiB of memory, the limit",
		    world->memory.limit >> 20);
}

void memory_note(struct world *world, size_t bytes)
{
	world->memory.guessed += bytes;
}

bool memory_check(struct world *world, GError **error)
{
	size_t before = world->memory.measured;

	if (!needs_measuring(world))
		return true;
	world->memory.measured = measure(world);
	world->memory.guessed = 0;
	/* A full world still takes the commands that read it or empty it. */
	return world->memory.measured <= MAX(world->memory.limit, before) || refuse(world, error);
}

bool memory_reserve(struct world *world, size_t count, size_t bytes, GError **error)
{
	size_t wanted;

	if (!g_size_checked_mul(&wanted, count, bytes) || wanted > world->memory.limit)
		return refuse(world, error);
	memory_note(world, wanted);
	if (!needs_measuring(world))
		return true;
	world->memory.measured = measure(world);
	world->memory.guessed = 0;
	if (world->memory.measured + wanted > world->memory.limit)
		return refuse(world, error);
	memory_note(world, wanted);
	return true;
}
