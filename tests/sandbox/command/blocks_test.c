#include "sandbox/world/blocks.h"

#include <criterion/criterion.h>

#include "tests/support/sandbox.h"

#define APPLE "{Items:[{Slot:0b,id:\"minecraft:apple\",count:1}]}"

Test(blocks, setblock_takes_states_and_nbt)
{
	g_autoptr(sandbox_t) s = test_sandbox();
	g_autoptr(GArray) placed = NULL;
	struct cell_pos pos;

	succeeds(s, "setblock -1 -2 -17 chest[ waterlogged = false, facing='east' ]" APPLE);
	placed = blocks_placed(s->world);
	cr_assert_eq(placed->len, 1);
	pos = g_array_index(placed, struct cell_pos, 0);
	cr_assert(pos.x == -1 && pos.y == -2 && pos.z == -17);
	cr_assert_str_eq(block_get(s->world, pos)->text,
			 "minecraft:chest[facing=east,type=single,waterlogged=false]");
	assert_data(s, "block -1 -2 -17 z", "-17");
	succeeds(s, "execute if block -1 -2 -17 chest[facing=east]{Items:[{count:1}]}");
	fails(s, "execute if block -1 -2 -17 chest[facing=west]");
	fails(s, "execute if block -1 -2 -17 chest{Items:[{count:2}]}");
	succeeds(s, "execute in the_nether if block -1 0 -17 air if dimension the_nether");
	refuses(s, "setblock 0 0 0 chest[a=b,a=c]", ERROR_INPUT, "once");
	refuses(s, "setblock 0 0 0 chest[a=b", ERROR_INPUT, "expected ]");
	refuses(s, "setblock 0 0 0 #logs", ERROR_INPUT, "tag");
}

Test(blocks, setting_again_keeps_the_block_entity_unless_told)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	succeeds(s, "setblock 0 0 0 chest" APPLE);
	fails(s, "setblock 0 0 0 chest");
	fails(s, "setblock 0 0 0 stone keep");
	succeeds(s, "setblock 0 0 0 chest[facing=east]");
	assert_data(s, "block 0 0 0 Items[0].count", "1");
	succeeds(s, "setblock 0 0 0 chest[facing=east] destroy");
	assert_data(s, "block 0 0 0 Items", "[]");
}

Test(blocks, refused_nbt_changes_nothing)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	succeeds(s, "setblock 0 0 0 stone");
	refuses(s, "setblock 0 0 0 chest{Itms:[]} destroy", ERROR_INPUT, "Items");
	refuses(s, "fill -1 -1 -1 1 1 1 chest{Itms:[]} hollow", ERROR_INPUT, "Items");
	refuses(s, "setblock 0 0 0 dirt{a:1}", ERROR_COMMAND, "block entity");
	succeeds(s, "execute if block 0 0 0 stone if block 1 1 1 air");
}

Test(blocks, fill_counts_what_each_mode_changes)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	cr_assert_eq(succeeds(s, "fill 1 1 1 -1 -1 -1 glass outline"), 26);
	cr_assert_eq(succeeds(s, "fill 1 1 1 -1 -1 -1 dirt keep"), 1);
	cr_assert_eq(succeeds(s, "fill 1 1 1 -1 -1 -1 stone replace dirt"), 1);
	fails(s, "fill 1 1 1 -1 -1 -1 sand replace stone outline");
	cr_assert_eq(succeeds(s, "fill 1 1 1 -1 -1 -1 glass hollow"), 1);
	cr_assert_eq(succeeds(s, "fill 1 1 1 -1 -1 -1 air destroy"), 26);
	fails(s, "fill 1 1 1 -1 -1 -1 air");
}

Test(blocks, bounds_and_limits_hold)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	cr_assert_eq(succeeds(s, "fill 0 0 0 31 31 31 stone"), BLOCKS_EDIT_LIMIT);
	refuses(s, "fill 0 0 0 31 31 32 dirt", ERROR_LIMIT, "32768");
	refuses(s,
		"clone -2147483648 -2147483648 -2147483648 2147483647 2147483647 2147483647 0 0 0",
		ERROR_LIMIT, "32768");
	cr_assert_eq(succeeds(s, "fill 0 -64 -1 0 319 -1 stone"), 384);
	fails(s, "setblock 0 320 0 stone");
	fails(s, "setblock 30000000 0 0 stone");
	fails(s, "execute in the_end run setblock 0 -1 0 stone");
	fails(s, "execute unless block 0 -65 0 stone");
	succeeds(s, "execute in my:deep run setblock 0 -2032 0 stone");
}

Test(blocks, clone_masks_moves_and_crosses_dimensions)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	succeeds(s, "setblock 0 0 0 chest" APPLE);
	succeeds(s, "setblock 1 0 0 stone");
	succeeds(s, "fill 0 5 0 2 5 0 dirt");
	cr_assert_eq(succeeds(s, "clone 0 0 0 2 0 0 0 5 0 masked"), 2);
	cr_assert_eq(succeeds(s, "execute if blocks 0 0 0 2 0 0 0 5 0 masked"), 2);
	fails(s, "execute if blocks 0 0 0 2 0 0 0 5 0 all");
	cr_assert_eq(succeeds(s, "execute if blocks 9 9 9 9 9 9 0 5 0 masked"), 0);
	cr_assert_eq(succeeds(s, "clone 0 0 0 2 0 0 0 5 0"), 3);
	cr_assert_eq(succeeds(s, "execute if blocks 0 0 0 2 0 0 0 5 0 all"), 3);
	succeeds(s, "data remove block 0 5 0 Items");
	fails(s, "execute if blocks 0 0 0 2 0 0 0 5 0 all");

	fails(s, "clone 0 0 0 1 0 0 1 0 0");
	cr_assert_eq(succeeds(s, "clone 0 0 0 1 0 0 1 0 0 replace move"), 2);
	succeeds(s,
		 "execute if block 0 0 0 air if block 1 0 0 chest" APPLE " if block 2 0 0 stone");
	cr_assert_eq(
		succeeds(s,
			 "clone from overworld 0 0 0 2 0 0 to the_end 0 0 0 strict filtered stone"),
		1);
	succeeds(s, "execute in the_end if block 2 0 0 stone if block 1 0 0 air");
}

Test(blocks, biomes_fill_whole_cubes)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	cr_assert_eq(succeeds(s, "fillbiome -1 0 0 0 0 0 plains"), 2);
	succeeds(s, "execute if biome -4 3 3 plains if biome -5 3 3 the_void");
	cr_assert_eq(succeeds(s, "fillbiome 0 0 0 9 0 0 desert replace plains"), 1);
}

SCRATCH_SUITE(block_tags);

Test(block_tags, filter_with_their_properties)
{
	g_autoptr(sandbox_t) s = NULL;

	scratch_write("pack/pack.mcmeta", "{\"pack\": {\"pack_format\": 107}}");
	scratch_write("pack/data/t/tags/block/wood.json", "{\"values\": [\"oak_log\"]}");
	s = test_sandbox();
	succeeds(s, "fill 0 0 0 3 0 0 oak_log[axis=x]");
	succeeds(s, "setblock 0 0 0 oak_log[axis=y]");
	cr_assert_eq(succeeds(s, "fill 0 0 0 9 0 0 stone replace #t:wood[axis=x]"), 3);
	succeeds(s, "execute if block 0 0 0 #t:wood unless block 1 0 0 #t:wood");
	refuses(s, "execute if block 0 0 0 #t:none", ERROR_NOT_FOUND, "t:none");
}
