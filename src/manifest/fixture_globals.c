#include "manifest/fixture.h"

#define DAY_TICKS 24000

static void apply_clocks(struct world *world, struct fields *fixture)
{
	int64_t game_time = fields_long(fixture, "gameTime", world->game_time);
	int64_t day_time = fields_long(fixture, "dayTime|time", world->day_time);

	/* Half the range is left for the clock to run on in. */
	world->game_time = CLAMP(game_time, 0, INT64_MAX / 2);
	world->day_time = (day_time % DAY_TICKS + DAY_TICKS) % DAY_TICKS;
}

static void apply_weather(struct world *world, struct fields *fixture)
{
	int64_t duration = fields_int(fixture, "weatherDuration", 0);

	if (fields_has(fixture, "weather")) {
		world->weather = fields_choice(fixture, "weather", weather_names, 0);
		world->weather_duration = MAX(duration, 0);
	} else if (duration) {
		fields_warn(fixture, "'weatherDuration' does nothing without 'weather'");
	}
}

void fixture_read_spawn(struct fields *owner, const char *key, struct spawn_point *spawn)
{
	struct fields fields = fields_object(owner, key);

	if (!fields.json)
		return;
	*spawn = (struct spawn_point){.set = true};
	fields_vec3(&fields, "pos|position", spawn->pos);
	spawn->dimension = fields_id(&fields, "dimension", id_overworld());
	spawn->angle = fields_number(&fields, "angle", 0);
	spawn->forced = fields_bool(&fields, "forced", false);
	fields_close(&fields);
}

static void apply_border(struct world_border *border, struct fields *fixture)
{
	struct fields fields = fields_object(fixture, "worldBorder");

	if (!fields.json)
		return;
	border->center_x = fields_number(&fields, "centerX", border->center_x);
	border->center_z = fields_number(&fields, "centerZ", border->center_z);
	border->size = fields_number(&fields, "size", border->size);
	border->target_size = fields_number(&fields, "targetSize", border->size);
	border->lerp_seconds = fields_number(&fields, "lerpTimeSeconds", border->lerp_seconds);
	border->damage_buffer = fields_number(&fields, "damageBuffer", border->damage_buffer);
	border->damage_amount = fields_number(&fields, "damageAmount", border->damage_amount);
	border->warning_distance =
		fields_number(&fields, "warningDistance", border->warning_distance);
	border->warning_time = fields_number(&fields, "warningTime", border->warning_time);
	fields_close(&fields);
}

static void apply_gamerules(struct world *world, struct fields *fixture)
{
	struct fields rules = fields_object(fixture, "gamerules");

	for (struct member each = {0}; fields_next(&rules, &each);)
		g_hash_table_replace(world->gamerules, g_strdup(each.key),
				     g_strdup(fields_text(&each.value, NULL, "")));
}

static void apply_sequences(struct world *world, struct fields *fixture)
{
	struct fields sequences = fields_object(fixture, "randomSequences");

	for (struct member each = {0}; fields_next(&sequences, &each);) {
		int64_t state = fields_long(&each.value, NULL, 0);

		g_hash_table_replace(world->random_sequences, g_strdup(each.key),
				     g_memdup2(&state, sizeof(state)));
	}
}

static void apply_forced_chunk(struct world *world, struct fields *chunk)
{
	int32_t at[2];

	if (fields_ints(chunk, NULL, 2, at))
		chunk_force(world, id_overworld(), at[0], at[1], true);
}

static void apply_biome(struct world *world, struct fields *biome)
{
	const char *dimension = fields_id(biome, "dimension", id_overworld());
	const char *id = fields_id(biome, "id*", NULL);
	int32_t at[3] = {0};

	fields_ints(biome, "pos*", 3, at);
	if (fields_close(biome))
		biome_set(world, (struct cell_pos){dimension, at[0], at[1], at[2]}, id);
}

void fixture_globals(struct world *world, struct fields *fixture)
{
	apply_clocks(world, fixture);
	world->seed = fields_long(fixture, "seed", world->seed);
	world->difficulty =
		fields_choice(fixture, "difficulty", difficulty_names, world->difficulty);
	world->default_game_mode = fields_choice(fixture, "defaultGameMode|defaultGamemode",
						 game_mode_names, world->default_game_mode);
	apply_weather(world, fixture);
	fixture_read_spawn(fixture, "worldSpawn", &world->spawn);
	apply_border(&world->border, fixture);
	apply_gamerules(world, fixture);
	apply_sequences(world, fixture);
	fixture_each(world, fixture, "forcedChunks", apply_forced_chunk);
	fixture_each(world, fixture, "biomes", apply_biome);
}
