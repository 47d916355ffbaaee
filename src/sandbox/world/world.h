/*
 * The sandbox's state: a void with placed blocks, entities, scores and a few globals. It has no
 * behaviour of its own, and belongs to one thread. Every id in it is as in registry/id.h.
 */
#pragma once

#include "registry/id.h"
#include "registry/schema.h"

enum weather {
	WEATHER_CLEAR,
	WEATHER_RAIN,
	WEATHER_THUNDER
};
enum difficulty {
	DIFFICULTY_PEACEFUL,
	DIFFICULTY_EASY,
	DIFFICULTY_NORMAL,
	DIFFICULTY_HARD
};
enum game_mode {
	MODE_SURVIVAL,
	MODE_CREATIVE,
	MODE_ADVENTURE,
	MODE_SPECTATOR
};

/* These are indexed by the values above, and each ends with NULL. */
extern const char *const weather_names[], *const difficulty_names[], *const game_mode_names[];

struct spawn_point {
	bool set, forced;
	const char *dimension;
	double pos[3], angle;
};

struct world_border {
	double center_x, center_z, size, target_size, lerp_seconds;
	double damage_buffer, damage_amount, warning_distance, warning_time;
};

struct world {
	struct schema_policy policy; /* with the game's version */
	int64_t seed, game_time, day_time, weather_duration;
	int64_t days;	   /* the whole days that the clock has counted before `day_time` */
	int64_t ticks_run; /* by this sandbox, to their end */
	float clock_rate, clock_fraction; /* ticks for each game tick, and the part of one so far */
	bool clock_paused;
	enum weather weather;
	enum difficulty difficulty;
	enum game_mode default_game_mode;
	struct spawn_point spawn;
	struct world_border border;
	bool frozen;
	bool keep_imports; /* what a save holds and the schemas lack is a warning, not an error */
	double tick_rate;
	bool lacks_drops; /* a mob died or a block was destroyed, and nothing dropped */
	bool has_effects; /* false only if no entity has one; sandbox/world/effects.h keeps it */

	GHashTable *gamerules;	      /* name -> value, both text; only those that were set */
	GHashTable *random_sequences; /* name as typed -> int64_t *, its state */
	GHashTable *storage;	      /* id -> struct nbt, a compound */
	GHashTable *entity_defaults;  /* type -> struct nbt, filled as types are first viewed */
	uint64_t uuid_draws;	      /* how many UUIDs the seed has given */

	struct {
		size_t limit, measured; /* in bytes */
		size_t guessed;		/* the growth since it was measured */
	} memory;			/* sandbox/world/memory.h */

	struct schedule *schedule;     /* sandbox/world/schedule.h */
	struct blocks *blocks;	       /* sandbox/world/blocks.h */
	struct entities *entities;     /* sandbox/world/tick_list.h */
	struct scoreboard *scoreboard; /* sandbox/world/scoreboard.h */
	GPtrArray *outputs;	       /* sandbox/world/output.h */
	struct nbt *events;	       /* a list, or NULL; sandbox/advancement/event_log.h */
};

/* The new world has no players, not even Steve. */
struct world *world_new(const struct schema_policy *policy, int64_t seed);
void world_free(struct world *world);
DEFINE_AUTOPTR(world, world_free)
