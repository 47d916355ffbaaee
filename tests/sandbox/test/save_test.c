#include "lab/lab.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define CHEST AIR_AND("{Name:'minecraft:chest',Properties:{facing:'west'}}")
#define ITEMS(key) \
	"block_entities:[{id:'minecraft:chest',x:1,y:64,z:0,keepPacked:0b," key \
	":[{Slot:0b,id:'minecraft:bread',count:6}]}]"

SCRATCH_SUITE(save_fixture);

static struct run *run_with(int status, const char *save, const char *assertions)
{
	g_autofree char *text = g_strdup_printf(
		"{'packs':['p'],'world':{'save':{'path':'s',%s}},'steps':[],'assertions':[%s]}",
		save, assertions);

	scratch_write("p/pack.mcmeta",
		      "{\"pack\":{\"description\":\"\",\"min_format\":1,\"max_format\":999}}");
	scratch_write("m.dps.json", g_strdelimit(text, "'", '"'));
	return program_run(status, "test m.dps.json");
}

Test(save_fixture, brings_blocks_their_nbt_and_entities_with_riders)
{
	saves_put_chunk("s", 0, 0, CHEST, ITEMS("Items"));
	saves_put_chunk("s", 1, 0, CHEST, "block_entities:[{id:'DUMMY',x:20,y:1,z:0}]");
	saves_put("s/entities", 0, 0, COMPRESSION_GZIP,
		  "{DataVersion:2230,Entities:[{id:'minecraft:pig',Dimension:0,UUIDMost:1L,"
		  "UUIDLeast:2L,"
		  "Pos:[1d,64d,2d],Passengers:[{id:'minecraft:zombie'}]}]}");
	run_free(run_with(0, "'chunk':[0,0]",
			  "{'block':{'pos':[1,64,0],'nbt':{'path':'Items[0].count','equals':6}}},"
			  "{'block':{'pos':[17,64,0],'exists':false}},"
			  "{'entityCount':{'type':'minecraft:zombie','equals':1}}"));
	run_free(run_with(
		0,
		"'from':[16,0,0],'to':[0,0,0],'includeEntities':false,'includeBlockEntities':false",
		"{'block':{'pos':[1,64,0],'nbt':{'path':'Items','equals':[]}}},"
		"{'block':{'pos':[17,64,0],'id':'minecraft:chest'}},"
		"{'entityCount':{'type':'minecraft:pig','equals':0}}"));
}

static void assert_refused(const char *save, const char *why)
{
	g_autoptr(run_t) run = run_with(2, save, "");

	assert_contains(run->out, why);
}

Test(save_fixture, bad_input_names_its_place)
{
	assert_refused("'chunk':[0,0]", "No such file");
	saves_put_chunk("s", 0, 0, CHEST, ITEMS("Itmes"));
	saves_put("s/region", 1, 0, COMPRESSION_ZLIB, "{}");
	assert_refused("'chunk':[0,0]",
		       "chunk 0,0: the block entity at 1 64 0: unknown field 'Itmes'");
	assert_refused("'chunk':[0,0],'includeBlocks':false", "no block under it");
	assert_refused("'chunk':[1,0]", "r.0.0.mca: chunk 1,0: it has no DataVersion");
	assert_refused("'chunks':[]", "the list is empty");
	assert_refused("'chunk':[0,0],'to':[0,0,0]", "one of chunks, chunk, or from and to");
	assert_refused("'chunk':[0,0],'dimension':'the_end'", "found: minecraft:overworld");
	scratch_write("s/region/r.1.0.linear", "something");
	assert_refused("'chunk':[32,0]", "r.1.0.linear");
}

Test(save_fixture, the_lab_keeps_what_the_schemas_lack_unless_it_is_strict)
{
	g_autoptr(lab_t) lab = NULL;

	saves_put_chunk("s", 0, 0, CHEST, ITEMS("ModData"));
	assert_refused("'chunk':[0,0]", "ModData");
	lab = lab_new(&(struct lab_options){.manifest = "m.dps.json"}, NULL);
	cr_assert(lab);
	cr_assert_null(
		lab_new(&(struct lab_options){.manifest = "m.dps.json", .strict = true}, NULL));
}
