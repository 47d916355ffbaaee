#include "tests/nbt/trees.h"

static void list_path(const char *path, const struct nbt_pair *pair, void *data)
{
	const struct nbt *a = pair->tags[0], *b = pair->tags[1];

	g_string_append_printf(data, "%s%s ", !a ? "+" : !b ? "-" : "", path);
}

static void assert_paths(const char *left, const char *right, double tolerance, const char *ignore,
			 const char *expected)
{
	g_autoptr(nbt_t) a = tree_from(left), b = tree_from(right);
	g_autoptr(nbt_path_t) path = tree_path(ignore);
	g_autoptr(GPtrArray) ignored = g_ptr_array_new();
	g_autoptr(GString) paths = g_string_new(NULL);

	g_ptr_array_add(ignored, path);
	nbt_diff(a, b, &(struct nbt_diff_options){.tolerance = tolerance, .ignored = ignored},
		 list_path, paths);
	cr_assert_str_eq(g_strchomp(paths->str), expected);
}

Test(nbt_diff, reports_the_deepest_differences_in_key_order)
{
	assert_paths("{z:1,I:[{n:1},{n:2}],t:1b,UUID:[I;1,2,3,4]}",
		     "{a:{b:1},I:[{n:3}],t:1,UUID:[I;4,3,2,1]}", 0, "none",
		     "I[0].n -I[1] UUID +a t -z");
}

Test(nbt_diff, tolerance_is_for_floating_point_tags_of_one_type)
{
	assert_paths("[1d,1f,1,1d,1d,NaNd,NaNd,Infinityd]", "[1.5d,1.5f,2,1f,3d,NaNd,1d,Infinityd]",
		     1, "none", "[2] [3] [4] [6]");
}

Test(nbt_diff, a_filter_hides_what_it_selects_on_each_side_and_no_more)
{
	const char *chest = "{Items:[{Slot:0b,id:stone},{Slot:1b,id:dirt}]}";

	assert_paths("{a:[{s:1,n:1},{n:1}]}", "{a:[{n:2},{s:1}]}", 0, "a[{s:1}]", "a[1].n");
	assert_paths("{a:[{s:1},{n:1}]}", "{a:[{s:2},{n:1}]}", 0, "a[{s:1}]",
		     "-a[1].n +a[1].s +a[1]");
	assert_paths(chest, "{Items:[{Slot:1b,id:dirt}]}", 0, "Items[{Slot:0b}]", "");
	assert_paths(chest, "{Items:[{Slot:5b,id:diamond},{Slot:1b,id:dirt}]}", 0,
		     "Items[{Slot:0b}]", "+Items[0]");
	assert_paths(chest, "{Items:[{Slot:0b,id:diamond},{Slot:1b,id:dirt}]}", 0,
		     "Items[{id:stone}]", "+Items[0]");
	assert_paths("{HandItems:[{id:stone},{id:bow}]}", "{HandItems:[{id:bow},{id:stone}]}", 0,
		     "HandItems[{id:stone}]", "-HandItems[1] +HandItems[0]");
}

Test(nbt_diff, a_tag_selected_on_one_side_only_is_still_compared)
{
	assert_paths("{Item:{id:a,n:1}}", "{Item:{id:b,n:64}}", 0, "Item{id:a}.n",
		     "Item.id Item.n");
	assert_paths("{g:1b,Air:3}", "{g:0b,Air:3}", 0, "{g:1b}.Air", "g");
	assert_paths("{a:[1,2]}", "{a:[1,3,4]}", 0, "a[-1]", "a[1]");
}

Test(nbt_diff, an_ignored_index_is_the_one_that_is_reported)
{
	const char *a = "{attributes:[{id:x,base:1},{id:y,base:2}]}";
	const char *b = "{attributes:[{id:y,base:4},{id:x,base:3}]}";

	assert_paths(a, b, 0, "attributes[0].base", "attributes[1].base");
	assert_paths("{UUID:[I;1,2,3,4]}", "{UUID:[I;9,2,3,4]}", 0, "UUID[0]", "");
}

Test(nbt_diff, a_tag_that_holds_only_ignored_tags_may_be_absent)
{
	const char *speed = "active_effects[{id:speed}]";

	assert_paths("{}", "{active_effects:[{id:speed}]}", 0, speed, "");
	assert_paths("{}", "{active_effects:[{id:speed},{id:poison}]}", 0, speed,
		     "+active_effects");
	assert_paths("{}", "{active_effects:[]}", 0, speed, "+active_effects");
}

Test(nbt_diff, keyed_items_pair_by_key_and_have_their_index_in_a)
{
	assert_paths("{Items:[{Slot:0b},{Slot:1b,n:1},{Slot:2b}]}",
		     "{Items:[{Slot:1b,n:2},{Slot:2},{Slot:3b}]}", 0, "none",
		     "-Items[0] Items[1].n Items[2].Slot +Items[2]");
	assert_paths("{Tags:[a,b,c]}", "{Tags:[d,c,a]}", 0, "none", "-Tags[1] +Tags[0]");
}

Test(nbt_diff, an_ignored_index_hides_one_item)
{
	const char *one = "{Items:[{Slot:1b,id:a}]}", *two = "{Items:[{Slot:0b},{Slot:1b,id:b}]}";

	assert_paths(one, two, 0, "Items[0]", "+Items[0]");
	assert_paths(two, one, 0, "Items[0]", "Items[1].id");
}

Test(nbt_diff, items_with_a_repeated_or_missing_key_keep_their_order)
{
	assert_paths("{Items:[{Slot:0b,n:1},{Slot:0b,n:2}]}",
		     "{Items:[{Slot:0b,n:2},{Slot:0b,n:1}]}", 0, "none", "Items[0].n Items[1].n");
	assert_paths("{Items:[{Slot:0b},{Slot:0}]}", "{Items:[{Slot:0},{Slot:0b}]}", 0, "none",
		     "Items[0].Slot Items[1].Slot");
	assert_paths("{attributes:[{id:a},{id:'minecraft:a'}]}",
		     "{attributes:[{id:'minecraft:a'},{id:a}]}", 0, "none",
		     "attributes[0].id attributes[1].id");
	assert_paths("{Items:[{Slot:0b},{}]}", "{Items:[{},{Slot:0b}]}", 0, "none",
		     "-Items[0].Slot +Items[1].Slot");
	assert_paths("{Tags:[a,a]}", "{Tags:[a]}", 0, "none", "-Tags[1]");
}

Test(nbt_diff, other_lists_and_custom_data_keep_their_order)
{
	assert_paths("{Inventory:[{id:a},{id:b}]}", "{Inventory:[{id:b},{id:a}]}", 0, "none",
		     "Inventory[0].id Inventory[1].id");
	assert_paths("{modifiers:[{id:a},{id:b}]}", "{modifiers:[{id:b},{id:a}]}", 0, "none",
		     "modifiers[0].id modifiers[1].id");
	assert_paths("{data:{x:{Tags:[a,b]}}}", "{data:{x:{Tags:[b,a]}}}", 0, "none",
		     "data.x.Tags[0] data.x.Tags[1]");
}

static void assert_selects(const struct nbt_path *path, const struct nbt *root,
			   const struct nbt *tag)
{
	g_autoptr(GPtrArray) found = nbt_path_select(path, root);

	cr_assert(tag ? found->len == 1 && found->pdata[0] == tag : found->len == 0, "%s",
		  nbt_path_text(path));
}

static void check_path(const char *text, const struct nbt_pair *pair, void *data)
{
	const struct nbt *a = pair->tags[0], *b = pair->tags[1];
	g_autoptr(nbt_path_t) path = tree_path(text);
	struct nbt **roots = data;

	cr_assert_not(nbt_equal(a, b));
	assert_selects(path, roots[0], a);
	assert_selects(path, roots[1], b);
}

Test(nbt_diff, reported_paths_select_the_reported_tags)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(4);

	for (int i = 0; i < 1500; i++) {
		g_autoptr(nbt_t) a = tree_random_compound(random, 3), b = nbt_copy(a);
		g_autoptr(nbt_t) change = tree_random_compound(random, 3);
		struct nbt *roots[] = {a, b}, *inner = b;

		cr_assert_eq(nbt_diff(a, b, NULL, NULL, NULL), 0);
		while (inner->count > 0 && g_rand_int_range(random, 0, 4) > 0) {
			struct nbt *child = nbt_child(inner, g_rand_int(random) % inner->count);

			if (child->count > 0)
				inner = child;
		}
		if (inner->type == NBT_COMPOUND)
			nbt_merge(inner, change);
		else
			nbt_free(nbt_take_item(inner, 0));
		cr_assert_eq(nbt_diff(a, b, NULL, check_path, roots) == 0, nbt_equal(a, b));
	}
}
