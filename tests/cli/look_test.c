/* Looking around in one save with find, show and inspect. */
#include "nbt/snbt.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define CHEST AIR_AND("{Name:'minecraft:chest',Properties:{facing:'east'}}")
#define BOXED_ELYTRA \
	"Items:[{Slot:0b,id:'minecraft:shulker_box',components:{'minecraft:container':" \
	"[{slot:0,item:{id:'minecraft:elytra',count:1}}]}}]"
#define CHEST_AT(x, z, more) "block_entities:[{id:'minecraft:chest',x:" x ",y:64,z:" z "," more "}]"

SCRATCH_SUITE(look);

static void assert_prints(int status, const char *arguments, const char *text)
{
	g_autoptr(run_t) run = program_run(status, "%s", arguments);

	assert_contains(run->out, text);
}

static void assert_warns(int status, const char *arguments, const char *text)
{
	g_autoptr(run_t) run = program_run(status, "%s", arguments);

	assert_contains(run->err, text);
}

static void write_chests(void)
{
	saves_put_chunk("w", -1, -1, CHEST, CHEST_AT("-15", "-16", BOXED_ELYTRA));
	saves_put_chunk("w", 0, 0, CHEST, CHEST_AT("1", "0", "Items:[]"));
	saves_put_chunk("w/DIM1", 0, 0, CHEST, CHEST_AT("1", "0", BOXED_ELYTRA));
}

static void write_damaged_chunk(void)
{
	g_autoptr(GByteArray) junk = g_byte_array_new();

	g_byte_array_append(junk, (const guint8 *)"junk", 4);
	saves_put_stored("w/region", 2, 0, COMPRESSION_ZLIB, junk);
}

Test(look, find_sees_through_boxes_in_every_dimension)
{
	write_chests();
	assert_prints(0, "find w elytra", "[0].item.id: \"minecraft:elytra\"");
	assert_prints(0, "find w elytra", "1 64 0 in the_end");
	assert_prints(0, "find w elytra --json", "\"pos\":[-15,64,-16]");
	assert_warns(0, "find w elytra", "2 of 3 block entities");
	assert_warns(0, "find w elytra --dimension the_end", "1 of 1 block entity");
	assert_prints(1, "find w trident --json", "[]");
	assert_prints(1, "find w @e --json", "[]");
}

Test(look, find_searches_the_world_of_a_fork)
{
	forks_write_herd("f", 2);
	saves_put_chunk("f/world", 0, 0, CHEST, CHEST_AT("1", "0", BOXED_ELYTRA));
	assert_prints(0, "find f elytra", "1 64 0");
	assert_warns(1, "find f elytra --out found", "found was not written");
}

Test(look, an_unreadable_chunk_rules_out_nothing_found)
{
	write_chests();
	write_damaged_chunk();
	assert_warns(2, "find w trident", "chunk 2,0");
	assert_warns(2, "show w trident", "may miss");
	assert_warns(0, "find w elytra", "not searched");
}

Test(look, show_prints_a_block)
{
	write_chests();
	write_damaged_chunk();
	assert_prints(0, "show w -15,64,-16", "minecraft:chest[facing=east]\nposition: -15 64 -16");
	assert_prints(0, "show w '-15 64 -16'", "minecraft:elytra");
	assert_prints(0, "show w -15,64,-16 --json", "\"properties\":{\"facing\":\"east\"}");
	assert_prints(0, "show --dimension the_end w 1,64,0", "minecraft:elytra");
	assert_prints(0, "show w -14.5,64.9,-15.01", "position: -15 64 -16");
	assert_prints(0, "show w 2,64,0", "minecraft:air\n");
	assert_prints(0, "show w -- -2,-60,-1", "minecraft:air\n");
	assert_warns(1, "show w 900,64,0", "no chunk 56,0");
	assert_warns(2, "show w 33,64,0", "chunk 2,0");
	assert_warns(2, "show w 1,64,0 --dimension the_nether", "no chunks in");
}

#define ALICE "00000000-0000-0000-0000-000000000007"

static void write_alice_in_the_nether(void)
{
	g_autoptr(nbt_t) body = snbt_parse("{Pos:[1.5d,70d,2.5d],Dimension:'minecraft:the_nether',"
					   "EnderItems:[{Slot:0b,id:'minecraft:trident',count:1}]}",
					   SNBT_RECORDED, NULL);
	g_autoptr(GByteArray) plain = nbt_encode(body);
	g_autoptr(GByteArray) stored = saves_compress(COMPRESSION_GZIP, plain);

	scratch_write("w/playerdata/" ALICE ".dat", "");
	cr_assert(g_file_set_contents("w/playerdata/" ALICE ".dat", (char *)stored->data,
				      stored->len, NULL));
	scratch_write("usercache.json", "[{\"name\":\"Alice\",\"uuid\":\"" ALICE "\"}]");
}

Test(look, players_are_found_in_any_dimension_and_by_name)
{
	write_chests();
	write_alice_in_the_nether();
	assert_prints(0, "find w trident", "in the_nether  Alice  (EnderItems[0].id");
	assert_prints(0, "find w alice", ALICE);
	assert_prints(0, "find w @a", ALICE);
	assert_prints(0, "find w '@a[name=Alice]'", ALICE);
	assert_prints(1, "find w '@a[name=Bob]' --json", "[]");
	assert_prints(0, "show w Alice", "minecraft:trident");
	assert_prints(0, "show w '#0'", ALICE);
	assert_prints(1, "find w alice --dimension overworld --json", "[]");
}

Test(look, a_fork_holds_no_players)
{
	write_chests();
	saves_put_chunk("w/DIM-1", 0, 0, CHEST, "");
	write_alice_in_the_nether();
	assert_warns(1, "find w trident --dimension the_nether --out f", "not written");
	forks_write_herd("f", 1);
	assert_warns(2, "find f @a", "does not record players");
}

static void write_nbt(const char *path, unsigned compression, size_t cut)
{
	g_autoptr(nbt_t) root = nbt_new(NBT_COMPOUND);
	g_autoptr(GByteArray) plain = NULL;
	g_autoptr(GByteArray) stored = NULL;

	nbt_set_text(root, "LevelName", "Home");
	plain = nbt_encode(root);
	stored = saves_compress(compression, plain);
	cr_assert(g_file_set_contents(path, (char *)stored->data, stored->len - cut, NULL));
}

Test(look, show_prints_an_nbt_file_however_it_is_compressed)
{
	write_chests();
	for (unsigned kind = COMPRESSION_GZIP; kind <= COMPRESSION_NONE; kind++) {
		write_nbt("w/level.dat", kind, 0);
		assert_prints(0, "show w/level.dat", "LevelName: \"Home\"\n");
		write_nbt("house", kind, 0);
		assert_prints(0, "show house --json", "\"nbt\":{\"LevelName\":\"Home\"}");
		write_nbt("cut.nbt", kind, 3);
		assert_warns(2, "show cut.nbt", kind == COMPRESSION_NONE ? "cut short" : "corrupt");
	}
}

Test(look, show_says_why_a_file_is_not_nbt)
{
	scratch_write("empty.dat", "");
	assert_warns(2, "show empty.dat", "empty.dat: it is empty");
	scratch_write("text.nbt", "{a:1}");
	assert_warns(2, "show text.nbt", "text.nbt: not an NBT file");
	cr_assert(g_file_set_contents("phone.dat", "\n\0\0\0\4\0\0\0\n\0\0\0", 12, NULL));
	assert_warns(2, "show phone.dat", "Bedrock");
}

Test(look, inspect_names_only_real_crowds)
{
	g_autofree struct test_entity *herd = herd_new(200);
	g_autoptr(run_t) calm = NULL;

	forks_write("calm", herd, 200);
	calm = program_run(0, "inspect calm");
	assert_lacks(calm->out, "crowded");
	for (int i = 0; i < 150; i++)
		herd[i].pos[0] = i < 30 ? -0.5 : -1.5 - i % 12;
	herd[0].type = "minecraft:cow";
	forks_write("pile", herd, 200);
	assert_prints(0, "inspect pile", "crowded blocks: 30 entities (29 pig) at -1 64 -21\n");
	assert_prints(0, "inspect pile", "150 entities (149 pig) in chunk -1,-2");
	assert_prints(0, "inspect pile --json",
		      "\"crowds\":[{\"dimension\":\"minecraft:overworld\",\"chunk\":[-1,-2],"
		      "\"entities\":150,");
}
