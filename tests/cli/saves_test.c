/* The verdict on two saves. */
#include <stdio.h>

#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define STONE AIR_AND("'stone'")
#define MOB(kind, number) "{id:'" kind "',UUID:[I;0,0,0," number "],Pos:[1.5d,64d,-2.5d]}"
#define MOBS(list) "{DataVersion:3953,Entities:[" list "]}"
#define UNNAMED(kind) "{id:'" kind "',Pos:[0d,0d,0d]}"

SCRATCH_SUITE(two_saves);

static void put_mobs(const char *dimension, const char *chunk)
{
	g_autofree char *dir = g_build_filename(dimension, "entities", NULL);

	saves_put(dir, 0, 0, COMPRESSION_ZLIB, chunk);
}

static void write_equal_pair(void)
{
	saves_put_chunk("a", 0, 0, STONE, "");
	saves_put_chunk("b", 0, 0, STONE, "");
	put_mobs("a", MOBS(MOB("cow", "1")));
	put_mobs("b", MOBS(MOB("cow", "1")));
}

static void assert_prints(int status, const char *arguments, const char *text)
{
	g_autoptr(run_t) run = program_run(status, "%s", arguments);

	assert_contains(run->out, text);
}

Test(two_saves, a_yes_names_what_is_never_read)
{
	write_equal_pair();
	assert_prints(0, "diff a b", "never read: level.dat, biomes");
	assert_prints(0, "diff a b", "result: IDENTICAL\n");
	assert_prints(0, "diff a b --json",
		      "\"narrowed\":[],\"unread\":[],\"neverRead\":\"level.dat");
	assert_prints(0, "diff a b --blocks", "never read: players, level.dat, biomes");
}

Test(two_saves, a_block_counts_and_a_narrowed_verdict_says_so)
{
	write_equal_pair();
	saves_put_chunk("a/DIM-1", 0, 0, STONE, "");
	saves_put_chunk("b/DIM-1", 0, 0, AIR_AND("'tnt'"), "");
	assert_prints(1, "diff a b", "1 64 0: minecraft:stone -> minecraft:tnt");
	assert_prints(1, "diff a b --blocks", "result: DIFFERENT (entities not compared)\n");
	assert_prints(0, "diff a b --no-blocks", "result: IDENTICAL (blocks not compared)\n");
	assert_prints(0, "diff a b --no-blocks --json", "\"narrowed\":[\"blocks not compared\"]");
	assert_prints(0, "diff a b --dimension overworld --no-nbt --ignore Air --tolerance 0.5",
		      "result: IDENTICAL (minecraft:overworld only; NBT not compared; "
		      "1 path ignored; tolerance 0.5)\n");
	run_free(program_run(2, "diff a b --blocks --no-blocks"));
	run_free(program_run(2, "diff a b --dimension the_end"));
}

Test(two_saves, a_dimension_that_one_side_has)
{
	write_equal_pair();
	put_mobs("b/dimensions/t/attic", MOBS(MOB("bat", "2")));
	assert_prints(1, "diff a b", "t:attic    minecraft:bat  1 64 -3\n");
	assert_prints(1, "diff a b --dimension t:attic", "only in B: 1 entity");
	assert_prints(1, "diff b a --json", "000000000002\":\"t:attic\"},\"b\":{}}");
}

Test(two_saves, a_change_of_dimension_alone_is_a_change)
{
	write_equal_pair();
	put_mobs("a/DIM-1", MOBS(MOB("pig", "2")));
	put_mobs("b/DIM1", MOBS(MOB("pig", "2")));
	assert_prints(1, "diff a b --no-nbt", "the_nether  minecraft:pig  the_end");
	assert_prints(1, "diff a b --json",
		      "\"a\":\"minecraft:the_nether\",\"b\":\"minecraft:the_end\"");
}

Test(two_saves, a_uuid_may_come_once_in_each_dimension)
{
	write_equal_pair();
	put_mobs("a/DIM1", MOBS(MOB("cow", "1")));
	assert_prints(0, "diff a a", "result: IDENTICAL\n");
	assert_prints(1, "diff a b", "result: DIFFERENT\n");
	put_mobs("a/DIM1", MOBS(MOB("cow", "1") "," MOB("cow", "1")));
	assert_prints(1, "inspect a --dimension the_end", "[uuid_duplicate]");
}

#define TWIN(x, air) "{id:'cow',UUID:[I;0,0,0,1],Pos:[" x "d,64d,0d],Air:" air "s}"

Test(two_saves, a_repeated_uuid_is_compared_copy_by_copy)
{
	put_mobs("a", MOBS(TWIN("1", "1") "," TWIN("2", "1") "," TWIN("40", "1")));
	put_mobs("b", MOBS(TWIN("40", "1") "," TWIN("2", "1") "," TWIN("1", "1")));
	assert_prints(0, "diff a b", "result: IDENTICAL\n");
	put_mobs("b", MOBS(TWIN("40", "1") "," TWIN("2", "1") "," TWIN("2", "1")));
	assert_prints(1, "diff a b", "result: DIFFERENT\n");
	put_mobs("b", MOBS(TWIN("40", "7") "," TWIN("2", "1")));
	assert_prints(1, "diff a b", "cow at 1 64 0");
	assert_prints(1, "diff a b", "cow at 40 64 0: Air 1 → 7");
}

Test(two_saves, storage_order_is_no_difference_even_without_uuids)
{
	put_mobs("a",
		 MOBS(MOB("cow", "1") "," UNNAMED("bat") "," UNNAMED("bat") "," UNNAMED("cat")));
	put_mobs("b",
		 MOBS(UNNAMED("cat") "," UNNAMED("bat") "," MOB("cow", "1") "," UNNAMED("bat")));
	assert_prints(0, "diff a b", "result: IDENTICAL\n");
}

Test(two_saves, unread_world_data_rules_out_a_yes)
{
	static const char *const paths[] = {
		"a/region/r.1.0.linear",
		"a/region/r.0.0.mcr",
		"a/entities/r.0.0.mca.bak",
		"a/region/r.0.0 (1).mca",
		"a/region/R.1.0.MCA",
		"a/region/r.01.0.mca",
		"a/region/c.0.0.mcc",
		"a/r.1.0.mca",
		"a/region/old/r.0.0.mca",
		"a/DIM7/region/r.0.0.mca",
		"a/DIM1/region/r.0.0.linear",
		"a/region/0.0.sf",
		"a/db/000005.ldb",
	};

	write_equal_pair();
	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
		scratch_write(paths[i], "something");
		assert_prints(1, "diff a b", paths[i]);
		assert_prints(1, "diff b a", "result: INCOMPLETE (some world data was not read)\n");
		cr_assert_eq(remove(paths[i]), 0);
	}
	scratch_write("a/poi/r.0.0.mca", "points of interest");
	scratch_write("a/region/._r.0.0.mca", "left by macOS");
	scratch_write("a/region/r.2.0.linear", "");
	assert_prints(0, "diff a b", "result: IDENTICAL\n");
	run_free(script_run(1, "ln -s gone a/DIM-1; \"$MCFORK\" diff a b"));
	run_free(script_run(1, "ln -s gone b/dimensions; \"$MCFORK\" import b --out out"));
}

Test(two_saves, an_unread_file_may_explain_what_is_missing_but_not_what_changed)
{
	write_equal_pair();
	saves_put_chunk("a", 32, 0, STONE, "");
	scratch_write("b/region/r.1.0.linear", "something");
	assert_prints(1, "diff a b --blocks", "result: INCOMPLETE");
	saves_put_chunk("b", 0, 0, AIR_AND("'tnt'"), "");
	assert_prints(1, "diff a b", "result: DIFFERENT (some world data was not read)\n");
}

Test(two_saves, blocks_among_the_entities_are_no_yes)
{
	write_equal_pair();
	saves_put_chunk("c", 32, 0, STONE, "");
	run_free(script_run(0, "mkdir -p a/entities && mv c/region/r.1.0.mca a/entities/"));
	assert_prints(1, "diff a b", "it holds blocks, but lies among the entities");
}

Test(two_saves, a_wiped_header_is_no_empty_region)
{
	write_equal_pair();
	saves_put_chunk("a", 32, 0, STONE, "");
	run_free(script_run(0, "dd if=/dev/zero of=a/region/r.1.0.mca bs=4k count=1 conv=notrunc"));
	assert_prints(1, "diff a b", "r.1.0.mca: it holds data, but its header lists no chunk");
}

Test(two_saves, bukkits_other_folders_are_named)
{
	write_equal_pair();
	saves_put_chunk("a_nether/DIM-1", 0, 0, STONE, "");
	assert_prints(1, "diff a b", "a_nether/DIM-1: Bukkit");
	assert_prints(0, "diff a b --dimension overworld", "result: IDENTICAL (");
}

Test(two_saves, equal_damage_is_no_yes)
{
	write_equal_pair();
	saves_put("a/region", 1, 0, COMPRESSION_ZLIB, "{undecodable:1}");
	assert_prints(1, "diff a a", "result: INVALID");
}

Test(two_saves, an_incomplete_import_stays_incomplete)
{
	g_autoptr(run_t) only = NULL;

	write_equal_pair();
	scratch_write("a/region/r.1.0.linear", "something");
	assert_prints(0, "import a --out part --chunk 0,0", "result: OK");
	assert_prints(1, "import a --out out", "result: INCOMPLETE");
	assert_prints(1, "inspect out", "[unread_data] a/region/r.1.0.linear");
	assert_prints(1, "diff out out", "result: INCOMPLETE");
	scratch_write("c/region/r.0.0.linear", "something");
	only = program_run(2, "diff c c");
	assert_contains(only->err, "c/region/r.0.0.linear: the Linear");
}

#define LOG_OF(axis) "{Name:'oak_log',Properties:{axis:'" axis "'}}"

Test(two_saves, a_bare_state_of_26_3_has_its_defaults)
{
	saves_put_chunk("bare", 0, 0, AIR_AND("'oak_log'"), "");
	saves_put_chunk("upright", 0, 0, AIR_AND(LOG_OF("y")), "");
	saves_put_chunk("fallen", 0, 0, AIR_AND(LOG_OF("x")), "");
	saves_put_chunk("older", 0, 0, AIR_AND("{Name:'oak_log'}"), "");
	saves_put_chunk("stated", 0, 0, AIR_AND("{id:'oak_log',properties:{axis:'y'}}"), "");
	assert_prints(0, "diff upright bare", "IDENTICAL");
	assert_prints(0, "diff upright stated", "IDENTICAL");
	assert_prints(1, "diff fallen bare --blocks", "[axis=x] -> minecraft:oak_log[axis=y]");
	/* Only the form of 26.3 leaves defaults out, and it never spells one out. */
	assert_prints(1, "diff older bare --blocks", "oak_log -> minecraft:oak_log[axis=y]");
	assert_prints(1, "diff bare stated --blocks", "oak_log -> minecraft:oak_log[axis=y]");
}
