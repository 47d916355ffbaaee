#include "registry/stacks.h"

#include "base/text.h"
#include "nbt/snbt.h"
#include "tests/support/scratch.h"

static void note_stack(const struct stack *stack, void *text)
{
	g_string_append_printf(text, "%s %d;", text_short_id(stack->id), (int)stack->count);
}

static void expect_stacks(const char *type, const char *snbt, const char *expected)
{
	g_autoptr(nbt_t) holder = snbt_parse(snbt, SNBT_RECORDED, NULL);
	g_autoptr(GString) text = g_string_new(NULL);

	cr_assert(holder, "%s", snbt);
	stacks_visit(holder, type, &(struct stack_visitor){note_stack, text, NULL});
	cr_expect_str_eq(text->str, expected);
	cr_expect(!*expected || stacks_may_be_in(snbt, strlen(snbt)));
}

Test(stacks, boxes_in_boxes_in_both_layouts)
{
	expect_stacks("chest",
		      "{Items:[{id:box,Count:2b,tag:{BlockEntityTag:{id:box,Items:["
		      "{id:bundle,Count:1b,tag:{Items:[{id:gem,Count:3b}]}}]}}}]}",
		      "box 2;bundle 2;gem 6;");
	expect_stacks(
		"chest",
		"{Items:[{id:box,count:1,components:{'minecraft:container':[{slot:0,item:"
		"{id:bundle,components:{'minecraft:bundle_contents':[{id:gem,count:3}]}}}]}}]}",
		"box 1;bundle 1;gem 3;");
}

Test(stacks, equipment_and_ender_chest)
{
	expect_stacks("player",
		      "{EnderItems:[{id:gem,count:2}],HandItems:[{},{id:air,Count:1b},"
		      "{id:gem,Count:0b}],equipment:{chest:{id:elytra,count:1}}}",
		      "gem 2;elytra 1;");
}

Test(stacks, descriptions_are_no_stacks)
{
	static const char *const keys[] = {"Offers", "SpawnData", "SpawnPotentials", "weapon",
					   "config", "data",	  "Passengers"};

	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
		g_autofree char *snbt = g_strdup_printf("{%s:{a:{id:gem,count:1}}}", keys[i]);

		expect_stacks("pig", snbt, "");
	}
	expect_stacks("item",
		      "{Item:{id:stew,count:1,components:{'minecraft:use_remainder':{id:bowl,"
		      "count:1},'minecraft:custom_data':{Items:[{id:gem,count:1}]}}}}",
		      "stew 1;");
	expect_stacks("minecraft:item_display", "{item:{id:gem,count:1}}", "");
	expect_stacks("arrow", "{pickup:0b,item:{id:arrow,count:1}}", "");
	expect_stacks("trident", "{pickup:1b,item:{id:trident,count:1}}", "trident 1;");
}
