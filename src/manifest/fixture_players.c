#include <string.h>

#include "manifest/fixture.h"

#define FULL_HEALTH 20
#define FULL_FOOD 20
#define LAST_HOTBAR_SLOT 8

static struct entity *join(struct world *world, struct fields *fields)
{
	const char *name = fields_string(fields, "name*", NULL);
	GError *error = NULL;
	struct entity *entity = name ? player_join(world, name, &error) : NULL;

	fields_adopt(fields, "name", error);
	return entity;
}

/* What is left out stays as it is. */
static void read_place_and_xp(struct fields *fields, struct entity *entity)
{
	struct player *player = entity->player;

	fields_vec3(fields, "pos|position", entity->pos);
	entity->dimension = fields_id(fields, "dimension", entity->dimension);
	if (fields_has(fields, "xp"))
		player->xp = player->xp_progress =
			(int32_t)fields_integer(fields, "xp", 0, INT32_MAX, 0);
	player->xp_levels = (int32_t)fields_integer(fields, "xpLevels|xpLevel", 0, INT32_MAX,
						    player->xp_levels);
}

/* Each item takes the next empty slot, and air leaves that slot empty. */
static void add_items(const struct world *world, struct fields *fields, const char *key,
		      struct nbt **slots, size_t slot_count)
{
	struct fields items = fields_array(fields, key);

	for (size_t i = 0, slot = 0; i < fields_count(&items); i++, slot++) {
		struct fields item = fields_item(&items, i);

		while (slot < slot_count && slots[slot])
			slot++;
		if (slot < slot_count)
			slots[slot] = fixture_read_item(world, &item);
		else
			fields_fail(&item, NULL, "there are only %zu slots", slot_count);
	}
}

static void read_recipes(struct fields *fields, struct player *player)
{
	struct fields recipes = fields_array(fields, "recipes");

	for (size_t i = 0; i < fields_count(&recipes); i++) {
		struct fields item = fields_item(&recipes, i);
		const char *id = fields_id(&item, NULL, NULL);

		if (id)
			g_hash_table_add(player->recipes, (void *)id);
	}
}

static void read_stats(struct fields *fields, struct player *player)
{
	struct fields stats = fields_object(fields, "stats");

	for (struct member each = {0}; fields_next(&stats, &each);) {
		const char *id = member_id(&each);
		int32_t value = fields_int(&each.value, NULL, 0);

		if (id)
			g_hash_table_replace(player->stats, g_strdup(id), GINT_TO_POINTER(value));
	}
}

static void read_advancements(struct fields *fields, struct player *player)
{
	struct fields advancements = fields_object(fields, "advancements|advancementProgress");

	for (struct member each = {0}; fields_next(&advancements, &each);) {
		const char *id = member_id(&each);

		for (struct member criterion = {0}; fields_next(&each.value, &criterion);)
			player_set_criterion(player, id, criterion.key,
					     fields_bool(&criterion.value, NULL, false));
	}
}

static void reset(struct entity *entity)
{
	struct player *player = entity->player;

	memset(entity->pos, 0, sizeof(entity->pos));
	entity->dimension = id_overworld();
	player->xp = player->xp_progress = player->xp_levels = 0;
	for (size_t i = 0; i < PLAYER_SLOTS; i++)
		g_clear_pointer(&player->inventory[i], nbt_free);
	for (size_t i = 0; i < PLAYER_ENDER_SLOTS; i++)
		g_clear_pointer(&player->ender_items[i], nbt_free);
}

static void apply_player(struct world *world, struct fields *fields)
{
	struct entity *entity = join(world, fields);
	struct player *player;

	if (!entity)
		return;
	player = entity->player;
	reset(entity);
	read_place_and_xp(fields, entity);
	player->game_mode = fields_choice(fields, "gameMode|gamemode", game_mode_names,
					  world->default_game_mode);
	entity_set_health(entity, fields_number(fields, "health", FULL_HEALTH));
	player->food = (int32_t)fields_integer(fields, "food", 0, FULL_FOOD, FULL_FOOD);
	player->selected_slot =
		(int32_t)fields_integer(fields, "selectedSlot", 0, LAST_HOTBAR_SLOT, 0);
	add_items(world, fields, "inventory", player->inventory, PLAYER_SLOTS);
	add_items(world, fields, "enderItems", player->ender_items, PLAYER_ENDER_SLOTS);
	read_recipes(fields, player);
	read_stats(fields, player);
	read_advancements(fields, player);
	fixture_read_effects(world, fields, entity);
	fixture_read_spawn(fields, "spawn", &player->spawn);
	fields_close(fields);
}

void fixture_players(struct world *world, struct fields *fixture)
{
	fixture_each(world, fixture, "players", apply_player);
}

void fixture_update_player(struct world *world, struct fields *fields)
{
	struct entity *entity = join(world, fields);

	if (!entity)
		return;
	read_place_and_xp(fields, entity);
	add_items(world, fields, "inventory", entity->player->inventory, PLAYER_SLOTS);
	fields_close(fields);
}
