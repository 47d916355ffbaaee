#include "registry/items.h"

#include "base/text.h"
#include "registry/id_families.h"

static const char *const unstackable =
	"*_sword *_pickaxe *_axe *_shovel *_hoe *_spear *_helmet *_chestplate *_leggings *_boots "
	"*_armor *_harness *_bucket *_boat *_raft *minecart *shulker_box *_bed *potion *bundle "
	"*_stew *_soup *_on_a_stick *_banner_pattern bow crossbow trident mace shield elytra "
	"shears brush flint_and_steel fishing_rod spyglass saddle cake goat_horn totem_of_undying "
	"enchanted_book writable_book knowledge_book debug_stick";
static const char *const stack_to_16 =
	"*_sign *_banner egg blue_egg brown_egg snowball ender_pearl "
	"bucket honey_bottle armor_stand written_book";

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

int32_t item_stack_size(const char *id)
{
	if (names_include(unstackable, id) || g_str_has_prefix(id, "minecraft:music_disc_"))
		return 1;
	return names_include(stack_to_16, id) ? 16 : 64;
}

int32_t item_nutrition(const char *id)
{
	for (size_t points = 0; points < G_N_ELEMENTS(foods); points++)
		for (size_t i = 0; i < G_N_ELEMENTS(foods[0]); i++)
			if (g_strcmp0(foods[points][i], text_short_id(id)) == 0)
				return (int32_t)points;
	return 0;
}
