#include <unistd.h>

#include "base/json.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define PISTON(extended) \
	AIR_AND("{Name:'minecraft:piston',Properties:{facing:'up',extended:'" extended "'}}")
#define HOPPER(count) \
	"block_entities:[{id:'minecraft:hopper',x:-15,y:64,z:32,Items:[{count:" count "}]}]"

SCRATCH_SUITE(diff_blocks);

static void write_pair(void)
{
	forks_write_herd("a", 2);
	forks_write_herd("b", 2);
	saves_put_chunk("a/world", -1, 2, PISTON("false"), HOPPER("3"));
	saves_put_chunk("b/world", -1, 2, PISTON("true"), HOPPER("4"));
	saves_put_chunk("b/world/DIM-1", 40, 0, AIR_AND("'netherrack'"), "");
}

Test(diff_blocks, names_each_block_tag_and_chunk)
{
	g_autoptr(run_t) run = NULL;
	g_autoptr(run_t) without = NULL;

	write_pair();
	without = program_run(0, "diff a b");
	assert_contains(without->out, "blocks: not compared");
	run = program_run(1, "diff a b --blocks");
	assert_contains(run->out, "-15 64 32: minecraft:piston[extended=false,facing=up] -> "
				  "minecraft:piston[extended=true,facing=up]");
	assert_contains(run->out, "-15 64 32 minecraft:hopper Items[0].count: 3 -> 4");
	assert_contains(run->out, "only in B: 1 chunk\n  minecraft:the_nether  chunk 40,0");
	assert_contains(run->out, "-15 64 32: altered 1 piston");
	assert_contains(run->out, "result: DIFFERENT");
}

Test(diff_blocks, json_of_forks_and_of_saves)
{
	static const char *const commands[] = {"diff a b --blocks --json",
					       "diff s t --blocks --json"};

	write_pair();
	cr_assert(symlink("a/world", "s") == 0 && symlink("b/world", "t") == 0);
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
		g_autoptr(run_t) run = program_run(1, "%s", commands[i]);
		g_autoptr(json_object) report =
			json_document_parse(run->out, strlen(run->out), "out", NULL);
		json_object *blocks = json_get(report, "blocks", json_type_object);

		cr_assert_eq(json_object_array_length(json_get(blocks, "changes", json_type_array)),
			     2);
		assert_contains(
			json_text(blocks),
			"\"onlyInB\":[{\"dimension\":\"minecraft:the_nether\",\"chunk\":[40,0]}]");
		assert_contains(run->out,
				i ? "\"entitiesCompared\":false" : "\"entitiesCompared\":true");
	}
}

Test(diff_blocks, options_narrow_it)
{
	write_pair();
	saves_put_chunk("b/world", -1, 2, PISTON("false"), HOPPER("4"));
	run_free(program_run(1, "diff a b --blocks --dimension overworld"));
	run_free(program_run(0, "diff a b --blocks --dimension overworld --ignore Items[].count"));
	run_free(program_run(0, "diff a b --blocks --dimension overworld --no-nbt"));
	run_free(program_run(1, "diff a b --blocks --no-nbt"));
	run_free(program_run(2, "diff a b --blocks --dimension the_end"));
}

Test(diff_blocks, storage_is_no_difference)
{
	uint16_t indexes[BLOCKS_PER_SECTION];
	g_autofree char *data = NULL, *chunk = NULL;

	for (unsigned cell = 0; cell < BLOCKS_PER_SECTION; cell++)
		indexes[cell] = cell == 1 ? 0 : 2;
	data = saves_pack(indexes, 4, false);
	chunk = g_strdup_printf(
		"{DataVersion:4903,LastUpdate:9L,sections:[{Y:4b,block_states:{palette:['stone','"
		"dirt','air'],data:%s}},{Y:0b,block_states:{palette:['air']}}]}",
		data);
	saves_put_chunk("a", 0, 0, AIR_AND("{Name:'minecraft:stone'}"), "");
	saves_put("b/dimensions/minecraft/overworld/region", 0, 0, COMPRESSION_LZ4, chunk);
	run_free(program_run(0, "diff a b --blocks"));
}

Test(diff_blocks, a_kind_of_air_and_a_lost_block_entity_are_differences)
{
	g_autoptr(run_t) run = NULL;

	saves_put_chunk("a", -1, 2, AIR_AND("'cave_air'"), HOPPER("3"));
	saves_put("b/region", -1, 2, COMPRESSION_ZLIB, "{DataVersion:3953,sections:[]}");
	run = program_run(1, "diff a b --blocks");
	assert_contains(run->out, "minecraft:cave_air -> minecraft:air");
	assert_contains(run->out, "z:32} -> (absent)");
}

Test(diff_blocks, equal_bytes_are_not_decoded)
{
	g_autoptr(run_t) run = NULL;

	saves_put_chunk("a", 0, 0, AIR_AND("'stone'"), "");
	saves_put("a/region", 1, 0, COMPRESSION_ZLIB, "{undecodable:1}");
	run = program_run(0, "diff a a --blocks");
	assert_contains(run->out, "2 with the same bytes");
}

Test(diff_blocks, nothing_to_compare_is_no_match)
{
	g_autoptr(run_t) run = NULL;

	forks_write_herd("a", 1);
	run = program_run(2, "diff a a --blocks");
	assert_contains(run->err, "has no world/");
	scratch_write("a/world/region/r.0.0.linear", "another format");
	run_free(program_run(2, "diff a a --blocks"));
}
