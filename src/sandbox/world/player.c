#include "sandbox/world/player.h"

#include <math.h>

#include "sandbox/world/stack.h"

struct player *player_new(enum game_mode game_mode)
{
	struct player *player = g_new0(struct player, 1);

	player->game_mode = game_mode;
	player->food = 20;
	player->recipes = g_hash_table_new(NULL, NULL);
	player->stats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	player->advancements =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
	player->spawn.dimension = id_overworld();
	return player;
}

void player_free(struct player *player)
{
	for (int i = 0; i < PLAYER_SLOTS; i++)
		nbt_free(player->inventory[i]);
	for (int i = 0; i < PLAYER_ENDER_SLOTS; i++)
		nbt_free(player->ender_items[i]);
	g_hash_table_unref(player->recipes);
	g_hash_table_unref(player->stats);
	g_hash_table_unref(player->advancements);
	g_free(player->input_device);
	g_free(player->input_code);
	g_free(player->input_action);
	g_free(player);
}

int64_t player_level_cost(int32_t level)
{
	if (level >= 30)
		return 112 + (level - INT64_C(30)) * 9;
	return level >= 15 ? 37 + (level - 15) * 5 : 7 + MAX(level, 0) * 2;
}

/* The game keeps the bar in a float, so points that pass through it are rounded. */
static float bar_size(const struct player *player)
{
	return (float)player_level_cost(player->xp_levels);
}

int32_t player_bar_points(const struct player *player)
{
	return (int32_t)fmin(floorf(player->xp_bar * bar_size(player)), INT32_MAX);
}

void player_fill_bar(struct player *player, int32_t points)
{
	player->xp_bar = (float)points / bar_size(player);
	if (player_bar_points(player) < points)
		player->xp_bar = nextafterf(player->xp_bar, INFINITY);
}

void player_set_level(struct player *player, int64_t level)
{
	player->xp_levels = (int32_t)CLAMP(level, 0, INT32_MAX);
	if (level < 0) {
		player->xp = 0;
		player->xp_bar = 0;
	}
}

void player_give_xp(struct player *player, int32_t points)
{
	player->xp = (int32_t)CLAMP((int64_t)player->xp + points, 0, INT32_MAX);
	player->xp_bar += (float)points / bar_size(player);
	while (player->xp_bar < 0) {
		float missing = player->xp_bar * bar_size(player);
		bool has_level = player->xp_levels > 0;

		player_set_level(player, player->xp_levels - 1);
		if (has_level)
			player->xp_bar = 1 + missing / bar_size(player);
	}
	while (player->xp_bar >= 1) {
		float spare = (player->xp_bar - 1) * bar_size(player);

		player_set_level(player, player->xp_levels + INT64_C(1));
		player->xp_bar = spare / bar_size(player);
	}
}

bool player_has_criterion(const struct player *player, const char *advancement,
			  const char *criterion)
{
	GHashTable *criteria = g_hash_table_lookup(player->advancements, advancement);

	return criteria && g_hash_table_contains(criteria, criterion);
}

bool player_set_criterion(struct player *player, const char *advancement, const char *criterion,
			  bool done)
{
	GHashTable *criteria = g_hash_table_lookup(player->advancements, advancement);

	if (!done)
		return criteria && g_hash_table_remove(criteria, criterion);
	if (!criteria) {
		criteria = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
		g_hash_table_insert(player->advancements, (gpointer)advancement, criteria);
	}
	return g_hash_table_add(criteria, g_strdup(criterion));
}

static void set_int(struct nbt *compound, const char *key, int64_t value)
{
	nbt_set(compound, key, nbt_new_integer(NBT_INT, value));
}

static void set_byte(struct nbt *compound, const char *key, int value)
{
	nbt_set(compound, key, nbt_new_integer(NBT_BYTE, value));
}

static void set_float(struct nbt *compound, const char *key, double value)
{
	nbt_set(compound, key, nbt_new_number(NBT_FLOAT, value));
}

static struct nbt *describe_slots(const struct version *version, struct nbt *const *stacks,
				  int count)
{
	struct nbt *list = nbt_new(NBT_LIST);

	for (int slot = 0; slot < count; slot++) {
		struct nbt *stack;

		if (!stacks[slot])
			continue;
		stack = stack_save(version, stacks[slot]);
		set_byte(stack, "Slot", slot);
		nbt_append(list, stack);
	}
	return list;
}

/* Before 1.21.5, what a player wears is listed in the Inventory. */
static void list_equipment(const struct version *version, struct nbt *view)
{
	static const struct {
		const char *name;
		int slot;
	} worn[] = {{"feet", 100}, {"legs", 101}, {"chest", 102}, {"head", 103}, {"offhand", -106}};
	g_autoptr(nbt_t) equipment = nbt_take(view, "equipment");

	for (size_t i = 0; i < G_N_ELEMENTS(worn); i++) {
		struct nbt *stack = nbt_get(equipment, worn[i].name);

		if (!stack)
			continue;
		stack = stack_save(version, stack);
		set_byte(stack, "Slot", worn[i].slot);
		nbt_append(nbt_get(view, "Inventory"), stack);
	}
}

static struct nbt *describe_abilities(enum game_mode mode)
{
	struct nbt *abilities = nbt_new(NBT_COMPOUND);
	bool unbound = mode == MODE_CREATIVE || mode == MODE_SPECTATOR;

	set_byte(abilities, "invulnerable", unbound);
	set_byte(abilities, "mayfly", unbound);
	set_byte(abilities, "flying", mode == MODE_SPECTATOR);
	set_byte(abilities, "instabuild", mode == MODE_CREATIVE);
	set_byte(abilities, "mayBuild", mode == MODE_SURVIVAL || mode == MODE_CREATIVE);
	set_float(abilities, "flySpeed", 0.05);
	set_float(abilities, "walkSpeed", 0.1);
	return abilities;
}

static struct nbt *describe_recipes(GHashTable *recipes)
{
	g_autoptr(GList) ids = g_list_sort(g_hash_table_get_keys(recipes), (GCompareFunc)strcmp);
	struct nbt *book = nbt_new(NBT_COMPOUND);
	struct nbt *list = nbt_set(book, "recipes", nbt_new(NBT_LIST));

	for (const GList *id = ids; id; id = id->next)
		nbt_append(list, nbt_new_string(id->data));
	nbt_set(book, "toBeDisplayed", nbt_new(NBT_LIST));
	return book;
}

static void describe_spawn(const struct spawn_point *spawn, const struct version *version,
			   struct nbt *view)
{
	struct nbt *pos[3], *respawn;

	for (int i = 0; i < 3; i++)
		pos[i] = nbt_new_number(NBT_INT, floor(spawn->pos[i]));
	if (!version_at_least(version, "1.21.5")) {
		nbt_set(view, "SpawnX", pos[0]);
		nbt_set(view, "SpawnY", pos[1]);
		nbt_set(view, "SpawnZ", pos[2]);
		nbt_set(view, "SpawnDimension", nbt_new_string(spawn->dimension));
		set_float(view, "SpawnAngle", spawn->angle);
		set_byte(view, "SpawnForced", spawn->forced);
		return;
	}
	respawn = nbt_set(view, "respawn", nbt_new(NBT_COMPOUND));
	nbt_set(respawn, "pos", nbt_new_sequence(NBT_INT_ARRAY, pos, 3));
	nbt_set(respawn, "dimension", nbt_new_string(spawn->dimension));
	set_float(respawn, version_at_least(version, "1.21.9") ? "yaw" : "angle", spawn->angle);
	set_byte(respawn, "forced", spawn->forced);
}

void player_describe(const struct entity *entity, const struct version *version, struct nbt *view)
{
	const struct player *player = entity->player;
	int32_t held = player->selected_slot;

	nbt_set(view, "Name", nbt_new_string(entity->holder));
	nbt_set(view, "Dimension", nbt_new_string(entity->dimension));
	set_int(view, "playerGameType", player->game_mode);
	if (player->has_previous_game_mode)
		set_int(view, "previousPlayerGameType", player->previous_game_mode);
	set_int(view, "foodLevel", player->food);
	set_int(view, "XpLevel", player->xp_levels);
	set_int(view, "XpTotal", player->xp);
	set_float(view, "XpP", player->xp_bar);
	set_int(view, "SelectedItemSlot", held);
	if (held >= 0 && held < PLAYER_SLOTS && player->inventory[held])
		nbt_set(view, "SelectedItem", stack_save(version, player->inventory[held]));
	nbt_set(view, "Inventory", describe_slots(version, player->inventory, PLAYER_SLOTS));
	if (!version_at_least(version, "1.21.5"))
		list_equipment(version, view);
	nbt_set(view, "EnderItems",
		describe_slots(version, player->ender_items, PLAYER_ENDER_SLOTS));
	nbt_set(view, "abilities", describe_abilities(player->game_mode));
	nbt_set(view, "recipeBook", describe_recipes(player->recipes));
	if (player->spawn.set)
		describe_spawn(&player->spawn, version, view);
}
