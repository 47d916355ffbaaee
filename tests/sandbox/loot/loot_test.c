#include "sandbox/loot/loot.h"

#include "sandbox/world/slots.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(loot);

#define ITEM(name) "{type:item,name:" name "}"
#define COMPONENT(name) "components.\"minecraft:" name "\""
#define NEVER "conditions:[{condition:any_of,terms:[]}]"
#define POOL(entries) "{pools:[{rolls:1,entries:[" entries "]}]}"
#define COUNTED(name, count) \
	"{type:item,name:" name ",functions:[{function:set_count,count:" count "}]}"

/* Writes a JSON file, with ' for ". */
static void define(const char *name, const char *json)
{
	g_autofree char *path = g_strdup_printf("pack/data/%s.json", name);
	g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');

	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"min_format\":107,\"max_format\":107}}");
	scratch_write(path, text);
}

/* Inserts loot in a new chest, and compares its stacks, written as in "stone*2 dirt*1". */
static void gives(struct sandbox *box, const char *source, const char *expected)
{
	g_autofree char *command = g_strconcat("loot insert 0 0 0 ", source, NULL);
	g_autoptr(GString) found = g_string_new(NULL);

	succeeds(box, "setblock 0 0 0 stone");
	succeeds(box, "setblock 0 0 0 chest");
	succeeds(box, command);

	const struct nbt *items = nbt_get(
		block_data(box->world, (struct cell_pos){.dimension = id_overworld()}), "Items");

	for (uint32_t i = 0; items && i < items->count; i++)
		g_string_append_printf(found, "%s%s*%d", i ? " " : "",
				       strchr(stack_id(items->items[i]), ':') + 1,
				       stack_count(items->items[i]));
	cr_assert_str_eq(found->str, expected, "%s gave %s", source, found->str);
}

Test(loot, entries_choose_as_in_the_game)
{
	define("t/tags/item/two", "{'values':['stone','dirt']}");
	define("t/loot_table/bone",
	       "{'pools':[{'rolls':2,'entries':[{'type':'item','name':'bone'}]}]}");

	g_autoptr(sandbox_t) box = test_sandbox();
	static const char *const cases[][2] = {
		{"t:bone", "bone*2"},
		{"{}", ""},
		{POOL("{type:empty}"), ""},
		{POOL("{type:item,name:egg,weight:0}," ITEM("dirt")), "dirt*1"},
		{POOL("{type:tag,name:'t:two',expand:false}"), "stone*1 dirt*1"},
		{POOL("{type:alternatives,children:[{type:empty," NEVER
		      "}," ITEM("egg") "," ITEM("dirt") "]}"),
		 "egg*1"},
		{POOL("{type:sequence,children:[" ITEM("egg") ",{type:empty," NEVER
							      "}," ITEM("dirt") "]}"),
		 "egg*1"},
		{POOL("{type:group,children:[{type:empty," NEVER "}," ITEM("dirt") "]}"), "dirt*1"},
		{POOL("{type:loot_table,value:" POOL(ITEM("egg")) "}"), "egg*1"},
		{POOL(COUNTED("egg", "40")), "egg*16 egg*16 egg*8"},
		{POOL(COUNTED("egg", "0")), ""},
		{"{pools:[{rolls:1," NEVER ",entries:[" ITEM("egg") "]}]}", ""},
		{"{functions:[{function:set_count,count:1,add:true}],pools:[{rolls:1,functions:[{"
		 "function:set_count,count:5}],entries:[{type:loot_table,value:'t:bone'}]}]}",
		 "bone*12"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *source = g_strconcat("loot ", cases[i][0], NULL);

		gives(box, source, cases[i][1]);
	}
	cr_assert_eq(g_hash_table_size(box->unmodelled), 0);
}

Test(loot, weights_set_the_odds)
{
	define("t/tags/item/two", "{'values':['stone','dirt']}");

	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "loot give Steve loot {pools:[{rolls:1000,entries:[{type:item,name:bone,"
		      "weight:8},{type:tag,name:'t:two',expand:true}]}]}");

	int32_t bones = succeeds(box, "clear Steve bone"), dirt = succeeds(box, "clear Steve dirt");

	cr_assert(bones > 740 && bones < 860 && dirt > 60 && dirt < 140, "%d %d", bones, dirt);
	cr_assert_eq(succeeds(box, "clear Steve stone"), 1000 - bones - dirt);
}

Test(loot, each_target_takes_the_stacks)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	cr_assert_eq(succeeds(box, "loot spawn 1 2 3 loot " POOL(COUNTED("egg", "17"))), 2);
	cr_assert_eq(succeeds(box, "execute if entity @e[type=item,x=1,y=2,z=3,dx=0]"), 2);
	succeeds(box, "item replace entity Steve hotbar.3 with dirt");
	cr_assert_eq(succeeds(box, "loot replace entity Steve hotbar.1 3 loot " POOL(
					   COUNTED("egg", "17"))),
		     3);
	assert_data(box, "entity Steve Inventory",
		    "[{Slot:1b,count:16,id:\"minecraft:egg\"},"
		    "{Slot:2b,count:1,id:\"minecraft:egg\"}]");
	fails(box, "loot insert 0 0 0 loot {}");
	succeeds(box, "setblock 0 0 0 hopper");
	fails(box, "loot replace block 0 0 0 container.5 loot {}");
	cr_assert_eq(succeeds(box, "loot replace block 0 0 0 container.4 loot " POOL(
					   COUNTED("egg", "17"))),
		     1);
	assert_data(box, "block 0 0 0 Items", "[{Slot:4b,count:16,id:\"minecraft:egg\"}]");
}

Test(loot, mining_sees_the_block_and_the_tool)
{
	define("minecraft/loot_table/blocks/shulker_box",
	       "{'pools':[{'rolls':1,'entries':[{'type':'alternatives','children':[{'type':"
	       "'dynamic','name':'contents','conditions':[{'condition':'match_tool','predicate':"
	       "{'items':'stick'}}]},{'type':'item','name':'egg','functions':[{'function':"
	       "'copy_state','block':'shulker_box','properties':['facing']},{'function':"
	       "'copy_name','source':'block_entity'},{'function':'copy_components','source':"
	       "'block_entity','include':['container']}]}]}]}]}");

	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "setblock 1 0 0 shulker_box{CustomName:a,Items:[{Slot:2b,id:bone,count:3}]}");
	gives(box, "mine 1 0 0 stick", "bone*3");
	gives(box, "mine 1 0 0", "egg*1");
	assert_data(box, "block 0 0 0 Items[0].components",
		    "{\"minecraft:block_state\":{facing:\"up\"},\"minecraft:container\":[{item:{"
		    "count:3,id:\"minecraft:bone\"},slot:2}],\"minecraft:custom_name\":\"a\"}");
	fails(box, "loot insert 0 0 0 mine 5 0 0");
	fails(box, "loot insert 0 0 0 mine 1 0 0 mainhand");
	succeeds(box, "give Steve stick");
	cr_assert_eq(succeeds(box,
			      "execute as Steve run loot give @s fish blocks/shulker_box 1 0 0 "
			      "offhand"),
		     1);
}

Test(loot, killing_uses_the_entitys_table_and_names_a_missing_one)
{
	define("t/loot_table/bone",
	       "{'pools':[{'rolls':1,'entries':[{'type':'item','name':'bone'}]}]}");

	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon pig 0 0 0 {DeathLootTable:'t:bone'}");
	succeeds(box, "summon cow 0 0 0");
	succeeds(box, "summon marker 0 0 0");
	gives(box, "kill @n[type=pig]", "bone*1");
	fails(box, "loot give Steve kill @n[type=marker]");
	box->unsupported = UNSUPPORTED_ERROR;
	refuses(box, "loot give Steve kill @n[type=cow]", ERROR_UNSUPPORTED,
		"minecraft:entities/cow, which is missing");
	refuses(box, "loot give Steve loot t:gone", ERROR_NOT_FOUND, "loot table t:gone");
}

Test(loot, a_missing_table_in_a_reward_or_an_entry_gives_nothing)
{
	define("t/advancement/a", "{'criteria':{'a':{'trigger':'impossible'}},"
				  "'rewards':{'loot':['t:gone'],'recipes':['bread']}}");

	g_autoptr(sandbox_t) box = test_sandbox();
	g_autoptr(GPtrArray) dangling = packs_missing_references(box->packs);

	cr_assert_eq(dangling->len, 1);
	assert_contains((char *)dangling->pdata[0], "unknown loot table t:gone");
	succeeds(box, "advancement grant Steve only t:a");
	fails(box, "recipe give Steve bread");
	gives(box, "loot " POOL("{type:loot_table,value:'t:lost'}"), "");
	cr_assert(g_hash_table_contains(box->missing, "unknown loot table t:gone"));
	cr_assert(g_hash_table_contains(box->missing, "unknown loot table t:lost"));
	cr_assert_eq(box->warnings->len, 2);
}

Test(loot, text_is_json_before_1_21_5)
{
	struct schema_policy policy = {.version = version_find("1.21.1", NULL)};
	g_autoptr(sandbox_t) box = sandbox_new(world_new(&policy, 0), packs_new(policy.version));

	succeeds(box, "setblock 0 0 0 chest{Items:[{Slot:0b,id:\"bow\",count:1}]}");
	succeeds(box, "item modify block 0 0 0 container.0 [{function:set_name,name:{text:a}},"
		      "{function:set_enchantments,enchantments:{power:2}}]");
	assert_data(box, "block 0 0 0 Items[0].components",
		    "{\"minecraft:custom_name\":'\"a\"',"
		    "\"minecraft:enchantments\":{levels:{\"minecraft:power\":2}}}");
}

Test(loot, runaways_and_bad_tables_are_refused)
{
	define("t/loot_table/loop",
	       "{'pools':[{'rolls':1,'entries':[{'type':'loot_table','value':'t:loop'}]}]}");
	define("t/item_modifier/loop", "[{'function':'reference','name':'t:loop'}]");
	define("t/loot_table/bad", "{'pools':[{'entries':[]}]}");

	g_autoptr(sandbox_t) box = test_sandbox();

	refuses(box, "loot give Steve loot t:loop", ERROR_LIMIT,
		"loop.json: past the limit of 256");
	refuses(box, "item modify entity Steve weapon t:loop", ERROR_LIMIT, "256 levels");
	refuses(box, "loot give Steve loot {pools:[{rolls:2000000000,entries:[]}]}", ERROR_LIMIT,
		"1000000 rolls");
	refuses(box, "loot give Steve loot " POOL(COUNTED("egg", "2000000000")), ERROR_LIMIT,
		"65536 stacks");
	refuses(box, "loot give Steve loot t:bad", ERROR_INPUT, "bad.json: \"rolls\" is missing");
	refuses(box, "loot give Steve loot " POOL(ITEM("diamnod")), ERROR_INPUT, "diamond");
	refuses(box,
		"item modify entity Steve weapon {function:set_components,components:{lroe:[]}}",
		ERROR_INPUT, "lore");
	box->unsupported = UNSUPPORTED_ERROR;
	refuses(box, "item modify entity Steve weapon {function:furnace_smelt}", ERROR_UNSUPPORTED,
		"minecraft:furnace_smelt");
}

Test(loot, copies_of_a_large_storage_stop_at_a_limit)
{
	g_autoptr(sandbox_t) box = test_sandbox();
	g_autofree char *text = g_strnfill(1 << 20, 'a');
	struct nbt *storage = nbt_new(NBT_COMPOUND);

	nbt_set_text(storage, "a", text);
	g_hash_table_insert(box->world->storage, (char *)id_of("t:s"), storage);
	refuses(box,
		"loot give Steve loot {pools:[{rolls:60000,entries:[" ITEM(
			"egg") "]}],functions:[{"
			       "function:copy_custom_data,source:{type:storage,source:'t:s'},ops:[{"
			       "source:a,"
			       "target:a,op:replace}]}]}",
		ERROR_LIMIT, "bytes of items");
}

Test(loot, item_functions_change_a_stack)
{
	/* Each row has an item, a modifier, a path in the stack, and what is there afterwards. */
	static const char *const cases[][4] = {
		{"egg 3", "{function:set_count,count:40,add:true}", "count", "16"},
		{"egg 9", "{function:limit_count,limit:{max:4}}", "count", "4"},
		{"egg 1", "{function:limit_count,limit:4}", "count", "4"},
		{"egg", "{function:set_item,item:bone}", "id", "\"minecraft:bone\""},
		{"egg", "{function:set_count,count:2," NEVER "}", "count", "1"},
		{"egg", "{function:sequence,functions:[{function:set_count,count:2}]}", "count",
		 "2"},
		{"egg", "{function:reference,name:'t:five'}", "count", "5"},
		{"egg",
		 "{function:filtered,item_filter:{items:bone},on_pass:{function:discard},"
		 "on_fail:{function:set_count,count:7}}",
		 "count", "7"},
		{"egg[custom_data={a:1}]", "{function:set_custom_data,tag:{b:2b}}",
		 COMPONENT("custom_data"), "{a:1,b:2b}"},
		{"egg[custom_name=a]",
		 "{function:set_components,components:{'!custom_name':{},custom_data:'{a:1L}'}}",
		 "components", "{\"minecraft:custom_data\":{a:1L}}"},
		{"egg",
		 "{function:copy_custom_data,source:{type:storage,source:'t:s'},ops:[{source:n,"
		 "target:a,op:append},{source:c,target:b,op:merge},{source:no,target:c,op:replace}]"
		 "}",
		 COMPONENT("custom_data"), "{a:[7s],b:{k:\"v\"}}"},
		{"egg",
		 "{function:copy_custom_data,source:this,ops:[{source:foodLevel,target:a,op:"
		 "replace}]}",
		 COMPONENT("custom_data"), "{a:20}"},
		{"egg",
		 "{function:set_name,entity:this,name:{storage:'t:s',nbt:c.k,interpret:true}}",
		 "components", "{\"minecraft:custom_name\":\"v\"}"},
		{"egg", "{function:set_name,target:item_name,name:{selector:'@s'}}", "components",
		 "{\"minecraft:item_name\":{selector:\"@s\"}}"},
		{"egg[lore=[a,b,c]]",
		 "{function:set_lore,mode:replace_section,offset:1,size:1,lore:[x,{text:y}]}",
		 COMPONENT("lore"), "[\"a\",\"x\",\"y\",\"c\"]"},
		{"egg[lore=[a]]", "{function:set_lore,mode:insert,offset:2,lore:[x]}",
		 COMPONENT("lore"), "[\"a\"]"},
		{"iron_sword[damage=125]", "{function:set_damage,damage:0.25,add:true}",
		 COMPONENT("damage"), "62"},
		{"book", "{function:set_enchantments,enchantments:{mending:1}}", "components",
		 "{\"minecraft:stored_enchantments\":{\"minecraft:mending\":1}}"},
		{"bow[enchantments={power:2,flame:1}]",
		 "{function:set_enchantments,add:true,enchantments:{power:1,flame:-1}}",
		 COMPONENT("enchantments"), "{\"minecraft:power\":3}"},
		{"egg",
		 "{function:set_attributes,modifiers:[{attribute:luck,id:'t:a',amount:0.5,"
		 "operation:add_value,slot:[head]}]}",
		 COMPONENT("attribute_modifiers"),
		 "[{amount:0.5d,id:\"t:a\",operation:\"add_value\",slot:\"head\","
		 "type:\"minecraft:luck\"}]"},
		{"egg[custom_model_data={floats:[1f]}]",
		 "{function:set_custom_model_data,floats:{mode:append,values:[2]},"
		 "colors:{mode:replace_all,values:[255]}}",
		 COMPONENT("custom_model_data"), "{colors:[255],floats:[1.0f,2.0f]}"},
		{"player_head", "{function:fill_player_head,entity:this}",
		 COMPONENT("profile") ".name", "\"Steve\""},
		{"chest",
		 "[{function:set_contents,component:container,entries:[" COUNTED(
			 "egg", "17") "]},"
				      "{function:modify_contents,component:container,modifier:{"
				      "function:set_item,"
				      "item:bone}}]",
		 COMPONENT("container") "[1]", "{item:{count:1,id:\"minecraft:bone\"},slot:1}"},
	};

	define("t/item_modifier/five", "{'function':'minecraft:set_count','count':5}");

	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "data merge storage t:s {n:7s,c:{k:v}}");
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *put =
			g_strconcat("item replace entity Steve weapon with ", cases[i][0], NULL);
		g_autofree char *modify = g_strconcat(
			"execute as Steve run item modify entity @s weapon ", cases[i][1], NULL);
		g_autofree char *where =
			g_strconcat("entity Steve SelectedItem.", cases[i][2], NULL);

		succeeds(box, put);
		succeeds(box, modify);
		assert_data(box, where, cases[i][3]);
	}
	succeeds(box, "item replace entity Steve hotbar.1 from entity Steve weapon t:five");
	succeeds(box, "item modify entity Steve weapon [{function:discard},{function:reference,"
		      "name:'t:five'}]");
	cr_assert_eq(succeeds(box, "clear Steve"), 5);
	cr_assert_eq(g_hash_table_size(box->unmodelled), 0);
}
