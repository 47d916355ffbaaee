#include "sandbox/test/world_nbt.h"

#include <string.h>

#include "base/text.h"
#include "sandbox/world/attributes.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/schedule.h"
#include "sandbox/world/slots.h"
#include "sandbox/world/view.h"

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

/* Sets a sorted list from an array of strings. */
static void put_names(struct nbt *nbt, const char *key, const GPtrArray *names)
{
	g_autoptr(GPtrArray) sorted = g_ptr_array_new();
	struct nbt *list = nbt_set(nbt, key, nbt_new(NBT_LIST));

	g_ptr_array_extend(sorted, (GPtrArray *)names, NULL, NULL);
	g_ptr_array_sort(sorted, text_compare);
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

static struct nbt *nbt_of_spawn(const struct spawn_point *spawn)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	nbt_set(nbt, "pos", nbt_new_vector(spawn->pos));
	nbt_set_text(nbt, "dimension", spawn->dimension ?: id_overworld());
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

	nbt_set_text(nbt, "version", world->policy.version->name);
	put_integer(nbt, "gameTime", world->game_time);
	put_integer(nbt, "dayTime", world->day_time);
	put_integer(nbt, "seed", world->seed);
	nbt_set_text(nbt, "weather", weather_names[world->weather]);
	put_integer(nbt, "weatherDuration", world->weather_duration);
	nbt_set_text(nbt, "difficulty", difficulty_names[world->difficulty]);
	nbt_set_text(nbt, "defaultGameMode", game_mode_names[world->default_game_mode]);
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
	nbt_set_text(nbt, "id", state->id);
	put_integer(nbt, "x", pos.x);
	put_integer(nbt, "y", pos.y);
	put_integer(nbt, "z", pos.z);
	if (pos.dimension != id_overworld())
		nbt_set_text(nbt, "dimension", pos.dimension);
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

		nbt_set_text(nbt, "function", function);
		put_integer(nbt, "dueTick", entry->due);
		nbt_append(list, nbt);
	}
	return list;
}

struct nbt *nbt_of_objective(const struct objective *objective)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	nbt_set_text(nbt, "name", objective->name);
	nbt_set_text(nbt, "criteria", objective->criteria);
	nbt_set_text(nbt, "displayName", objective->display_name);
	nbt_set_text(nbt, "renderType", objective->hearts ? "hearts" : "integer");
	put_flag(nbt, "displayAutoUpdate", objective->display_auto_update);
	return nbt;
}

struct nbt *nbt_of_team(const struct world *world, const struct team *team)
{
	g_autoptr(GPtrArray) members = team_members(world, team);
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	nbt_set_text(nbt, "name", team->name);
	nbt_set_text(nbt, "displayName", team->display_name);
	put_names(nbt, "members", members);
	put_table(nbt, "options", team->options, from_text);
	return nbt;
}

struct nbt *nbt_of_bossbar(const struct bossbar *bossbar)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	nbt_set_text(nbt, "id", bossbar->id);
	nbt_set_text(nbt, "name", bossbar->name);
	put_integer(nbt, "value", bossbar->value);
	put_integer(nbt, "max", bossbar->max);
	nbt_set_text(nbt, "color", bossbar->color);
	nbt_set_text(nbt, "style", bossbar->style);
	put_flag(nbt, "visible", bossbar->visible);
	put_names(nbt, "players", bossbar->players);
	return nbt;
}

struct nbt *nbt_of_output(const struct output *output)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_integer(nbt, "tick", output->tick);
	nbt_set_text(nbt, "command", output->command);
	nbt_set_text(nbt, "channel", output->channel);
	put_names(nbt, "targets", output->targets);
	nbt_set_text(nbt, "text", output->text);
	nbt_set_text(nbt, "rawText", output->raw_text ?: output->text);
	if (output->payload)
		nbt_set(nbt, "payload", nbt_copy(output->payload));
	nbt_set(nbt, "segments", output->segments ? nbt_copy(output->segments) : nbt_new(NBT_LIST));
	return nbt;
}

const char *const equipment_slots[] = {"weapon.mainhand", "weapon.offhand", "armor.head",
				       "armor.chest",	  "armor.legs",	    "armor.feet",
				       "armor.body",	  "saddle",	    NULL};

static struct nbt *copy_or_empty(const struct nbt *compound)
{
	return compound ? nbt_copy(compound) : nbt_new(NBT_COMPOUND);
}

static struct nbt *nbt_of_stack(const struct nbt *stack)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	nbt_set_text(nbt, "id", stack_id(stack));
	put_integer(nbt, "count", stack_count(stack));
	nbt_set(nbt, "components", copy_or_empty(nbt_get(stack, "components")));
	nbt_set(nbt, "nbt", copy_or_empty(stack_component(stack, STACK_CUSTOM_DATA)));
	return nbt;
}

struct nbt *nbt_of_stacks(struct nbt *const *stacks, size_t count)
{
	struct nbt *list = nbt_new(NBT_LIST);

	for (size_t slot = 0; slot < count; slot++) {
		struct nbt *nbt = stacks[slot] ? nbt_of_stack(stacks[slot]) : NULL;

		if (!nbt)
			continue;
		put_integer(nbt, "slot", (int64_t)slot);
		nbt_append(list, nbt);
	}
	return list;
}

static struct nbt *nbt_of_equipment(const struct world *world, const struct entity *entity)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	for (const char *const *slot = equipment_slots; *slot; slot++) {
		g_autoptr(nbt_t) stack = NULL;

		if (entity_slot_get(world, entity, *slot, &stack) && stack)
			nbt_set_text(nbt_set(nbt, *slot, nbt_of_stack(stack)), "slot", *slot);
	}
	return nbt;
}

static struct nbt *nbt_of_effects(const struct entity *entity)
{
	g_autoptr(GArray) effects = effects_of(entity);
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; i < effects->len; i++) {
		const struct effect *effect = &g_array_index(effects, struct effect, i);
		struct nbt *nbt = nbt_new(NBT_COMPOUND);

		nbt_set_text(nbt, "id", effect->id);
		put_integer(nbt, "duration", effect->duration);
		put_integer(nbt, "amplifier", effect->amplifier);
		put_flag(nbt, "hideParticles", effect->hide_particles);
		nbt_append(list, nbt);
	}
	return list;
}

static struct nbt *nbt_of_attributes(const struct entity *entity)
{
	g_autoptr(GPtrArray) ids = attributes_of(entity);
	struct nbt *nbt = nbt_new(NBT_COMPOUND);
	double base;

	for (guint i = 0; i < ids->len; i++) {
		g_autofree char *id = text_full_id(attribute_name(ids->pdata[i]));

		if (attribute_get_base(entity, ids->pdata[i], &base))
			put_real(nbt, id, base);
	}
	return nbt;
}

static void add_tags(struct nbt *nbt, const struct entity *entity)
{
	const struct nbt *tags = nbt_get(entity->data, "Tags");
	g_autoptr(GPtrArray) names = g_ptr_array_new();

	for (size_t i = 0; nbt_is(tags, NBT_LIST) && i < tags->count; i++)
		if (nbt_is(tags->items[i], NBT_STRING))
			g_ptr_array_add(names, tags->items[i]->text);
	put_names(nbt, "tags", names);
}

static void add_rides(struct nbt *nbt, const struct entity *entity)
{
	struct nbt *passengers = nbt_set(nbt, "passengers", nbt_new(NBT_LIST));

	if (entity->vehicle)
		nbt_set_text(nbt, "vehicle", uuid_format(entity->vehicle->uuid).text);
	for (guint i = 0; i < entity_rider_count(entity); i++) {
		const struct entity *rider = entity->passengers->pdata[i];

		nbt_append(passengers, nbt_new_string(uuid_format(rider->uuid).text));
	}
}

struct nbt *nbt_of_entity(const struct world *world, const struct entity *entity, bool details)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);
	double health;

	nbt_set_text(nbt, "uuid", uuid_format(entity->uuid).text);
	nbt_set_text(nbt, "type", entity->type);
	nbt_set_text(nbt, "dimension", entity->dimension);
	nbt_set(nbt, "pos", nbt_new_vector(entity->pos));
	nbt_set(nbt, "yaw", nbt_new_number(NBT_FLOAT, entity->yaw));
	nbt_set(nbt, "pitch", nbt_new_number(NBT_FLOAT, entity->pitch));
	if (entity_health(world, entity, &health))
		nbt_set(nbt, "health", nbt_new_number(NBT_FLOAT, health));
	add_tags(nbt, entity);
	add_rides(nbt, entity);
	if (!details)
		return nbt;
	nbt_set(nbt, "nbt", entity_view(world, entity));
	nbt_set(nbt, "equipment", nbt_of_equipment(world, entity));
	nbt_set(nbt, "effects", nbt_of_effects(entity));
	nbt_set(nbt, "attributes", nbt_of_attributes(entity));
	return nbt;
}

static struct nbt *from_stat(const void *value)
{
	return nbt_new_integer(NBT_INT, GPOINTER_TO_INT(value));
}

static struct nbt *from_criteria(const void *set)
{
	g_autoptr(GList) names = g_hash_table_get_keys((GHashTable *)set);
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	for (const GList *name = names; name; name = name->next)
		put_flag(nbt, name->data, true);
	return nbt;
}

struct nbt *nbt_of_player(const struct world *world, const struct entity *entity)
{
	const struct player *player = entity->player;
	guint count;
	void **ids = g_hash_table_get_keys_as_array(player->recipes, &count);
	struct nbt *nbt = nbt_of_entity(world, entity, true);

	nbt_set_text(nbt, "name", entity->holder);
	nbt_set_text(nbt, "gameMode", game_mode_names[player->game_mode]);
	put_integer(nbt, "xp", player->xp);
	put_integer(nbt, "xpLevels", player->xp_levels);
	put_integer(nbt, "food", player->food);
	put_integer(nbt, "selectedSlot", player->selected_slot);
	nbt_set(nbt, "inventory", nbt_of_stacks(player->inventory, PLAYER_SLOTS));
	nbt_set(nbt, "enderItems", nbt_of_stacks(player->ender_items, PLAYER_ENDER_SLOTS));
	put_names(nbt, "recipes", &(GPtrArray){.pdata = ids, .len = count});
	g_free(ids);
	put_table(nbt, "stats", player->stats, from_stat);
	put_table(nbt, "advancements", player->advancements, from_criteria);
	if (player->spawn.set)
		nbt_set(nbt, "spawn", nbt_of_spawn(&player->spawn));
	if (player->input_device) {
		struct nbt *input = nbt_set(nbt, "lastInput", nbt_new(NBT_COMPOUND));

		nbt_set_text(input, "device", player->input_device);
		nbt_set_text(input, "code", player->input_code);
		nbt_set_text(input, "action", player->input_action);
	}
	return nbt;
}
