#include "nbt/keyed.h"

#include <string.h>

/*
 * A list belongs here only if the game loads it into slots, a map or a set. Passengers, trades, a
 * bundle's contents, a vault's rewarded players, and an item's potion effects and attribute
 * modifiers do not, because their order shows in play. mcfork-nbt(7) lists this table.
 */
static const struct list_key keys[] = {
	{.list = "Items", .fields = {"Slot"}},
	{.list = "Inventory", .fields = {"Slot"}},
	{.list = "EnderItems", .fields = {"Slot"}},
	{.list = "minecraft:container", .fields = {"slot"}},
	{.list = "HandItems", .by_position = true},
	{.list = "ArmorItems", .by_position = true},

	{.list = "attributes", .fields = {"id"}},
	{.list = "Attributes", .fields = {"Name"}},
	{.list = "modifiers", .fields = {"id"}, .within = "attributes"},
	{.list = "Modifiers", .fields = {"UUID"}, .within = "Attributes"},
	{.list = "Modifiers", .fields = {"UUIDMost", "UUIDLeast"}, .within = "Attributes"},
	{.list = "active_effects", .fields = {"id"}},
	{.list = "ActiveEffects", .fields = {"Id"}},
	{.list = "Gossips", .fields = {"Target", "Type"}},
	{.list = "Gossips", .fields = {"TargetMost", "TargetLeast", "Type"}},
	{.list = "suspects", .fields = {"uuid"}, .within = "anger"},
	{.list = "ender_pearls", .fields = {"UUID"}},

	{.list = "Enchantments", .fields = {"id"}},
	{.list = "StoredEnchantments", .fields = {"id"}},
	{.list = "ench", .fields = {"id"}},
	{.list = "Decorations", .fields = {"id"}, .within = "tag"},

	{.list = "Tags"},
	{.list = "recipes", .within = "recipeBook"},
	{.list = "toBeDisplayed", .within = "recipeBook"},
	{.list = "hidden_layers"},
	{.list = "hidden_components", .within = "minecraft:tooltip_display"},
	{.list = "registered_players"},
	{.list = "current_mobs"},
	{.list = "connected_players", .within = "shared_data"},
};

const struct list_key *list_key_next(const struct list_key *previous, const char *list,
				     const char *within)
{
	const struct list_key *end = keys + G_N_ELEMENTS(keys);

	for (const struct list_key *key = previous ? previous + 1 : keys; key < end; key++)
		if (*key->list == *list && strcmp(key->list, list) == 0 &&
		    (!key->within || g_strcmp0(key->within, within) == 0))
			return key;
	return NULL;
}

bool list_key_fits(const struct list_key *key, const struct nbt *item)
{
	for (const char *const *field = key->fields; *field; field++)
		if (!nbt_get(item, *field))
			return false;
	return true;
}

bool list_key_is_custom_data(const char *member)
{
	return strcmp(member, "data") == 0 || strcmp(member, "minecraft:custom_data") == 0;
}
