#include "compare/phrases.h"

#include <criterion/criterion.h>

static void assert_phrases(const char *before, const char *after, const char *expected)
{
	g_autoptr(nbt_t) a = snbt_parse(before, SNBT_RECORDED, NULL);
	g_autoptr(nbt_t) b = snbt_parse(after, SNBT_RECORDED, NULL);
	g_autoptr(GArray) phrases = phrases_between(a, b, NULL);
	g_autofree char *text = phrases_join(phrases, 0);

	cr_assert_str_eq(text, expected, "%s is not %s", text, expected);
}

Test(phrases, the_two_values_always_read_differently)
{
	assert_phrases("{Health:10f}", "{Health:3f}", "Health 10 → 3");
	assert_phrases("{v:0.35d}", "{v:0.34d}", "v 0.35 → 0.34");
	assert_phrases("{v:1234567.5d}", "{v:1234567.5001d}", "v 1234567.5 → 1234567.5001");
	assert_phrases("{v:0d}", "{v:1e-30d}", "v 0.0 → 1.0E-30");
	assert_phrases("{Air:300s}", "{Air:300}", "Air 300s → 300");
	assert_phrases("{}", "{Glowing:1b}", "Glowing none → 1");
	assert_phrases("{v:'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab'}",
		       "{v:'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaac'}",
		       "v …aaaaaaaaaab\" → …aaaaaaaaaac\"");
}

Test(phrases, a_stack_is_one_phrase)
{
	const char *elytra = "{Items:[{Slot:0b,id:'minecraft:elytra',count:1}]}";

	assert_phrases(elytra, "{Items:[]}", "slot 0: elytra ×1 → empty");
	assert_phrases("{}", elytra, "slot 0: empty → elytra ×1");
	assert_phrases(elytra, "{Items:[{Slot:0b,id:'minecraft:dirt',count:9}]}",
		       "slot 0: elytra ×1 → dirt ×9");
	assert_phrases("{HandItems:[{},{}]}", "{HandItems:[{id:'minecraft:bow',Count:1b},{}]}",
		       "HandItems[0]: empty → bow ×1");
	assert_phrases("{Item:{id:bow,count:1,components:{'minecraft:damage':3}}}",
		       "{Item:{id:bow,count:1,components:{'minecraft:damage':5}}}",
		       "Item: bow damage 3 → 5");
}

Test(phrases, vectors_names_and_keyed_lists)
{
	assert_phrases("{Pos:[0d,0d,0d]}", "{Pos:[3d,0d,4d]}", "moved 5");
	assert_phrases("{Rotation:[1f,2f]}", "{Rotation:[3f,4f]}", "Rotation 1 2 → 3 4");
	assert_phrases("{CustomName:'{\"text\":\"Tom\"}'}", "{CustomName:{text:Tim}}",
		       "name \"Tom\" → \"Tim\"");
	assert_phrases("{attributes:[{id:'minecraft:scale',base:1d}]}",
		       "{attributes:[{id:'minecraft:scale',base:2d}]}",
		       "attributes[scale].base 1 → 2");
	assert_phrases("{Tags:[a,b]}", "{Tags:[b]}", "Tags \"a\" → none");
}
