#include "tests/nbt/trees.h"

static void list_path(const char *path, const struct nbt *a, const struct nbt *b, void *data)
{
	g_string_append_printf(data, "%s%s ", !a ? "+" : !b ? "-" : "", path);
}

static void assert_paths(const char *left, const char *right, double tolerance, const char *ignore,
			 const char *expected)
{
	g_autoptr(nbt_ptr) a = tree_from(left), b = tree_from(right);
	g_autoptr(nbt_path_ptr) path = tree_path(ignore);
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

Test(nbt_diff, a_tag_ignored_on_either_side_is_left_out)
{
	assert_paths("{a:[{s:1,n:1},{n:1}]}", "{a:[{s:2,n:2},{n:2},{s:1}]}", 0, "a[{s:1}]",
		     "a[1].n");
}

static void assert_selects(const struct nbt_path *path, const struct nbt *root,
			   const struct nbt *tag)
{
	g_autoptr(GPtrArray) found = nbt_path_select(path, root);

	cr_assert(tag ? found->len == 1 && found->pdata[0] == tag : found->len == 0, "%s",
		  nbt_path_text(path));
}

static void check_path(const char *text, const struct nbt *a, const struct nbt *b, void *data)
{
	g_autoptr(nbt_path_ptr) path = tree_path(text);
	struct nbt **roots = data;

	cr_assert_not(nbt_equal(a, b));
	assert_selects(path, roots[0], a);
	assert_selects(path, roots[1], b);
}

Test(nbt_diff, reported_paths_select_the_reported_tags)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(4);

	for (int i = 0; i < 1500; i++) {
		g_autoptr(nbt_ptr) a = tree_random_compound(random, 3), b = nbt_copy(a);
		g_autoptr(nbt_ptr) change = tree_random_compound(random, 3);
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
