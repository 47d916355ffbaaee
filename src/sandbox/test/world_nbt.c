#include "sandbox/test/world_nbt.h"

#include "sandbox/world/schedule.h"

#include <string.h>

void put_text(struct nbt *nbt, const char *key, const char *text)
{
	if (text)
		nbt_set(nbt, key, nbt_new_string(text));
}

void put_integer(struct nbt *nbt, const char *key, int64_t value)
{
	nbt_set(nbt, key, nbt_new_integer(NBT_LONG, value));
}

void put_real(struct nbt *nbt, const char *key, double value)
{
	nbt_set(nbt, key, nbt_new_number(NBT_DOUBLE, value));
}

void put_flag(struct nbt *nbt, const char *key, bool value)
{
	nbt_set(nbt, key, nbt_new_integer(NBT_BYTE, value));
}

static int name_compare(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void put_names(struct nbt *nbt, const char *key, const GPtrArray *names)
{
	g_autoptr(GPtrArray) sorted = g_ptr_array_new();
	struct nbt *list = nbt_set(nbt, key, nbt_new(NBT_LIST));

	for (guint i = 0; i < names->len; i++)
		g_ptr_array_add(sorted, names->pdata[i]);
	g_ptr_array_sort(sorted, name_compare);
	for (guint i = 0; i < sorted->len; i++)
		nbt_append(list, nbt_new_string(sorted->pdata[i]));
}

void put_table(struct nbt *nbt, const char *key, GHashTable *table,
	       struct nbt *(*convert)(const void *value))
{
	g_autofree struct nbt_entry *entries =
		g_new(struct nbt_entry, g_hash_table_size(table) + 1);
	GHashTableIter iter;
	gpointer name, value;
	size_t count = 0;

	g_hash_table_iter_init(&iter, table);
	while (g_hash_table_iter_next(&iter, &name, &value))
		entries[count++] = (struct nbt_entry){name, strlen(name), convert(value)};
	nbt_set(nbt, key, nbt_new_compound(entries, count));
}

static struct nbt *from_text(const void *text)
{
	return nbt_new_string(text);
}

static struct nbt *from_state(const void *state)
{
	return nbt_new_integer(NBT_LONG, *(const int64_t *)state);
}

/* The game keeps angles, rates and damage as floats, so that is how closely they compare. */
static void put_float(struct nbt *nbt, const char *key, double value)
{
	nbt_set(nbt, key, nbt_new_number(NBT_FLOAT, value));
}

struct nbt *nbt_of_spawn(const struct spawn_point *spawn)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	nbt_set(nbt, "pos", nbt_new_vector(spawn->pos));
	put_text(nbt, "dimension", spawn->dimension ?: id_overworld());
	put_float(nbt, "angle", spawn->angle);
	put_flag(nbt, "forced", spawn->forced);
	return nbt;
}

static struct nbt *nbt_of_border(const struct world_border *border)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_real(nbt, "centerX", border->center_x);
	put_real(nbt, "centerZ", border->center_z);
	put_real(nbt, "size", border->size);
	put_real(nbt, "targetSize", border->target_size);
	put_real(nbt, "lerpTimeSeconds", border->lerp_seconds);
	put_float(nbt, "damageBuffer", border->damage_buffer);
	put_float(nbt, "damageAmount", border->damage_amount);
	put_real(nbt, "warningDistance", border->warning_distance);
	put_real(nbt, "warningTime", border->warning_time);
	return nbt;
}

struct nbt *nbt_of_globals(const struct world *world)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_text(nbt, "version", world->policy.version->name);
	put_integer(nbt, "gameTime", world->game_time);
	put_integer(nbt, "dayTime", world->day_time);
	put_integer(nbt, "seed", world->seed);
	put_text(nbt, "weather", weather_names[world->weather]);
	put_integer(nbt, "weatherDuration", world->weather_duration);
	put_text(nbt, "difficulty", difficulty_names[world->difficulty]);
	put_text(nbt, "defaultGameMode", game_mode_names[world->default_game_mode]);
	put_float(nbt, "tickRate", world->tick_rate);
	put_flag(nbt, "tickFrozen", world->frozen);
	nbt_set(nbt, "worldSpawn", nbt_of_spawn(&world->spawn));
	nbt_set(nbt, "worldBorder", nbt_of_border(&world->border));
	put_table(nbt, "gamerules", world->gamerules, from_text);
	put_table(nbt, "randomSequences", world->random_sequences, from_state);
	return nbt;
}

struct nbt *nbt_of_block(const struct world *world, struct cell_pos pos)
{
	const struct block_state *state = block_get(world, pos);
	const struct nbt *data = block_data(world, pos);
	struct nbt *nbt;

	if (!state)
		return NULL;
	nbt = nbt_new(NBT_COMPOUND);
	put_text(nbt, "id", state->id);
	put_integer(nbt, "x", pos.x);
	put_integer(nbt, "y", pos.y);
	put_integer(nbt, "z", pos.z);
	if (pos.dimension != id_overworld())
		put_text(nbt, "dimension", pos.dimension);
	nbt_set(nbt, "properties", nbt_copy(state->properties));
	nbt_set(nbt, "nbt", data ? nbt_copy(data) : nbt_new(NBT_COMPOUND));
	return nbt;
}

struct nbt *nbt_of_schedule(const struct world *world)
{
	g_autoptr(GArray) sorted = schedule_list(world->schedule);
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; i < sorted->len; i++) {
		const struct scheduled *entry = &g_array_index(sorted, struct scheduled, i);
		g_autofree char *function = g_strconcat(entry->is_tag ? "#" : "", entry->id, NULL);
		struct nbt *nbt = nbt_new(NBT_COMPOUND);

		put_text(nbt, "function", function);
		put_integer(nbt, "dueTick", entry->due);
		nbt_append(list, nbt);
	}
	return list;
}

struct nbt *nbt_of_objective(const struct objective *objective)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_text(nbt, "name", objective->name);
	put_text(nbt, "criteria", objective->criteria);
	put_text(nbt, "displayName", objective->display_name);
	put_text(nbt, "renderType", objective->hearts ? "hearts" : "integer");
	put_flag(nbt, "displayAutoUpdate", objective->display_auto_update);
	return nbt;
}

struct nbt *nbt_of_team(const struct world *world, const struct team *team)
{
	g_autoptr(GPtrArray) members = team_members(world, team);
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_text(nbt, "name", team->name);
	put_text(nbt, "displayName", team->display_name);
	put_names(nbt, "members", members);
	put_table(nbt, "options", team->options, from_text);
	return nbt;
}

struct nbt *nbt_of_bossbar(const struct bossbar *bossbar)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_text(nbt, "id", bossbar->id);
	put_text(nbt, "name", bossbar->name);
	put_integer(nbt, "value", bossbar->value);
	put_integer(nbt, "max", bossbar->max);
	put_text(nbt, "color", bossbar->color);
	put_text(nbt, "style", bossbar->style);
	put_flag(nbt, "visible", bossbar->visible);
	put_names(nbt, "players", bossbar->players);
	return nbt;
}

struct nbt *nbt_of_output(const struct output *output)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_integer(nbt, "tick", output->tick);
	put_text(nbt, "command", output->command);
	put_text(nbt, "channel", output->channel);
	put_names(nbt, "targets", output->targets);
	put_text(nbt, "text", output->text);
	put_text(nbt, "rawText", output->raw_text ?: output->text);
	if (output->payload)
		nbt_set(nbt, "payload", nbt_copy(output->payload));
	nbt_set(nbt, "segments", output->segments ? nbt_copy(output->segments) : nbt_new(NBT_LIST));
	return nbt;
}
