#include <criterion/criterion.h>

#include "sandbox/world/slots.h"
#include "sandbox/world/spawn.h"
#include "tests/support/sandbox.h"

TestSuite(item, .timeout = 120);

static struct sandbox *sandbox_of(const char *version)
{
	struct schema_policy policy = {.version = version_find(version, NULL)};
	struct sandbox *sandbox = sandbox_new(world_new(&policy, 0), packs_new(policy.version));

	player_join(sandbox->world, "Steve", NULL);
	return sandbox;
}

Test(item, give_stacks_like_items_up_to_their_limit)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "give Steve stone 60");
	succeeds(box, "give Steve stone[custom_data={a:1}]");
	succeeds(box, "give Steve stone 10");
	succeeds(box, "give Steve ender_pearl 17");
	succeeds(box, "give Steve iron_axe 2");
	succeeds(box, "give Steve stick[max_stack_size=2, !lore] 3");
	assert_data(box, "entity Steve Inventory[0]", "{Slot:0b,id:'minecraft:stone',count:64}");
	assert_data(box, "entity Steve Inventory[1].components", "{'minecraft:custom_data':{a:1}}");
	assert_data(box, "entity Steve Inventory[2].count", "6");
	assert_data(box, "entity Steve Inventory[3].count", "16");
	cr_assert_eq(succeeds(box, "data get entity Steve Inventory"), 9);
	fails(box, "give Steve iron_axe 101");
	fails(box, "give Nobody stone");
}

Test(item, what_does_not_fit_is_dropped)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "give Steve stone 2310");
	assert_data(box, "entity @n[type=item] Item", "{id:'minecraft:stone',count:6}");
}

Test(item, bad_arguments_are_refused)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	refuses(box, "give Steve stone{a:1}", ERROR_INPUT, "since 1.20.5");
	refuses(box, "give Steve stone[damage=1,damage=2]", ERROR_INPUT, "twice");
	refuses(box, "give Steve stone[damage=1", ERROR_INPUT, "']'");
	refuses(box, "clear Steve *[custom_data~3]", ERROR_INPUT, "compound");
	refuses(box, "item replace entity Steve hotbar.9 with stone", ERROR_INPUT, "unknown slot");
	refuses(box, "item replace entity Steve hotbar.* with stone", ERROR_INPUT, "one slot");
}

Test(item, clear_counts_and_removes)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "give Steve stone 70");
	succeeds(box, "item replace entity Steve weapon.offhand with stone 5");
	succeeds(box, "item replace entity Steve armor.feet with iron_boots");
	cr_assert_eq(succeeds(box, "clear Steve stone 0"), 75);
	cr_assert_eq(succeeds(box, "clear Steve stone 66"), 66);
	fails(box, "clear Steve dirt");
	cr_assert_eq(succeeds(box, "execute as Steve run clear"), 10);
	fails(box, "clear Steve");
}

Test(item, predicates_combine)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "give Steve stone[custom_data={a:1b,b:2}] 3");
	succeeds(box, "give Steve bow[damage=5,enchantments={power:3}]");
	succeeds(box, "give Steve dirt 20");
	cr_assert_eq(succeeds(box, "clear Steve *[custom_data~{a:true}] 0"), 3);
	fails(box, "clear Steve *[custom_data={a:1b}] 0");
	cr_assert_eq(succeeds(box, "clear Steve *[!custom_data] 0"), 21);
	cr_assert_eq(succeeds(box, "clear Steve *[damage=5 | count~{min:4}] 0"), 21);
	cr_assert_eq(succeeds(box, "clear Steve *[damage|custom_data, !count=1] 0"), 3);
	succeeds(box, "clear Steve bow[enchantments~[{enchantments:power,levels:{min:2}}]] 0");
	fails(box, "clear Steve bow[enchantments~[{enchantments:power,levels:4}]] 0");
	cr_assert_eq(succeeds(box, "execute if items entity Steve hotbar.* *"), 24);
	succeeds(box, "execute unless items entity Steve armor.* * run give Steve egg");
	box->unsupported = UNSUPPORTED_ERROR;
	refuses(box, "clear Steve *[trim~{}]", ERROR_UNSUPPORTED, "trim");
	refuses(box, "clear Steve *[food]", ERROR_UNSUPPORTED, "food");
}

Test(item, replace_moves_between_inventories)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "setblock 0 0 0 hopper");
	succeeds(box, "summon zombie");
	succeeds(box, "summon item_frame");
	succeeds(box, "item replace block 0 0 0 container.4 with apple 3");
	succeeds(box, "item replace entity @n[type=zombie] weapon from block 0 0 0 container.4");
	succeeds(box, "item replace block 0 0 0 container.1 from entity @n[type=zombie] weapon");
	succeeds(box, "item replace entity @n[type=item_frame] contents with map");
	assert_data(box, "entity @n[type=zombie] equipment",
		    "{mainhand:{id:'minecraft:apple',count:3}}");
	assert_data(box, "entity @n[type=item_frame] Item.id", "'minecraft:map'");
	assert_data(box, "block 0 0 0 Items[0].Slot", "1b");
	cr_assert_eq(succeeds(box, "execute if items block 0 0 0 container.* apple"), 6);
	succeeds(box, "item replace block 0 0 0 container.1 with air");
	cr_assert_eq(succeeds(box, "data get block 0 0 0 Items"), 1);
	fails(box, "item replace block 0 0 0 container.5 with apple");
	fails(box, "item replace block 0 1 0 container.0 with apple");
	fails(box, "item replace entity Steve armor.chest with apple");
	fails(box, "item replace entity Steve hotbar.0 with egg 17");
	fails(box, "item replace entity @n[type=item_frame] armor.head with apple");
}

Test(item, an_old_version_has_its_own_spelling)
{
	g_autoptr(sandbox_t) box = sandbox_of("1.20.4");

	succeeds(box, "item replace entity Steve armor.head with stone{a:1,b:2} 2");
	assert_data(box, "entity Steve Inventory",
		    "[{Slot:103b,id:'minecraft:stone',Count:2b,tag:{a:1,b:2}}]");
	succeeds(box, "summon zombie");
	succeeds(box, "item replace entity @e[type=zombie] weapon.offhand with stick");
	assert_data(box, "entity @e[type=zombie,limit=1] HandItems",
		    "[{},{id:'minecraft:stick',Count:1b}]");
	cr_assert_eq(succeeds(box, "clear Steve stone{a:1}"), 2);
	succeeds(box, "attribute Steve generic.max_health modifier add "
		      "00000000-0000-0000-0000-000000000001 \"a b\" 0.5 multiply");
	cr_assert_eq(succeeds(box, "attribute Steve generic.max_health get"), 30);
	assert_data(box, "entity Steve Attributes[0].Name", "'minecraft:generic.max_health'");
}

Test(item, enchant_follows_the_rules)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	fails(box, "enchant Steve sharpness");
	succeeds(box, "give Steve iron_sword");
	fails(box, "enchant Steve sharpness 6");
	fails(box, "enchant Steve power");
	succeeds(box, "enchant Steve sharpness 5");
	fails(box, "enchant Steve smite");
	assert_data(box, "entity Steve SelectedItem.components",
		    "{'minecraft:enchantments':{'minecraft:sharpness':5}}");
}

Test(item, reading_a_container_with_a_loot_table_is_not_modelled)
{
	static const char *const reads[] = {
		"execute unless items block 0 0 0 container.* *",
		"execute unless items entity @n[type=chest_minecart] container.* *",
		"item replace entity Steve weapon from block 0 0 0 container.0",
		"item replace entity Steve weapon from entity @n[type=chest_minecart] container.0",
		"item modify block 0 0 0 container.0 {function:'set_count',count:2}",
		"loot insert 0 0 0 loot {pools:[]}",
		("execute as @n[type=chest_minecart] if predicate {condition:'entity_properties',"
		 "entity:'this',predicate:{slots:{'container.*':{items:'apple'}}}}"),
	};
	g_autoptr(sandbox_t) box = test_sandbox();

	box->unsupported = UNSUPPORTED_ERROR;
	succeeds(box, "setblock 0 0 0 chest{LootTable:'t:chest'}");
	succeeds(box, "setblock 0 1 0 chest");
	succeeds(box, "summon chest_minecart 0 0 0 {LootTable:'t:chest'}");
	succeeds(box, "execute unless items block 0 1 0 container.* *");
	for (size_t i = 0; i < G_N_ELEMENTS(reads); i++)
		refuses(box, reads[i], ERROR_UNSUPPORTED, "LootTable");
}
