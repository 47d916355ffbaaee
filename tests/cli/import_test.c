#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define STONE AIR_AND("{Name:'minecraft:stone'}")
#define CART_WITH_PIG \
	"{DataVersion:3953,Entities:[{id:'minecraft:minecart',UUID:[I;0,0,0,1],Pos:[1.5d,64d,2." \
	"5d]," \
	"Motion:[NaNd,0d,0d],Passengers:[{id:'minecraft:pig',UUID:[I;0,0,0,2],Pos:[1.5d,65d,2.5d]" \
	"}]}]}"

SCRATCH_SUITE(import);

Test(import, writes_vehicles_and_riders_as_a_valid_fork_in_storage_order)
{
	g_autoptr(run_t) run = NULL;
	g_autoptr(run_t) inspect = NULL;
	g_autoptr(fork_t) fork = NULL;
	uint32_t vehicle;

	saves_put_chunk("s", 0, 0, STONE, "block_entities:[{id:'chest',x:1,y:64,z:0}]");
	saves_put("s/region", 1, 0, COMPRESSION_ZLIB,
		  "{DataVersion:1976,Level:{Entities:[{id:'cow',UUIDMost:1L,UUIDLeast:-1L,Pos:[17d,"
		  "3d,0d]}]}}");
	saves_put("s/entities", 0, 0, COMPRESSION_ZLIB, CART_WITH_PIG);
	run = program_run(0, "import s --out out --json");
	assert_contains(
		run->out,
		"\"chunks\":2,\"entityChunks\":1,\"blocks\":1,\"blockEntities\":1,\"entities\":3,");
	fork = forks_load("out");
	cr_assert_eq(fork->issue_count, 0);
	cr_assert_str_eq(FORK_UUID(fork, 0), "00000000-0000-0001-ffff-ffffffffffff");
	cr_assert_str_eq(fork_type(fork, 0), "minecraft:cow");
	cr_assert(!(fork->records[1].flags & RECORD_HAS_VEL));
	cr_assert(fork->records[2].flags & RECORD_RIDER && fork_vehicle(fork, 2, &vehicle));
	cr_assert_eq(vehicle, 1);
	inspect = program_run(0, "inspect out");
	assert_contains(inspect->out, "storage order, not a recorded tick order");
}

Test(import, an_existing_fork_is_left_alone)
{
	g_autoptr(run_t) run = NULL;
	g_autoptr(fork_t) fork = NULL;

	saves_put_chunk("s", 0, 0, STONE, "");
	forks_write_herd("out", 3);
	fork = forks_load("out");
	run = program_run(2, "import s --out out");
	assert_contains(run->err, "never replaced");
	cr_assert(fork_unchanged(fork, NULL));
	run_free(program_run(2, "import s --out s/"));
	cr_assert(!g_file_test("s/meta.json", G_FILE_TEST_EXISTS));
}

static void assert_chunks(const char *flags, int count)
{
	static int serial;
	g_autoptr(run_t) run = program_run(0, "import s --out o%d --json %s", serial++, flags);
	g_autofree char *expected = g_strdup_printf("\"chunks\":%d,", count);

	assert_contains(run->out, expected);
}

Test(import, ranges)
{
	for (int x = -2; x <= 2; x++)
		saves_put_chunk("s", x, -1, STONE, "");
	assert_chunks("--chunk -2,-1 --chunk=2,-1 --chunk 2,-1", 2);
	assert_chunks("--from 16,0,-1 --to -1,9,-16", 3);
	assert_chunks("--chunk 7,7", 0);
	run_free(program_run(2, "import s --out x --from 0,0,0"));
	run_free(program_run(2, "import s --out x --chunk 1"));
	run_free(program_run(2, "import s --out x --chunk 0,0 --from 0,0,0 --to 1,1,1"));
}

Test(import, dimensions_in_both_layouts)
{
	g_autoptr(run_t) shadowed = NULL;
	g_autoptr(run_t) run = NULL;

	saves_put_chunk("s/DIM-1", 0, 0, STONE, "");
	saves_put_chunk("s/DIM1", 0, 0, STONE, "");
	saves_put_chunk("s/dimensions/minecraft/the_end", 0, 0, STONE, "");
	saves_put_chunk("s/dimensions/minecraft/the_end", 1, 0, STONE, "");
	saves_put_chunk("s/dimensions/t/deep/down", 0, 0, STONE, "");
	assert_chunks("--dimension the_nether", 1);
	shadowed = program_run(1, "import s --out end --json --dimension minecraft:the_end");
	assert_contains(shadowed->out, "\"chunks\":2,");
	assert_contains(shadowed->err, "not read: s/DIM1/region/r.0.0.mca");
	assert_chunks("--dimension t:deep/down", 1);
	run = program_run(2, "import s --out x");
	assert_contains(run->err, "found: minecraft:the_end, minecraft:the_nether, t:deep/down");
	run_free(program_run(2, "import s --out x --dimension t:../../DIM1"));
	cr_assert(!g_file_test("x", G_FILE_TEST_EXISTS));
}

Test(import, an_old_save_is_refused_but_an_upgraded_one_is_read)
{
	g_autoptr(run_t) old = NULL;
	g_autoptr(run_t) mixed = NULL;
	g_autoptr(run_t) inspect = NULL;

	saves_put("s/region", 0, 0, COMPRESSION_ZLIB, "{DataVersion:922,Level:{}}");
	old = program_run(2, "import s --out out");
	assert_contains(old->err, "DataVersion 922");
	cr_assert(!g_file_test("out", G_FILE_TEST_EXISTS));
	run_free(program_run(2, "diff s s --blocks"));
	saves_put_chunk("s", 1, 0, STONE, "");
	mixed = program_run(1, "import s --out out");
	assert_contains(mixed->out, "result: INCOMPLETE");
	inspect = program_run(1, "inspect out");
	assert_contains(inspect->out, "lacks 1 damaged chunk");
}

Test(import, a_save_stands_in_for_a_fork_and_its_damage_is_an_issue)
{
	g_autoptr(run_t) run = NULL;

	saves_put("s/entities", 0, 0, COMPRESSION_ZLIB, CART_WITH_PIG);
	run_free(program_run(0, "import s --out out"));
	run_free(program_run(0, "diff s out"));
	run_free(program_run(0, "find s @e[type=pig]"));
	saves_put("s/entities", 1, 0, COMPRESSION_ZLIB, "{DataVersion:3953,Entities:[{id:'pig'}]}");
	run = program_run(1, "diff s out");
	assert_contains(run->out,
			"[damaged_chunk] s/entities/r.0.0.mca: chunk 1,0: a pig has no valid Pos");
}

Test(import, a_dimensions_own_folder_is_not_the_overworld)
{
	g_autoptr(run_t) old = NULL;
	g_autoptr(run_t) nested = NULL;

	saves_put_chunk("s/DIM1", 0, 0, STONE, "");
	saves_put_chunk("s/dimensions/t/attic", 0, 0, STONE, "");
	old = program_run(0, "import s/DIM1/ --out a");
	assert_contains(old->out, "(minecraft:the_end)");
	nested = program_run(0, "import s/dimensions/t/attic --out b");
	assert_contains(nested->out, "(t:attic)");
}

Test(import, a_broken_link_is_not_an_empty_folder)
{
	saves_put_chunk("s", 0, 0, STONE, "");
	run_free(script_run(2, "ln -s gone s/entities; \"$MCFORK\" import s --out out"));
}

#define NUMBERED(kind, number, x) "id:'" kind "',UUID:[I;0,0,0," number "],Pos:[" x "d,64d,0d]"
#define REPEATING \
	"{DataVersion:3953,Entities:[{" NUMBERED( \
		"cow", "1", "1") "}," \
				 "{" NUMBERED("minecart", "2", "5") ",Passengers:[{" NUMBERED( \
					 "pig", "1", "5") "}]}," \
							  "{" NUMBERED("cat", "2", "9") "}]}"

Test(import, a_repeated_uuid_is_named_with_its_places)
{
	g_autoptr(run_t) run = NULL;
	g_autoptr(run_t) skipping = NULL;
	g_autoptr(fork_t) fork = NULL;

	saves_put("s/entities", 0, 0, COMPRESSION_ZLIB, REPEATING);
	run = program_run(0, "import s --out all --json");
	assert_contains(run->err,
			"000000000001 is repeated: cow at 1.0 64.0 0.0, pig at 5.0 64.0 0.0\n");
	assert_contains(run->out, "000000000002\",\"entities\":[{\"type\":\"minecraft:minecart\"");
	skipping = program_run(0, "import s --out first --skip-repeats");
	assert_contains(skipping->out, "left out for a repeated uuid: 2\n");
	fork = fork_load("first", NULL, NULL);
	cr_assert(fork->count == 2 && !fork->issue_count);
	cr_assert_str_eq(fork_type(fork, 1), "minecraft:cat");
}

Test(import, the_restores_advice_for_a_repeated_uuid_leads_to_a_proof)
{
	g_autoptr(run_t) run = NULL;

	saves_put("s/entities", 0, 0, COMPRESSION_ZLIB, REPEATING);
	run_free(program_run(0, "import s --out all"));
	run = program_run(1, "restore all --lab --apply");
	assert_contains(run->out, "index 2 has the uuid of index 0");
	assert_contains(run->out, "import the save again with --skip-repeats");
	assert_lacks(run->out, "same command with --resume");
	run_free(program_run(0, "import s --out first --skip-repeats"));
	run_free(program_run(0, "restore first --lab --apply"));
}
