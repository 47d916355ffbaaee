#include "tests/support/program.h"
#include "tests/support/saves.h"

SCRATCH_SUITE(chunk);

static char *numbered_palette(unsigned size)
{
	GString *text = g_string_new("[{Name:'minecraft:air'}");

	for (unsigned i = 1; i < size; i++)
		g_string_append_printf(text, ",{Name:'t:b%u'}", i);
	return g_string_free(g_string_append_c(text, ']'), FALSE);
}

/* The same blocks, from a palette of 40, in the layout of this version. */
static void put_layout(const char *dir, int version)
{
	g_autofree char *palette = numbered_palette(40);
	g_autofree char *data = NULL, *section = NULL, *chunk = NULL;
	uint16_t indexes[BLOCKS_PER_SECTION];

	for (unsigned cell = 0; cell < BLOCKS_PER_SECTION; cell++)
		indexes[cell] = cell * 7 % 40;
	data = saves_pack(indexes, 6, version < 2527);
	section = g_strdup_printf(version < 2832
					  ? "{Y:2b,Palette:%s,BlockStates:%s},{Y:-1b,SkyLight:[B;]}"
					  : "{Y:2b,block_states:{palette:%s,data:%s}}",
				  palette, data);
	chunk = g_strdup_printf(version < 2842 ? "{DataVersion:%d,Level:{Sections:[%s]}}"
					       : "{DataVersion:%d,sections:[%s]}",
				version, section);
	saves_put(dir, -1, 33, COMPRESSION_ZLIB, chunk);
}

Test(chunk, every_layout_gives_the_same_blocks)
{
	static const int versions[] = {1451, 2526, 2527, 2832, 2842, 4903};

	put_layout("a/region", 3953);
	for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
		put_layout("b/region", versions[i]);
		run_free(program_run(0, "diff a b --blocks"));
	}
}

Test(chunk, the_palette_forms_of_26_3)
{
	saves_put_chunk("a", 0, 0, AIR_AND("{Name:'minecraft:stone'}"), "");
	saves_put_chunk("b", 0, 0, "['minecraft:air','minecraft:stone']", "");
	run_free(program_run(0, "diff a b --blocks"));
	saves_put_chunk("a", 0, 0, AIR_AND("{Name:'minecraft:lever',Properties:{powered:'true'}}"),
			"");
	saves_put_chunk("b", 0, 0,
			"['minecraft:air',{id:'minecraft:lever',properties:{powered:'true'}}]", "");
	run_free(program_run(0, "diff a b --blocks"));
}

Test(chunk, what_cannot_be_understood_never_passes_as_air)
{
	g_autofree char *beyond = saves_pack((uint16_t[BLOCKS_PER_SECTION]){[4095] = 2}, 4, false);
	g_autofree char *past_palette = g_strdup_printf(
		"{DataVersion:3953,sections:[{Y:0b,block_states:{palette:['a','b'],data:%s}}]}",
		beyond);
	const char *const cases[][2] = {
		{"{}", "no DataVersion"},
		{"{DataVersion:9000,cubes:[]}", "layout is not known"},
		{"{DataVersion:3953,sections:3}", "list of compounds"},
		{"{DataVersion:3953,sections:[{Y:0b,block_states:{}}]}", "no palette"},
		{"{DataVersion:3953,sections:[{Y:0b,block_states:{palette:[7]}}]}",
		 "names no block"},
		{"{DataVersion:3953,sections:[{Y:0b,block_states:{palette:[{id:'a',state:1}]}}]}",
		 "unknown key"},
		{"{DataVersion:3953,sections:[{block_states:{palette:['a']}}]}", "no Y"},
		{"{DataVersion:3953,sections:[{Y:0b,block_states:{palette:['a','b']}}]}",
		 "0 longs for a palette of 2"},
		{"{DataVersion:3953,sections:[{Y:0b,block_states:{palette:['a']}},{Y:0b,block_"
		 "states:{palette:['b']}}]}",
		 "twice"},
		{"{DataVersion:1500,Level:{Sections:[{Y:0b,Blocks:[B;1b]}]}}", "no palette"},
		{"{DataVersion:1343,Level:{Sections:[{Y:0b,Blocks:[B;1b]}]}}", "DataVersion 1343"},
		{"{DataVersion:3953,block_entities:[{id:'a',x:1}]}", "no position"},
		{past_palette, "past the end of its palette"},
	};

	saves_put_chunk("a", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("b", 0, 0, AIR_AND("'stone'"), "");
	saves_put("a/region", 1, 0, COMPRESSION_ZLIB, "{DataVersion:3953,sections:[]}");
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(run_t) run = NULL;

		saves_put("b/region", 1, 0, COMPRESSION_ZLIB, cases[i][0]);
		run = program_run(1, "diff a b --blocks");
		assert_contains(run->out, "damaged: b/region/r.0.0.mca: chunk 1,0: ");
		assert_contains(run->out, cases[i][1]);
		assert_contains(run->out, "result: INVALID");
	}
}
