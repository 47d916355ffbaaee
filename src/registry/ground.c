#include "registry/ground.h"

#include "registry/id_families.h"

static const char *const blocks[GROUND_BUILT] = {
	[GROUND_NONE] = "air cave_air void_air barrier light structure_void",
	[GROUND_WATER] =
		"water bubble_column kelp kelp_plant *seagrass sea_pickle lily_pad *_coral "
		"*_coral_block *_coral_fan",
	[GROUND_GRASS] =
		"*grass grass_block *dirt podzol mycelium mud *moss_block *moss_carpet "
		"*_nylium *fern *bush *_sapling *_tulip dandelion poppy blue_orchid allium "
		"azure_bluet oxeye_daisy cornflower lily_of_the_valley sunflower lilac "
		"peony pink_petals wildflowers leaf_litter sugar_cane *_mushroom *_fungus "
		"*_roots nether_sprouts pumpkin melon",
	[GROUND_TREES] = "*_leaves *_log *vine *vines *_mushroom_block *_wart_block crimson_stem "
			 "warped_stem shroomlight bamboo *azalea chorus_plant chorus_flower",
	[GROUND_SAND] = "*sand sandstone red_sandstone soul_soil clay cactus end_stone terracotta",
	[GROUND_SNOW] = "*snow snow_block *ice",
	[GROUND_ROCK] =
		"stone granite diorite andesite deepslate tuff calcite gravel bedrock *_ore "
		"netherrack basalt blackstone obsidian *dripstone dripstone_block",
	[GROUND_LAVA] = "lava magma_block *fire",
};

enum ground ground_of_block(const char *id)
{
	enum ground ground = GROUND_NONE;

	while (ground < GROUND_BUILT && !names_include(blocks[ground], id))
		ground++;
	return ground;
}
