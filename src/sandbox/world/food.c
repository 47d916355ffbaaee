#include "sandbox/world/food.h"

#include "base/text.h"
#include "sandbox/world/stack.h"

#define FOOD_FULL 20

/* The game's foods, by the points that they restore. */
static const char *const foods[][10] = {
	[1] = {"beetroot", "dried_kelp", "potato", "pufferfish", "tropical_fish"},
	[2] = {"chicken", "cod", "cookie", "glow_berries", "melon_slice", "mutton",
	       "poisonous_potato", "salmon", "spider_eye", "sweet_berries"},
	[3] = {"beef", "carrot", "porkchop", "rabbit"},
	[4] = {"apple", "chorus_fruit", "enchanted_golden_apple", "golden_apple", "rotten_flesh"},
	[5] = {"baked_potato", "bread", "cooked_cod", "cooked_rabbit"},
	[6] = {"beetroot_soup", "cooked_chicken", "cooked_mutton", "cooked_salmon", "golden_carrot",
	       "honey_bottle", "mushroom_stew", "suspicious_stew"},
	[8] = {"cooked_beef", "cooked_porkchop", "pumpkin_pie"},
	[10] = {"rabbit_stew"},
};

static int32_t nutrition(const struct nbt *stack)
{
	const struct nbt *own =
		nbt_get(nbt_get(nbt_get(stack, "components"), "minecraft:food"), "nutrition");

	if (nbt_is_number(own))
		return nbt_number(own) > 0 ? (int32_t)MIN(nbt_number(own), FOOD_FULL) : 0;
	for (size_t points = 0; points < G_N_ELEMENTS(foods); points++)
		for (size_t i = 0; i < G_N_ELEMENTS(foods[0]); i++)
			if (g_strcmp0(foods[points][i], text_short_id(stack_id(stack))) == 0)
				return (int32_t)points;
	return 0;
}

static bool is_like(const struct nbt *held, const struct nbt *stack)
{
	const struct nbt *wanted = nbt_get(stack, "components"),
			 *found = nbt_get(held, "components");

	return held && g_str_equal(stack_id(held), stack_id(stack)) &&
	       (!wanted || wanted->count == 0 || (found && nbt_matches(wanted, found)));
}

/* The selected slot comes first. NULL if the player has no such item. */
static struct nbt **find_slot(struct player *player, const struct nbt *stack)
{
	struct nbt **selected = &player->inventory[player->selected_slot];

	if (is_like(*selected, stack))
		return selected;
	for (size_t i = 0; i < PLAYER_SLOTS; i++)
		if (is_like(player->inventory[i], stack))
			return &player->inventory[i];
	return NULL;
}

void player_consume(struct player *player, const struct nbt *stack)
{
	struct nbt **slot = find_slot(player, stack);

	if (player->food < FOOD_FULL) {
		player->food += nutrition(slot ? *slot : stack);
		player->food = MIN(player->food, FOOD_FULL);
	}
	if (slot && stack_count(*slot) > 1)
		nbt_set(*slot, "count", nbt_new_integer(NBT_INT, stack_count(*slot) - 1));
	else if (slot)
		g_clear_pointer(slot, nbt_free);
}
