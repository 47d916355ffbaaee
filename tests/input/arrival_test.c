/* A save however it arrives, through the program. */
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <zip.h>

#include "input/input.h"
#include "input/server.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

SCRATCH_SUITE(arrival);

#define COW \
	"{DataVersion:3953,Position:[I;0,0],Entities:[{id:'minecraft:cow',UUID:[I;1,2,3,4]," \
	"Pos:[1d,64d,1d]}]}"

static void put_stone(const char *save)
{
	saves_put_chunk(save, 0, 0, AIR_AND("{Name:'minecraft:stone'}"), "");
}

static void put_dirt(const char *save)
{
	saves_put_chunk(save, 0, 0, AIR_AND("{Name:'minecraft:dirt'}"), "");
}

/* `files` has each entry's name and then the file that it holds, and ends with NULL. */
static void write_zip(const char *path, const char *const *files)
{
	zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);

	for (; *files; files += 2)
		cr_assert_geq(zip_file_add(zip, files[0], zip_source_file(zip, files[1], 0, 0), 0),
			      0);
	cr_assert_eq(zip_close(zip), 0);
}
#define WRITE_ZIP(path, ...) write_zip(path, (const char *const[]){__VA_ARGS__, NULL})

/* It also checks that no temporary folder is named or left behind. */
static void assert_says(int status, const char *arguments, const char *part)
{
	g_autofree char *script = g_strdup_printf(
		"mkdir private && TMPDIR=$PWD/private \"$MCFORK\" %s 2>&1", arguments);
	g_autoptr(run_t) run = script_run(status, script);

	assert_contains(run->out, part);
	assert_lacks(run->out, "private/");
	cr_assert_eq(g_rmdir("private"), 0, "%s left files behind", arguments);
}

Test(arrival, a_part_of_a_save_means_the_save)
{
	put_stone("a");
	saves_put("a/entities", 0, 0, 2, COW);
	scratch_write("a/level.dat", "");
	assert_says(0, "diff a a/level.dat", "IDENTICAL");
	assert_says(0, "diff a/region/ a/entities", "IDENTICAL");
	assert_says(0, "inspect a/region", "cow");
}

Test(arrival, a_server_is_its_level_with_bukkits_dimensions)
{
	put_stone("one/My Map");
	put_stone("one/My Map_nether/DIM-1");
	put_stone("one/lobby");
	scratch_write("one/server.properties", "#level-name=lobby\r\nlevel-name=My Map\r\n");
	put_stone("same");
	put_stone("same/DIM-1");
	put_stone("other");
	put_dirt("other/DIM-1");
	assert_says(0, "diff one same", "IDENTICAL (A is the save My Map only, not lobby)");
	assert_says(1, "find one elytra", "note: this covers the save My Map only, not lobby");
	assert_says(1, "diff one other", "dirt");
	scratch_write("one/My Map_nether/DIM-1/region/r.1.1.linear", "data");
	assert_says(1, "diff one same", "r.1.1.linear");
	scratch_write("one/server.properties", "level-name=gone\n");
	assert_says(2, "inspect one", "level-name gone");
}

Test(arrival, the_level_name_is_read_as_java_writes_it)
{
	static const char *const cases[][2] = {
		{"\xef\xbb\xbflevel-name = caf\\u00e9\\: 2\r\n", "café: 2"},
		{"level-name=first\nlevel-name=last", "last"},
		{"level-name=\nmotd=hello\n", "world"},
		{"level-name-old=no\n", "world"},
	};

	cr_assert_null(server_level_name("."));
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *name = NULL;

		scratch_write("server.properties", cases[i][0]);
		name = server_level_name(".");
		cr_assert_str_eq(name, cases[i][1]);
	}
}

Test(arrival, a_download_is_its_save_unless_it_has_several)
{
	put_stone("a");
	put_stone("download/Castle");
	assert_says(0, "diff a download", "IDENTICAL");
	assert_says(0, "import download --out download/fork", "download");
	assert_says(2, "diff a download", "is a run");
	put_stone("backups/monday");
	put_stone("backups/tuesday");
	assert_says(2, "diff a backups", "2 saves; give one of them: monday, tuesday");
}

Test(arrival, a_zip_is_read_and_named_in_messages)
{
	put_stone("a");
	put_dirt("b");
	scratch_write("junk", "not a region\n");
	WRITE_ZIP("a.zip", "srv\\mc\\world\\region\\r.0.0.mca", "a/region/r.0.0.mca",
		  "__MACOSX/world/region/._r.0.0.mca", "junk");
	assert_says(0, "diff a a.zip", "IDENTICAL");
	assert_says(1, "diff a.zip b --blocks", "A: a.zip");
	WRITE_ZIP("bad.zip", "region/r.0.0.mca", "a/region/r.0.0.mca", "region/r.1.0.mca", "junk");
	assert_says(1, "diff a bad.zip", "bad.zip/region/r.1.0.mca");
	WRITE_ZIP("more.zip", "region/r.0.0.mca", "a/region/r.0.0.mca", "region/r.0.0.mca.bak",
		  "junk");
	assert_says(1, "diff a more.zip", "more.zip/region/r.0.0.mca.bak");
}

Test(arrival, blocks_are_found_and_shown_in_a_zip)
{
	saves_put_chunk("a", 0, 0, AIR_AND("{Name:'minecraft:chest'}"),
			"block_entities:[{id:'minecraft:chest',x:1,y:64,z:0,"
			"Items:[{Slot:0b,id:'minecraft:elytra',count:1}]}]");
	scratch_write("junk", "not a region\n");
	WRITE_ZIP("a.zip", "region/r.0.0.mca", "a/region/r.0.0.mca", "region/r.1.0.mca", "junk",
		  "playerdata/00000000-0000-0000-0000-000000000001.dat", "junk");
	assert_says(0, "find a.zip elytra", "chest");
	assert_says(0, "show a.zip 1,64,0", "elytra");
	assert_says(2, "show a.zip 512,64,0", "a.zip/region/r.1.0.mca");
	assert_says(1, "diff a a.zip", "a.zip/playerdata/");
}

Test(arrival, a_zip_is_unpacked_once_and_goes_with_its_save)
{
	struct input *input;
	struct fork *fork;
	struct save *save;
	g_autofree char *dir = NULL, *names = NULL, *plugin = NULL;

	put_stone("a");
	scratch_write("text", "[]");
	WRITE_ZIP("a.zip", "world/region/r.0.0.mca", "a/region/r.0.0.mca", "usercache.json", "text",
		  "world/plugin.jar", "text");
	input = input_new("a.zip");
	fork = input_load(input, NULL, NULL, NULL);
	input_free(input);
	cr_assert_eq(g_unlink("a.zip"), 0);
	save = input_world_of(fork);
	fork_unref(fork);
	dir = g_strdup(save->temporary);
	names = save_usercache_path(save);
	plugin = g_build_filename(save->dir, "plugin.jar", NULL);
	cr_assert(save_has_files(save) && names);
	cr_assert_not(g_file_test(plugin, G_FILE_TEST_EXISTS));
	save_unref(save);
	cr_assert_not(g_file_test(dir, G_FILE_TEST_EXISTS));
}

Test(arrival, a_zip_that_cannot_be_trusted_is_refused)
{
	const char *region = "a/region/r.0.0.mca";

	put_stone("a");
	WRITE_ZIP("out.zip", "../region/r.0.0.mca", region);
	assert_says(2, "inspect out.zip", "leads out of the zip");
	WRITE_ZIP("twice.zip", "region/r.0.0.mca", region, "./region/r.0.0.mca", region);
	assert_says(2, "inspect twice.zip", "holds it twice");
	WRITE_ZIP("fork.zip", "world/region/r.0.0.mca", region, "entities.jsonl", region);
	assert_says(2, "inspect fork.zip", "a fork in it");
	WRITE_ZIP("two.zip", "x/region/r.0.0.mca", region, "y/region/r.0.0.mca", region);
	assert_says(2, "inspect two.zip", "two.zip holds 2 saves");
	cr_assert_eq(truncate("two.zip", 60), 0);
	assert_says(2, "inspect two.zip", "cut short");
}

Test(arrival, a_zip_past_the_limit_is_refused_from_its_index)
{
	zip_t *zip = zip_open("huge.zip", ZIP_CREATE, NULL);
	g_autofree char *bytes = NULL;
	size_t length;

	for (int i = 0; i < 17; i++) {
		g_autofree char *name = g_strdup_printf("region/r.%d.0.mca", i);

		zip_file_add(zip, name, zip_source_buffer(zip, "x", 1, 0), 0);
	}
	cr_assert_eq(zip_close(zip), 0);
	cr_assert(g_file_get_contents("huge.zip", &bytes, &length, NULL));
	/* Byte 27 of an index entry is the highest of its size, which becomes nearly 4 GiB. */
	for (size_t i = 0; i + 28 < length; i++)
		if (memcmp(bytes + i, "PK\1\2", 4) == 0)
			bytes[i + 27] = (char)0xff;
	cr_assert(g_file_set_contents("huge.zip", bytes, (gssize)length, NULL));
	assert_says(2, "inspect huge.zip", "limit of 64 GiB");
}

Test(arrival, a_zip_with_a_password_is_refused)
{
	zip_t *zip;

	put_stone("a");
	WRITE_ZIP("a.zip", "region/r.0.0.mca", "a/region/r.0.0.mca");
	zip = zip_open("a.zip", 0, NULL);
	cr_assert_eq(zip_file_set_encryption(zip, 0, ZIP_EM_TRAD_PKWARE, "secret"), 0);
	cr_assert_eq(zip_close(zip), 0);
	assert_says(2, "diff a a.zip", "a.zip: cannot unpack region/r.0.0.mca: No password");
}

/* Writes the save "a" as a.zip, with one more entry that is a symbolic link. */
static void write_zip_with_link(const char *name)
{
	zip_t *zip;

	scratch_write("target", "elsewhere");
	WRITE_ZIP("a.zip", name, "target", "region/r.0.0.mca", "a/region/r.0.0.mca");
	zip = zip_open("a.zip", 0, NULL);
	cr_assert_eq(zip_file_set_external_attributes(zip, 0, 0, ZIP_OPSYS_UNIX,
						      (zip_uint32_t)(S_IFLNK | 0777) << 16),
		     0);
	cr_assert_eq(zip_close(zip), 0);
}

Test(arrival, a_link_in_a_zip_is_refused_if_it_stands_for_part_of_the_save)
{
	put_stone("a");
	write_zip_with_link("region/r.1.0.mca");
	assert_says(2, "diff a a.zip", "a.zip: region/r.1.0.mca is only a link");
	write_zip_with_link("DIM-1");
	assert_says(2, "diff a a.zip", "a.zip: DIM-1 is only a link");
	write_zip_with_link("latest.log");
	assert_says(0, "diff a a.zip", "IDENTICAL");
}

Test(arrival, one_region_file_is_all_that_the_verdict_covers)
{
	put_stone("a");
	put_stone("b");
	saves_put_chunk("b", 40, 0, AIR_AND("{Name:'minecraft:dirt'}"), "");
	assert_says(0, "diff a/region/r.0.0.mca b/region/r.0.0.mca",
		    "IDENTICAL (the file region/r.0.0.mca only)");
	assert_says(0, "diff --blocks a/region/r.0.0.mca b/region/r.0.0.mca", "r.0.0.mca only");
	assert_says(1, "diff a/region/r.0.0.mca b", "DIFFERENT");
	put_stone("b/DIM-1");
	assert_says(0, "inspect b/DIM-1/region/r.0.0.mca", "the_nether");
	saves_put("loose", 0, 0, 2, COW);
	cr_assert_eq(g_rename("loose/r.0.0.mca", "r.0.0 (2).mca"), 0);
	assert_says(0, "inspect 'r.0.0 (2).mca'", "cow");
	scratch_write("old.mca", "data");
	assert_says(2, "inspect old.mca", "r.X.Z.mca");
}

Test(arrival, what_cannot_be_read_is_named)
{
	static const char *const cases[][2] = {
		{"pocket", "Bedrock"},	       {"pocket/level.dat", "Bedrock"},
		{"pocket.mcworld", "Bedrock"}, {"r.0.0.mcr", "McRegion"},
		{"r.0.0.linear", "Linear"},    {"world.tar.gz", "tar -xf"},
		{"world.7z", "7z archive"},    {"world.rar", "rar archive"},
		{"pack.zip", "no save in it"}, {"loose", "folder called region"},
		{"new", "no region files"},    {"empty", "not a save"},
	};

	scratch_write("pocket/level.dat", "x");
	scratch_write("pocket/db/CURRENT", "x");
	WRITE_ZIP("pocket.mcworld", "db/CURRENT", "pocket/db/CURRENT");
	WRITE_ZIP("pack.zip", "pack.mcmeta", "pocket/db/CURRENT");
	scratch_write("r.0.0.mcr", "x");
	scratch_write("r.0.0.linear", "x");
	scratch_write("world.tar.gz", "\x1f\x8b");
	scratch_write("world.7z", "7z\xbc\xaf\x27\x1c");
	scratch_write("world.rar", "Rar!\x1a\x07");
	scratch_write("loose/r.0.0.mca", "x");
	scratch_write("new/level.dat", "x");
	scratch_write("empty/notes.txt", "x");
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *arguments = g_strconcat("inspect ", cases[i][0], NULL);

		assert_says(2, arguments, cases[i][1]);
	}
}
