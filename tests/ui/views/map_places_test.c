#include "tests/support/saves.h"
#include "tests/ui/driver.h"

#define STONE AIR_AND("'stone'")
#define DIRT AIR_AND("'dirt'")
#define MOB(kind) "{DataVersion:3953,Entities:[{id:'" kind "',UUID:[I;0,0,0,1],Pos:[1d,2d,3d]}]}"

SCRATCH_SUITE(map_places);

/* Counts a sign on the Map, above the legend. */
static int count_on_map(struct driver *ui, const char *sign)
{
	const char *text = screen(ui), *legend = strstr(text, "\n─ ");
	int count = 0;

	cr_assert_not_null(legend, "%s", text);
	for (; (text = strstr(text, sign)) && text < legend; text++)
		count++;
	return count;
}

static void change_a_block(const char *folder, int x, int z, const char *palette)
{
	g_autofree char *a = g_build_filename("a", folder, NULL);
	g_autofree char *b = g_build_filename("b", folder, NULL);

	saves_put_chunk(a, x, z, STONE, "");
	saves_put_chunk(b, x, z, palette, "");
}

Test(map_places, it_opens_on_the_largest_site_and_jumps_through_every_dimension)
{
	g_autoptr(driver_t) ui = NULL;

	change_a_block("", 0, 0, DIRT);
	change_a_block("DIM-1", 100, 0, "['netherrack','stone']");
	ui = driver_open("a", "b");
	press(ui, "5");
	assert_shows(ui, "7 Issues the_nether");
	assert_shows(ui, "site 1 of 2: placed 4095 netherrack");
	assert_shows(ui, "▒ site");
	cr_assert_eq(count_on_map(ui, "▒"), 16 * 8, "%s", screen(ui));
	press(ui, "s");
	assert_shows(ui, "7 Issues overworld");
	assert_shows(ui, "site 2 of 2: placed 1 dirt");
	assert_shows(ui, "x 1.5 z 0.5");
	cr_assert_eq(count_on_map(ui, "▒"), 1, "%s", screen(ui));
	press(ui, "S");
	assert_shows(ui, "site 1 of 2");
	press(ui, "1 d");
	assert_shows(ui, "[5 Map] 6 Blocks 7 Issues overworld");
	press(ui, "R");
	assert_shows(ui, "7 Issues overworld");
}

Test(map_places, a_generated_chunk_is_not_shaded)
{
	g_autoptr(driver_t) ui = NULL;

	change_a_block("", 0, 0, DIRT);
	saves_put_chunk("a", -1, 0, STONE, "Status:'minecraft:noise'");
	saves_put_chunk("b", -1, 0, "['sand','sand']", "");
	ui = driver_open("a", "b");
	press(ui, "5 h h");
	assert_shows(ui, "chunk -1,0: generated");
	cr_assert_eq(count_on_map(ui, "▒"), 1, "%s", screen(ui));
	cr_assert_eq(count_on_map(ui, "\\") + count_on_map(ui, "/"), 0, "%s", screen(ui));
}

Test(map_places, one_save_is_loaded_again_for_each_dimension)
{
	g_autoptr(driver_t) ui = NULL;

	saves_put("a/entities", 0, 0, COMPRESSION_ZLIB, MOB("pig"));
	saves_put("a/DIM1/entities", 0, 0, COMPRESSION_ZLIB, MOB("shulker"));
	saves_put_chunk("a/DIM1", 0, 0, "['end_stone','end_stone']", "");
	ui = driver_open("a", NULL);
	assert_shows(ui, "7 Issues overworld");
	press(ui, "d R");
	assert_shows(ui, "7 Issues the_end");
	assert_shows(ui, "shulker");
	assert_hides(ui, "pig");
	press(ui, "5");
	assert_shows(ui, ": sand");
	press(ui, "d");
	assert_shows(ui, "[5 Map] 6 Blocks 7 Issues overworld");
	assert_shows(ui, "no ground in sight");
}

Test(map_places, it_says_why_there_is_no_other_dimension)
{
	g_autofree struct test_entity *herd = herd_new(2);
	g_autoptr(driver_t) of_fork = NULL, limited = NULL;

	forks_write("fork", herd, 2);
	of_fork = driver_open("fork", NULL);
	press(of_fork, "d");
	assert_shows(of_fork, "Only saves can switch");
	change_a_block("", 0, 0, DIRT);
	change_a_block("DIM1", 0, 0, DIRT);
	limited = driver_new(
		&(struct explorer_options){.paths = {"a", "b"}, .flags.dimension = "the_end"});
	press(limited, "d");
	assert_shows(limited, "Only minecraft:the_end was compared");
}

Test(map_places, a_wide_save_opens_where_its_entities_are_densest)
{
	g_autoptr(GString) chunk = g_string_new("{DataVersion:3953,Entities:[");
	g_autoptr(driver_t) ui = NULL;

	for (int i = 0; i < 30; i++)
		g_string_append_printf(chunk, "%s{id:'pig',UUID:[I;0,0,0,%d],Pos:[%dd,64d,0d]}",
				       i ? "," : "", i + 1, i < 25 ? i * 400 : 5000 + (i - 25) * 8);
	saves_put("a/entities", 0, 0, COMPRESSION_ZLIB, g_string_append(chunk, "]}")->str);
	ui = driver_open("a", NULL);
	press(ui, "5");
	assert_shows(ui, "p p p p p");
	assert_shows(ui, "x 5000 z 0");
}

Test(map_places, the_overview_names_a_crowd_once_and_leads_there)
{
	g_autofree struct test_entity *herd = herd_new(150);
	g_autoptr(driver_t) ui = NULL;

	for (size_t i = 0; i < 120; i++)
		memcpy(herd[i].pos, (double[]){-700.5, 64, 33.5}, sizeof(herd[i].pos));
	forks_write("a", herd, 150);
	ui = driver_open("a", NULL);
	assert_cursor(ui, "120 in block -701 64 33");
	assert_hides(ui, "in chunk");
	press(ui, "Enter");
	assert_shows(ui, "[5 Map]");
	assert_shows(ui, "120 here");
}
