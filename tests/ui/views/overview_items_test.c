#include "tests/support/saves.h"
#include "tests/ui/driver.h"

#define ELYTRA "Items:[{Slot:0b,id:'minecraft:elytra',count:1}]"

SCRATCH_SUITE(overview_items);

static void write_side(const char *dir, const char *in_cart, const char *in_chest)
{
	g_autofree char *world = g_build_filename(dir, "world", NULL);
	g_autofree char *chest = g_strdup_printf(
		"block_entities:[{id:'minecraft:chest',x:1,y:64,z:0,%s}]", in_chest);

	forks_write(
		dir,
		&(struct test_entity){1, "minecraft:chest_minecart", {7, 8, 9}, .tags = in_cart},
		1);
	saves_put_chunk(world, 0, 0, AIR_AND("{Name:'minecraft:chest'}"), chest);
}

Test(overview_items, follows_an_item_from_a_chest_to_an_entity)
{
	g_autoptr(driver_t) ui = NULL;

	write_side("a", "Items:[{Slot:0b,id:'minecraft:coal',count:8}]", ELYTRA);
	write_side("b", ELYTRA, "Items:[]");
	ui = driver_open("a", "b");
	assert_shows(ui, "elytra ×1 left chest at 1 64 0, turned up with chest_minecart 00000001");
	assert_shows(ui, "Totals coal 8 → 0");
}
