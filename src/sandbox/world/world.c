#include "sandbox/world/world.h"

#include "sandbox/world/blocks.h"
#include "sandbox/world/entity.h"
#include "sandbox/world/memory.h"
#include "sandbox/world/output.h"
#include "sandbox/world/schedule.h"
#include "sandbox/world/scoreboard.h"

const char *const weather_names[] = {"clear", "rain", "thunder", NULL};
const char *const difficulty_names[] = {"peaceful", "easy", "normal", "hard", NULL};
const char *const game_mode_names[] = {"survival", "creative", "adventure", "spectator", NULL};

struct world *world_new(const struct schema_policy *policy, int64_t seed)
{
	struct world world = {
		.policy = *policy,
		.seed = seed,
		.difficulty = DIFFICULTY_NORMAL,
		.spawn = {.dimension = id_overworld()},
		.border = {.size = 59999968,
			   .target_size = 59999968,
			   .damage_buffer = 5,
			   .damage_amount = 0.2,
			   .warning_distance = 5,
			   .warning_time = 15},
		.tick_rate = 20,
		.memory = {.limit = MEMORY_LIMIT},
		.clock_rate = 1,
		.gamerules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		.random_sequences = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
		.storage = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)nbt_free),
		.entity_defaults =
			g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)nbt_free),
		.schedule = schedule_new(),
		.blocks = blocks_new(),
		.entities = entities_new(),
		.scoreboard = scoreboard_new(),
		.outputs = g_ptr_array_new_with_free_func((GDestroyNotify)output_free),
		.events = nbt_new(NBT_LIST),
	};

	return g_memdup2(&world, sizeof(world));
}

void world_free(struct world *world)
{
	g_hash_table_unref(world->gamerules);
	g_hash_table_unref(world->random_sequences);
	g_hash_table_unref(world->storage);
	g_hash_table_unref(world->entity_defaults);
	schedule_free(world->schedule);
	blocks_free(world->blocks);
	entities_free(world->entities);
	scoreboard_free(world->scoreboard);
	g_ptr_array_unref(world->outputs);
	nbt_free(world->events);
	g_free(world);
}
