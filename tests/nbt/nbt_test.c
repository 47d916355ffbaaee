#include <math.h>

#include "tests/nbt/trees.h"

Test(nbt, numbers_narrow_as_in_java)
{
	g_autoptr(nbt_t) bytes = nbt_new(NBT_BYTE_ARRAY);

	nbt_append(bytes, nbt_new_integer(NBT_INT, 300));
	nbt_append(bytes, nbt_new_number(NBT_DOUBLE, 1e30));
	nbt_append(bytes, nbt_new_number(NBT_FLOAT, NAN));
	cr_assert_not(nbt_append(bytes, nbt_new_string("1")));
	assert_tree(bytes, "[B;44B,-1B,0B]");
}

Test(nbt, a_parsed_compound_can_be_edited)
{
	g_autoptr(nbt_t) tag = tree_from("{d:1,b:2,c:3}");

	nbt_free(nbt_take(tag, "c"));
	nbt_set(tag, "a", nbt_new_vector((double[]){1, 2, 3}));
	nbt_set(tag, "b", nbt_new_string("x"));
	nbt_free(nbt_take(tag, "d"));
	assert_tree(tag, "{a:[1.0d,2.0d,3.0d],b:\"x\"}");
}

Test(nbt, a_uuid_reads_back)
{
	struct uuid id = {.high = 0x1ffffffff, .low = 0xfffffffe00000003}, read;
	g_autoptr(nbt_t) tag = nbt_new_uuid(id);

	assert_tree(tag, "[I;1,-1,-2,3]");
	cr_assert(nbt_to_uuid(tag, &read) && uuid_equal(&id, &read));
}

static bool matches(const char *pattern, const char *text)
{
	g_autoptr(nbt_t) a = tree_from(pattern), b = tree_from(text);

	return nbt_matches(a, b);
}

Test(nbt, patterns_match_subsets)
{
	cr_assert(matches("{a:[{b:1}]}", "{a:[{b:2},{b:1,c:1}],d:1}") &&
		  matches("[2,1]", "[1,2,3]"));
	cr_assert_not(matches("{a:1}", "{a:1b}") || matches("[]", "[1]") ||
		      matches("[I;1]", "[I;1,2]"));
}

Test(nbt, merging_joins_compounds_and_replaces_the_rest)
{
	g_autoptr(nbt_t) into = tree_from("{a:{x:1},b:[1]}"),
			 from = tree_from("{a:{y:2},b:[2],c:3}");

	cr_assert(nbt_merge(into, from));
	assert_tree(into, "{a:{x:1,y:2},b:[2],c:3}");
	cr_assert_not(nbt_merge(into, from));
}

Test(nbt, a_compound_may_have_very_many_keys)
{
	g_autoptr(GString) text = g_string_new("{");
	g_autoptr(nbt_t) tag = NULL, merged = tree_from("{z:1}");

	for (int i = 100000; i > 0; i--)
		g_string_append_printf(text, "k%d:%d,", i, i);
	tag = tree_from(g_string_append(text, "k7:0}")->str);
	cr_assert_eq(tag->count, 100000);
	assert_tree(nbt_get(tag, "k7"), "0");
	nbt_merge(merged, tag);
	cr_assert_eq(nbt_diff(tag, merged, NULL, NULL, NULL), 1);
}

Test(nbt, a_part_outlives_its_tree)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(5);

	for (int round = 0; round < 300; round++) {
		g_autoptr(nbt_t) model = tree_random_compound(random, 4);
		g_autoptr(nbt_t) gathered = tree_from("{}");
		g_autofree char *text = snbt_print(model);
		struct nbt *donors[] = {tree_from(text), nbt_copy(model)};

		for (size_t i = 0; i < model->count; i++) {
			const char *key = model->members[i].key;

			nbt_set(gathered, key, nbt_take(donors[i % 2], key));
			nbt_set(donors[i % 2], key, tree_from("[{a:1},b]"));
		}
		nbt_free(donors[0]);
		nbt_free(donors[1]);
		assert_tree(gathered, text);
	}
}
