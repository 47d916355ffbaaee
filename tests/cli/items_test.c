#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define CHEST(x, items) "{id:'minecraft:chest',x:" #x ",y:64,z:0,Items:[" items "]}"
#define ITEM(id, count) "{id:'minecraft:" id "',count:" #count "}"
#define WITH(id, components) "{id:'minecraft:" id "',count:1,components:{" components "}}"
#define BOX(item) WITH("shulker_box", "'minecraft:container':[{slot:0,item:" item "}]")

SCRATCH_SUITE(items);

static void put_chests(const char *save, int chunk_x, const char *chests)
{
	g_autofree char *more = g_strdup_printf("block_entities:[%s]", chests);

	saves_put_chunk(save, chunk_x, 0, AIR_AND("{Name:'minecraft:chest'}"), more);
}

static void expect_report(const char *flags, const char *said, const char *unsaid)
{
	g_autoptr(run_t) run = program_run(1, "diff a b %s", flags);

	assert_contains(run->out, said);
	cr_expect(!unsaid || !strstr(run->out, unsaid), "%s", run->out);
}

Test(items, totals_include_what_did_not_change)
{
	put_chests("a", 0, CHEST(1, ITEM("diamond", 9) "," ITEM("dirt", 5)));
	put_chests("b", 0, CHEST(1, ITEM("diamond", 2) "," ITEM("dirt", 5)));
	put_chests("a", 40, CHEST(641, BOX(ITEM("diamond", 60))));
	put_chests("b", 40, CHEST(641, BOX(ITEM("diamond", 60))));
	expect_report("--json", "\"items\":{\"minecraft:diamond\":{\"a\":69,\"b\":62}}", NULL);
	expect_report("", "diamond ×7 left chest at 1 64 0, turned up nowhere", "dirt ×5 left");
}

Test(items, components_tell_items_apart)
{
	put_chests("a", 0, CHEST(1, WITH("bow", "n:1")) "," CHEST(2, WITH("bow", "n:2")));
	put_chests("b", 0, CHEST(3, WITH("bow", "n:2")) "," CHEST(4, WITH("bow", "n:3")));
	expect_report("", "bow ×1 left chest at 2 64 0, turned up in chest at 3 64 0\n", NULL);
	expect_report("", "at 1 64 0, turned up in chest at 4 64 0 (other components)", NULL);
	expect_report("--json", "\"items\":{},", NULL);
}

Test(items, wear_and_a_box_that_stays_are_no_moves)
{
	put_chests("a", 0, CHEST(1, WITH("bow", "n:1") "," BOX(ITEM("elytra", 1))));
	put_chests("b", 0, CHEST(1, WITH("bow", "n:2") "," ITEM("shulker_box", 1)));
	expect_report("", "differs\n  elytra ×1 left chest at 1 64 0, turned up nowhere\n  item ",
		      NULL);
}

Test(items, generated_chunks_are_apart_but_searched)
{
	put_chests("a", 0, CHEST(1, ITEM("elytra", 1)));
	put_chests("b", 0, CHEST(1, ""));
	put_chests("b", 1, CHEST(17, ITEM("elytra", 1) "," ITEM("bread", 7)));
	expect_report("", "no total differs, besides 1 that only generated chunks", "bread");
	expect_report("", "elytra ×1 left chest at 1 64 0, turned up in chest at 17 64 0", NULL);
	expect_report("--json", "\"itemsGenerated\":{\"minecraft:bread\":7}", NULL);
}

Test(items, ignored_stacks_are_left_out)
{
	put_chests("a", 0, CHEST(1, ITEM("diamond", 9) "," ITEM("dirt", 5)));
	put_chests("b", 0, CHEST(1, ""));
	expect_report("--ignore 'Items[{id:\"minecraft:dirt\"}]'", "diamond ×9 left", "dirt ×5");
	expect_report("--ignore 'Items[].count'", "result:", "items:");
}

Test(items, between_the_entities_of_two_forks)
{
	const struct test_entity a[] = {
		{1, "minecraft:item_frame", {1, 2, 3}, .tags = "Item:" ITEM("elytra", 1)},
		{2, "minecraft:skeleton", .tags = "HandItems:[" ITEM("bow", 1) "]"},
		{3, "minecraft:item", .tags = "Item:" ITEM("egg", 1), .vehicle = 2},
	};
	const struct test_entity b[] = {
		{1, "minecraft:item_frame", {1, 2, 3}, .tags = NULL},
		{4, "minecraft:item", {4.5, 5, -6.5}, .tags = "Item:" ITEM("elytra", 1)},
		{5, "minecraft:skeleton", .tags = "HandItems:[" ITEM("bow", 1) "]"},
	};

	forks_write("a", a, G_N_ELEMENTS(a));
	forks_write("b", b, G_N_ELEMENTS(b));
	expect_report("",
		      "elytra ×1 left item_frame 00000001 at 1 2 3, "
		      "turned up as dropped item 00000004 at 4 5 -7",
		      "bow ×1 left");
	expect_report("--json", "\"items\":{\"minecraft:egg\":{\"a\":1,\"b\":0}}", NULL);
	expect_report("--json --select @e[type=item_frame]",
		      "\"items\":{\"minecraft:elytra\":{\"a\":1,\"b\":0}}", NULL);
	expect_report("", "1 stack came or went with mobs", "egg ×1 left");
	expect_report("--top 0", "egg ×1 left dropped item 00000003", NULL);
	expect_report("--no-nbt", "result:", "items:");
}

Test(items, a_change_of_the_id_alone_is_seen)
{
	forks_write("a", &(struct test_entity){1, "minecraft:item", .tags = "Item:" ITEM("egg", 2)},
		    1);
	forks_write("b", &(struct test_entity){1, "minecraft:item", .tags = "Item:" ITEM("map", 2)},
		    1);
	expect_report("", "items: 2 totals differ", NULL);
}
