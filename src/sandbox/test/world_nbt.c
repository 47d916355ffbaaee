#include "sandbox/test/world_nbt.h"

#include "sandbox/world/schedule.h"

#include <string.h>

void fact_text(struct nbt *facts, const char *key, const char *text)
{
	if (text)
		nbt_set(facts, key, nbt_new_string(text));
}

void fact_integer(struct nbt *facts, const char *key, int64_t value)
{
	nbt_set(facts, key, nbt_new_integer(NBT_LONG, value));
}

void fact_real(struct nbt *facts, const char *key, double value)
{
	nbt_set(facts, key, nbt_new_number(NBT_DOUBLE, value));
}

void fact_flag(struct nbt *facts, const char *key, bool value)
{
	nbt_set(facts, key, nbt_new_integer(NBT_BYTE, value));
}

static int name_compare(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void fact_names(struct nbt *facts, const char *key, const GPtrArray *names)
{
	g_autoptr(GPtrArray) sorted = g_ptr_array_new();
	struct nbt *list = nbt_set(facts, key, nbt_new(NBT_LIST));

	for (guint i = 0; i < names->len; i++)
		g_ptr_array_add(sorted, names->pdata[i]);
	g_ptr_array_sort(sorted, name_compare);
	for (guint i = 0; i < sorted->len; i++)
		nbt_append(list, nbt_new_string(sorted->pdata[i]));
}

void fact_table(struct nbt *facts, const char *key, GHashTable *table,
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
	nbt_set(facts, key, nbt_new_compound(entries, count));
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
static void fact_float(struct nbt *facts, const char *key, double value)
{
	nbt_set(facts, key, nbt_new_number(NBT_FLOAT, value));
}

struct nbt *facts_of_spawn(const struct spawn_point *spawn)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	nbt_set(facts, "pos", nbt_new_vector(spawn->pos));
	fact_text(facts, "dimension", spawn->dimension ?: id_overworld());
	fact_float(facts, "angle", spawn->angle);
	fact_flag(facts, "forced", spawn->forced);
	return facts;
}

static struct nbt *facts_of_border(const struct world_border *border)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	fact_real(facts, "centerX", border->center_x);
	fact_real(facts, "centerZ", border->center_z);
	fact_real(facts, "size", border->size);
	fact_real(facts, "targetSize", border->target_size);
	fact_real(facts, "lerpTimeSeconds", border->lerp_seconds);
	fact_float(facts, "damageBuffer", border->damage_buffer);
	fact_float(facts, "damageAmount", border->damage_amount);
	fact_real(facts, "warningDistance", border->warning_distance);
	fact_real(facts, "warningTime", border->warning_time);
	return facts;
}

struct nbt *facts_of_globals(const struct world *world)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	fact_text(facts, "version", world->policy.version->name);
	fact_integer(facts, "gameTime", world->game_time);
	fact_integer(facts, "dayTime", world->day_time);
	fact_integer(facts, "seed", world->seed);
	fact_text(facts, "weather", weather_names[world->weather]);
	fact_integer(facts, "weatherDuration", world->weather_duration);
	fact_text(facts, "difficulty", difficulty_names[world->difficulty]);
	fact_text(facts, "defaultGameMode", game_mode_names[world->default_game_mode]);
	fact_float(facts, "tickRate", world->tick_rate);
	fact_flag(facts, "tickFrozen", world->frozen);
	nbt_set(facts, "worldSpawn", facts_of_spawn(&world->spawn));
	nbt_set(facts, "worldBorder", facts_of_border(&world->border));
	fact_table(facts, "gamerules", world->gamerules, from_text);
	fact_table(facts, "randomSequences", world->random_sequences, from_state);
	return facts;
}

struct nbt *facts_of_block(const struct world *world, struct cell_pos pos)
{
	const struct block_state *state = block_get(world, pos);
	const struct nbt *data = block_data(world, pos);
	struct nbt *facts;

	if (!state)
		return NULL;
	facts = nbt_new(NBT_COMPOUND);
	fact_text(facts, "id", state->id);
	fact_integer(facts, "x", pos.x);
	fact_integer(facts, "y", pos.y);
	fact_integer(facts, "z", pos.z);
	if (pos.dimension != id_overworld())
		fact_text(facts, "dimension", pos.dimension);
	nbt_set(facts, "properties", nbt_copy(state->properties));
	nbt_set(facts, "nbt", data ? nbt_copy(data) : nbt_new(NBT_COMPOUND));
	return facts;
}

struct nbt *facts_of_schedule(const struct world *world)
{
	g_autoptr(GArray) sorted = schedule_list(world->schedule);
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; i < sorted->len; i++) {
		const struct scheduled *entry = &g_array_index(sorted, struct scheduled, i);
		g_autofree char *function = g_strconcat(entry->is_tag ? "#" : "", entry->id, NULL);
		struct nbt *facts = nbt_new(NBT_COMPOUND);

		fact_text(facts, "function", function);
		fact_integer(facts, "dueTick", entry->due);
		nbt_append(list, facts);
	}
	return list;
}

struct nbt *facts_of_objective(const struct objective *objective)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	fact_text(facts, "name", objective->name);
	fact_text(facts, "criteria", objective->criteria);
	fact_text(facts, "displayName", objective->display_name);
	fact_text(facts, "renderType", objective->hearts ? "hearts" : "integer");
	fact_flag(facts, "displayAutoUpdate", objective->display_auto_update);
	return facts;
}

struct nbt *facts_of_team(const struct world *world, const struct team *team)
{
	g_autoptr(GPtrArray) members = team_members(world, team);
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	fact_text(facts, "name", team->name);
	fact_text(facts, "displayName", team->display_name);
	fact_names(facts, "members", members);
	fact_table(facts, "options", team->options, from_text);
	return facts;
}

struct nbt *facts_of_bossbar(const struct bossbar *bossbar)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	fact_text(facts, "id", bossbar->id);
	fact_text(facts, "name", bossbar->name);
	fact_integer(facts, "value", bossbar->value);
	fact_integer(facts, "max", bossbar->max);
	fact_text(facts, "color", bossbar->color);
	fact_text(facts, "style", bossbar->style);
	fact_flag(facts, "visible", bossbar->visible);
	fact_names(facts, "players", bossbar->players);
	return facts;
}

struct nbt *facts_of_output(const struct output *output)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	fact_integer(facts, "tick", output->tick);
	fact_text(facts, "command", output->command);
	fact_text(facts, "channel", output->channel);
	fact_names(facts, "targets", output->targets);
	fact_text(facts, "text", output->text);
	fact_text(facts, "rawText", output->raw_text ?: output->text);
	if (output->payload)
		nbt_set(facts, "payload", nbt_copy(output->payload));
	nbt_set(facts, "segments",
		output->segments ? nbt_copy(output->segments) : nbt_new(NBT_LIST));
	return facts;
}
