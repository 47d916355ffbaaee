#include <zip.h>

#include "nbt/snbt.h"
#include "tests/support/saves.h"
#include "tests/ui/driver.h"

SCRATCH_SUITE(browser);

static void write_save(const char *dir, const char *palette, const char *level_snbt)
{
	g_autofree char *path = g_build_filename(dir, "level.dat", NULL);
	g_autoptr(nbt_t) level = snbt_parse(level_snbt, SNBT_RECORDED, NULL);
	g_autoptr(GByteArray) plain = nbt_encode(level);
	g_autoptr(GByteArray) stored = saves_compress(COMPRESSION_GZIP, plain);

	saves_put_chunk(dir, 0, 0, palette, "");
	cr_assert(g_file_set_contents(path, (char *)stored->data, stored->len, NULL));
}

static void write_zip(const char *path, const char *name, const char *file)
{
	zip_t *zip = zip_open(path, ZIP_CREATE, NULL);

	cr_assert_geq(zip_file_add(zip, name, zip_source_file(zip, file, 0, 0), 0), 0);
	cr_assert_eq(zip_close(zip), 0);
}

static struct driver *browse(const char *folder)
{
	return driver_new(&(struct explorer_options){.folder = folder});
}

Test(browser, saves_are_listed_by_their_last_play_and_can_be_compared)
{
	g_autoptr(driver_t) ui = NULL;

	write_save("backups/monday", AIR_AND("{Name:'minecraft:stone'}"),
		   "{Data:{LevelName:'Home',Version:{Name:'1.21.4'},LastPlayed:1000000L}}");
	write_save("backups/tuesday", AIR_AND("{Name:'minecraft:dirt'}"),
		   "{Data:{LevelName:'Home',Version:{Name:'1.21.5'},LastPlayed:2000000L}}");
	saves_put_chunk("backups/monday/DIM-1", 0, 0, "['stone','stone']", "");
	ui = browse("backups");
	assert_shows(ui, "Saves under backups");
	assert_cursor(ui, "tuesday 1.21.5 Home 19");
	assert_hides(ui, "DIM-1");
	press(ui, "j Space k Enter");
	assert_shows(ui, "A monday");
	assert_shows(ui, "B tuesday");
	assert_shows(ui, "DIFFERENT");
}

Test(browser, only_a_zip_with_a_save_is_listed_and_a_fork_s_world_is_not)
{
	g_autofree struct test_entity *herd = herd_new(3);
	g_autoptr(driver_t) ui = NULL;

	write_save("all/fork/world", "['stone','stone']", "{Data:{LevelName:'Zipped'}}");
	forks_write("all/fork", herd, 3);
	write_zip("all/Backup.ZIP", "home/level.dat", "all/fork/world/level.dat");
	write_zip("all/pack.zip", "pack.mcmeta", "all/fork/meta.json");
	scratch_write("all/broken.zip", "PK");
	ui = browse("all");
	assert_shows(ui, "Forks and saves under all");
	assert_shows(ui, "Backup.ZIP save Zipped");
	assert_shows(ui, "of 2");
}

Test(browser, a_server_is_one_save_with_its_backups_listed_beside_it)
{
	g_autoptr(driver_t) ui = NULL;

	scratch_write("all/server/server.properties", "level-name=home\n");
	write_save("all/server/home", "['stone','stone']",
		   "{Data:{LevelName:'Live',LastPlayed:2000L}}");
	write_save("all/server/home_nether", "['stone','stone']", "{Data:{LevelName:'Part'}}");
	saves_put_chunk("all/server/home_nether/DIM-1", 0, 0, "['netherrack','netherrack']", "");
	write_save("all/server/old/home", "['dirt','dirt']",
		   "{Data:{LevelName:'Old',LastPlayed:1000L}}");
	ui = browse("all");
	assert_cursor(ui, "server save Live");
	assert_shows(ui, "server/old/home save Old");
	assert_shows(ui, "of 2");
	press(ui, "Enter d 5");
	assert_shows(ui, "the_nether");
	assert_shows(ui, ". rock");
}
