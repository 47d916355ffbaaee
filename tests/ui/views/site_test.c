#include "tests/support/saves.h"
#include "tests/ui/driver.h"

#define CHEST(items) "block_entities:[{id:'minecraft:chest',x:1,y:64,z:0,Items:[" items "]}]"
#define ELYTRA "{Slot:0b,id:'minecraft:elytra',count:1}"
#define ALL(block) "[{Name:'minecraft:" block "'},{Name:'minecraft:" block "'}]"
#define ONE(block) AIR_AND("{Name:'minecraft:" block "'}")
#define PIG(health) \
	"{DataVersion:3953,Entities:[{id:'pig',UUID:[I;0,0,0,1],Pos:[1.5d,65d,0.5d]," \
	"Health:" health "}]}"

SCRATCH_SUITE(site_view);

static void write_theft(void)
{
	saves_put_chunk("a", 0, 0, ONE("chest"), CHEST(ELYTRA));
	saves_put_chunk("b", 0, 0, ONE("chest"), CHEST(""));
	saves_put("a/entities", 0, 0, COMPRESSION_ZLIB, PIG("10f"));
	saves_put("b/entities", 0, 0, COMPRESSION_ZLIB, PIG("3f"));
}

Test(site_view, a_site_leads_to_its_containers_and_entities)
{
	g_autoptr(driver_t) driver = NULL;

	write_theft();
	driver = driver_open("a", "b");
	assert_cursor(driver, "1 64 0 1 block entity changed");
	press(driver, "Enter");
	assert_cursor(driver, "chest at 1 64 0");
	assert_cursor(driver, "elytra");
	press(driver, "Enter");
	assert_shows(driver, "Block 1 64 0 in overworld");
	assert_shows(driver, "1 difference in the contents");
	assert_cursor(driver, "(absent)");
	press(driver, "Esc j");
	assert_cursor(driver, "Health 10 → 3");
	press(driver, "Enter");
	assert_cursor(driver, "Health ≠ 10.0f │ 3.0f");
}

Test(site_view, an_ignored_block_leaves_the_site_and_can_come_back)
{
	g_autoptr(driver_t) driver = NULL;

	saves_put_chunk("a", 0, 0, ONE("wheat"), "");
	saves_put_chunk("b", 0, 0, ONE("air"), "");
	saves_put_chunk("a", 9, 0, ONE("air"), "");
	saves_put_chunk("b", 9, 0, ONE("tnt"), "");
	driver = driver_open("a", "b");
	press(driver, "6 Enter");
	assert_cursor(driver, "1 64 0 wheat → air");
	press(driver, "i");
	assert_shows(driver, "Ignoring block:wheat");
	assert_shows(driver, "Nothing is left of this site.");
	press(driver, "I");
	assert_cursor(driver, "1 64 0 wheat → air");
	press(driver, "Esc j Enter i");
	assert_shows(driver, "Ignoring block:tnt");
	press(driver, "Esc");
	assert_shows(driver, "[Sites 1]");
	assert_cursor(driver, "removed 1 wheat");
}

static void write_filled_chunks(int count)
{
	for (int x = 0; x < count; x++) {
		saves_put_chunk("a", x, 0, ALL("stone"), "");
		saves_put_chunk("b", x, 0, ALL("dirt"), "");
	}
}

Test(site_view, every_block_of_a_large_site_can_be_reached)
{
	g_autoptr(driver_t) driver = NULL;

	write_filled_chunks(64);
	driver = driver_open("a", "b");
	press(driver, "Enter G");
	assert_cursor(driver, "1023 79 15 stone → dirt");
	assert_shows(driver, "row 262144 of 262144");
	assert_shows(driver, "A search covers rows 162145 to 262144");
	press(driver, "g");
	assert_cursor(driver, "0 64 0 stone → dirt");
}

Test(site_view, a_save_that_was_written_since_is_not_listed_as_if_it_were_not)
{
	g_autoptr(driver_t) driver = NULL;

	write_filled_chunks(2);
	driver = driver_open("a", "b");
	saves_put_chunk("b", 1, 0, ALL("stone"), "");
	press(driver, "Enter");
	assert_shows(driver, "the file changed while it was open");
	press(driver, "R");
	assert_shows(driver, "4096 changed blocks");
}

Test(site_view, generated_chunks_take_one_line_and_versions_are_named)
{
	g_autoptr(driver_t) driver = NULL;
	g_autofree char *chunk = saves_chunk(ONE("dirt"), "");
	g_autoptr(GString) newer = g_string_new(chunk);

	g_string_replace(newer, "3953", "4189", 1);
	saves_put_chunk("a", 0, 0, ONE("stone"), "");
	saves_put("b/region", 0, 0, COMPRESSION_ZLIB, newer->str);
	saves_put_chunk("a", 5, 0, ONE("air"), "Status:'minecraft:biomes'");
	saves_put_chunk("b", 5, 0, ALL("stone"), "");
	driver = driver_open("a", "b");
	press(driver, "6");
	assert_shows(driver, "1 generated chunk:");
	assert_shows(driver, "[Sites 1] Chunks 1");
	assert_shows(driver, "version");
}

Test(site_view, any_block_of_a_single_save_opens_by_its_coordinates)
{
	g_autoptr(driver_t) driver = NULL;

	write_theft();
	saves_put_chunk("a/DIM1", 0, 0, ONE("end_stone"), "");
	driver = driver_open("a", NULL);
	press(driver, "b");
	type_line(driver, "1,64,0");
	assert_shows(driver, "A minecraft:chest");
	assert_shows(driver, "minecraft:elytra");
	press(driver, "b");
	type_line(driver, "1 64 0 the_end");
	assert_shows(driver, "A minecraft:end_stone");
	assert_shows(driver, "No block entity.");
	press(driver, "b");
	type_line(driver, "900,64,0");
	assert_shows(driver, "has not generated this chunk");
	press(driver, "b");
	type_line(driver, "1,0");
	assert_shows(driver, "Block 1 64 0 in overworld");
	press(driver, "b");
	type_line(driver, "2,0");
	assert_shows(driver, "No ground was found there.");
	press(driver, "b");
	type_line(driver, "1.5,64,0");
	assert_shows(driver, "Block 1 64 0 in overworld");
	press(driver, "b");
	type_line(driver, "1,up,0");
	assert_shows(driver, "Give numbers");
	press(driver, "Esc 2 b");
	assert_shows(driver, "block at X,Y,Z: 1,65,0 overworld");
}

Test(site_view, the_blocks_view_offers_a_block_in_the_sites_dimension)
{
	g_autoptr(driver_t) driver = NULL;

	saves_put_chunk("a", 0, 0, ONE("stone"), "");
	saves_put_chunk("b", 0, 0, ONE("stone"), "");
	saves_put_chunk("a/DIM-1", 0, 0, ONE("netherrack"), "");
	saves_put_chunk("b/DIM-1", 0, 0, ONE("tnt"), "");
	driver = driver_open("a", "b");
	press(driver, "6 b Enter");
	assert_shows(driver, "Block 1 64 0 in the_nether");
	assert_shows(driver, "B minecraft:tnt");
}

Test(site_view, the_map_offers_the_top_block_under_its_cursor)
{
	g_autoptr(driver_t) driver = NULL;

	write_filled_chunks(1);
	driver = driver_open("a", "b");
	press(driver, "6 m b");
	assert_shows(driver, "block at X,Y,Z: 8,8");
	press(driver, "Enter");
	assert_shows(driver, "Block 8 79 8 in overworld");
	assert_shows(driver, "B minecraft:dirt");
}

Test(site_view, generated_chunks_alone_are_no_match)
{
	g_autoptr(driver_t) driver = NULL;

	saves_put_chunk("a", 0, 0, ONE("air"), "Status:'minecraft:biomes'");
	saves_put_chunk("b", 0, 0, ALL("stone"), "");
	driver = driver_open("a", "b");
	press(driver, "6");
	assert_shows(driver, "No block changed in the chunks that both sides have finished.");
	assert_hides(driver, "✓");
}

Test(site_view, the_overview_starts_on_a_finding_that_generation_does_not_explain)
{
	g_autoptr(driver_t) driver = NULL;

	saves_put_chunk("a", 0, 0, ONE("stone"), "");
	saves_put_chunk("b", 0, 0, ONE("stone"), "");
	saves_put_chunk("b", 1, 0, ONE("stone"), "");
	saves_put("a/entities", 0, 0, COMPRESSION_ZLIB, PIG("10f"));
	saves_put("b/entities", 0, 0, COMPRESSION_ZLIB, PIG("3f"));
	saves_put("b/entities", 1, 0, COMPRESSION_ZLIB,
		  "{DataVersion:3953,Entities:[{id:'cow',UUID:[I;0,0,0,2],Pos:[17d,65d,0.5d]}]}");
	driver = driver_open("a", "b");
	assert_cursor(driver, "Health 10 → 3");
	assert_shows(driver, "finding 1 of 2");
}

Test(site_view, a_reload_leaves_the_overviews_cursor_in_its_list)
{
	g_autoptr(driver_t) driver = NULL;

	write_theft();
	driver = driver_open("a", "b");
	press(driver, "R");
	assert_shows(driver, "site 1 of 1");
	press(driver, "s R");
	assert_shows(driver, "finding 1 of 1");
	press(driver, "G R");
	assert_cursor(driver, "minecraft:pig");
}
