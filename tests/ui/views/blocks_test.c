#include <poll.h>
#include <stdio.h>

#include "tests/support/saves.h"
#include "tests/ui/driver.h"

#define LEVER(powered) \
	AIR_AND("{Name:'minecraft:lever',Properties:{face:'wall',powered:'" powered "'}}")

SCRATCH_SUITE(blocks_view);

static void write_pair(void)
{
	forks_write_herd("a", 2);
	forks_write_herd("b", 2);
	saves_put_chunk("a/world", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("b/world", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("a/world", 2, 1, LEVER("false"), "");
	saves_put_chunk("b/world", 2, 1, LEVER("true"), "");
}

Test(blocks_view, a_changed_block_reaches_the_verdict_the_list_and_the_map)
{
	g_autoptr(driver_t) driver = NULL;

	write_pair();
	driver = driver_open("a", "b");
	assert_shows(driver, "blocks DIFFERENT");
	assert_shows(driver, "The blocks differ at 1 site");
	assert_hides(driver, "IDENTICAL");
	assert_cursor(driver, "1 block 33 64 16 altered 1 lever");
	press(driver, "Enter");
	assert_cursor(driver, "33 64 16 lever powered=false → lever powered=true");
	assert_shows(driver, "B minecraft:lever[face=wall,powered=true]");
	press(driver, "m");
	assert_shows(driver, "site 1 of 1: altered 1 lever");
	assert_shows(driver, "·▒ ·");
	press(driver, "Enter");
	assert_shows(driver, "Site 33 64 16");
	press(driver, "Esc");
	assert_shows(driver, "[5 Map]");
	press(driver, "6");
	assert_shows(driver, "[Sites 1]");
	press(driver, "s s");
	assert_shows(driver, "[Counts 1]");
	press(driver, "c");
	assert_shows(driver, "minecraft:stone 1");
}

Test(blocks_view, a_reload_compares_again_and_damage_is_never_a_match)
{
	g_autoptr(driver_t) driver = NULL;

	write_pair();
	driver = driver_open("a", "b");
	saves_put_chunk("b/world", 2, 1, LEVER("false"), "");
	press(driver, "6 R");
	assert_shows(driver, "IDENTICAL");
	assert_shows(driver, "No block differs");
	saves_put("b/world/region", 0, 0, COMPRESSION_ZLIB, "{}");
	press(driver, "R");
	assert_shows(driver, "INVALID");
	assert_cursor(driver, "chunk 0,0: it has no DataVersion");
}

Test(blocks_view, a_save_opens_as_either_side_or_alone)
{
	g_autoptr(driver_t) beside = NULL;
	g_autoptr(driver_t) alone = NULL;

	write_pair();
	saves_put_chunk("save", 0, 0, AIR_AND("'dirt'"), "");
	saves_put("save/entities", 0, 0, COMPRESSION_ZLIB,
		  "{DataVersion:3953,Entities:[{id:'bat',Pos:[0d,0d,0d]}]}");
	beside = driver_open("a", "save");
	assert_shows(beside, "storage order");
	press(beside, "6 s j");
	assert_cursor(beside, "2,1 only in A");
	alone = driver_open("save", NULL);
	press(alone, "R 6");
	assert_cursor(alone, "minecraft:dirt 1");
}

Test(blocks_view, a_fork_with_no_world_says_so)
{
	g_autoptr(driver_t) driver = NULL;

	forks_write_herd("a", 2);
	driver = driver_open("a", "a");
	press(driver, "6 s c Enter ] y");
	assert_shows(driver, "has no world/");
	assert_shows(driver, "IDENTICAL");
}

#define PIG "{DataVersion:3953,Entities:[{id:'pig',UUID:[I;0,0,0,1],Pos:[1d,2d,3d]}]}"

static void write_saves(void)
{
	saves_put_chunk("a", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("b", 0, 0, AIR_AND("'stone'"), "");
	saves_put("a/DIM1/entities", 0, 0, COMPRESSION_ZLIB, PIG);
}

Test(blocks_view, two_saves_are_judged_as_on_the_command_line)
{
	g_autoptr(driver_t) driver = NULL;

	write_saves();
	saves_put("b/DIM-1/entities", 0, 0, COMPRESSION_ZLIB, PIG);
	driver = driver_open("a", "b");
	assert_shows(driver, "entities DIFFERENT");
	assert_shows(driver, "pig dimension the_end → the_nether");
	press(driver, "2 Enter");
	assert_shows(driver, "pig in the_nether");
	press(driver, "Esc 1");
	cr_assert_eq(rename("b/DIM-1", "b/DIM1"), 0);
	press(driver, "R");
	assert_shows(driver, "IDENTICAL");
	assert_shows(driver, "Never read: level.dat");
	scratch_write("b/region/r.1.0.linear", "something");
	press(driver, "R");
	assert_shows(driver, "files unread INCOMPLETE");
	assert_shows(driver, "Not read: b/region/r.1.0.linear");
}

/* With the entities in and the blocks not. It starts again if both jobs end at once. */
static struct driver *open_until_loaded(const char *a, const char *b)
{
	for (;;) {
		struct driver *driver = driver_start(&(struct explorer_options){.paths = {a, b}});
		struct pollfd ready = {.fd = jobs_fd(driver->app->jobs), .events = POLLIN};

		while (!session_comparison(driver->app->session) && poll(&ready, 1, -1) > 0)
			jobs_collect(driver->app->jobs);
		if (!session_block_diff(driver->app->session))
			return driver;
		driver_free(driver);
	}
}

Test(blocks_view, there_is_no_yes_before_the_blocks_are_in)
{
	g_autoptr(driver_t) driver = NULL;
	g_autoptr(driver_t) narrowed = NULL;

	write_saves();
	driver = open_until_loaded("a", "a");
	press_at_once(driver, "Esc");
	settle(driver);
	assert_shows(driver, "blocks unread UNDECIDED");
	narrowed = driver_new(
		&(struct explorer_options){.paths = {"a", "a"}, .flags.no_blocks = true});
	assert_shows(narrowed, "IDENTICAL (blocks not compared)");
}
