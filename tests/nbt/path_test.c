#include "tests/nbt/trees.h"

#define CART "{Items:[{Slot:0b,id:a},{Slot:1b,id:b}],'a key':{b:{c:1}},u:[I;1,2]}"

Test(nbt_path, selects)
{
	static const char *const cases[][2] = {
		{"Items[1].id", "[\"b\"]"},
		{"Items[-2].id", "[\"a\"]"},
		{"Items[2]", "[]"},
		{"Items[-3]", "[]"},
		{"Items[].Slot", "[0b,1b]"},
		{"Items[{Slot:1b}].id", "[\"b\"]"},
		{"\"a key\".b{c:1}.c", "[1]"},
		{"'a key'.b{c:2}", "[]"},
		{"{u:[I;1,2]}.u[]", "[1,2]"},
		{"*.b.c", "[1]"},
		{"\"*\"", "[]"},
		{"u.x", "[]"},
	};
	g_autoptr(nbt_t) root = tree_from(CART);

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(nbt_path_t) path = tree_path(cases[i][0]);
		g_autoptr(GPtrArray) found = nbt_path_select(path, root);
		g_autoptr(nbt_t) list = nbt_new(NBT_LIST);

		for (size_t j = 0; j < found->len; j++)
			nbt_append(list, nbt_copy(found->pdata[j]));
		assert_tree(list, cases[i][1]);
	}
}

Test(nbt_path, a_bare_key_must_be_utf8)
{
	g_autoptr(nbt_path_t) accented = nbt_path_parse("a.é", NULL);

	cr_assert(accented);
	cr_assert_null(nbt_path_parse("a.G\xcc\xcc", NULL));
}

Test(nbt_path, malformed_text_is_refused)
{
	static const char *const cases[] = {
		"",	     "a..b", "a[",  "a[x]", "a[1]b",	     "a.{b:1}",
		"a[0]{b:1}", "a b",  "\"a", "a{b}", "a[99999999999]"};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;

		cr_assert_null(nbt_path_parse(cases[i], &error), "%s", cases[i]);
		assert_contains(error->message, " at column ");
	}
}

Test(nbt_path, in_a_command_it_ends_at_a_space_and_a_star_is_a_key)
{
	const char *cursor = "* set";
	g_autoptr(nbt_path_t) path = nbt_path_read(&cursor, SNBT_MODERN, NULL);
	g_autoptr(nbt_t) root = tree_from(CART);

	cr_assert_str_eq(cursor, " set");
	cr_assert_str_eq(nbt_path_text(path), "*");
	cr_assert_eq(nbt_path_remove(path, root), 0);
}

enum operation {
	SET,
	APPEND,
	PREPEND,
	INSERT_AT_2,
	MERGE,
	REMOVE
};

static bool apply(enum operation operation, const struct nbt_path *path, struct nbt *root,
		  struct nbt *value, size_t *changed, GError **error)
{
	g_autoptr(GPtrArray) values = g_ptr_array_new();
	int index = operation == APPEND ? NBT_APPEND : operation == PREPEND ? NBT_PREPEND : 2;

	g_ptr_array_add(values, value);
	if (operation == SET)
		return nbt_path_set(path, root, value, changed, error);
	if (operation == MERGE)
		return nbt_path_merge(path, root, values, changed, error);
	if (operation != REMOVE)
		return nbt_path_insert(path, root, index, values, changed, error);
	*changed = nbt_path_remove(path, root);
	return true;
}

Test(nbt_path, edits)
{
	static const struct {
		const char *before;
		enum operation operation;
		const char *path, *value;
		size_t changed;
		const char *outcome; /* the tree, or the error */
	} cases[] = {
		{"{}", SET, "a.b[].c", "1", 1, "{a:{b:[{c:1}]}}"},
		{"{}", SET, "a[{s:1}].c", "2", 1, "{a:[{c:2,s:1}]}"},
		{"{}", SET, "a{s:1}.c", "2", 1, "{a:{c:2,s:1}}"},
		{"{a:{}}", SET, "a{s:1}.c", "2", 0, "found no elements matching a{s:1}"},
		{"{}", SET, "a[0].c", "2", 0, "found no elements matching a[0]"},
		{"{a:[1,2,3]}", SET, "a[]", "2", 2, "{a:[2,2,2]}"},
		{"{a:[I;1,2]}", SET, "a[-1]", "7b", 1, "{a:[I;1,7]}"},
		{"{a:1}", SET, "a", "1", 0, "{a:1}"},
		{"{a:1}", SET, "a.b", "1", 0, "{a:1}"},
		{"{a:1}", SET, "{}", "{}", 0, "{a:1}"},
		{"{}", APPEND, "a", "1", 1, "{a:[1]}"},
		{"{a:[[1],[2]]}", PREPEND, "a[]", "0", 2, "{a:[[0,1],[0,2]]}"},
		{"{a:[1,2,3]}", INSERT_AT_2, "a", "0", 1, "{a:[1,2,0,3]}"},
		{"{a:[1]}", INSERT_AT_2, "a", "0", 0, "invalid list index: 2"},
		{"{a:[I;]}", APPEND, "a", "x", 0, "{a:[I;]}"},
		{"{a:1}", APPEND, "a", "1", 0, "expected a list, got a tag of type int"},
		{"{a:[{x:1},{}]}", MERGE, "a[]", "{x:1}", 1, "{a:[{x:1},{x:1}]}"},
		{"{}", MERGE, "{}", "{x:1}", 1, "{x:1}"},
		{"{}", MERGE, "a", "1", 0, "expected a compound, got a tag of type int"},
		{"{a:[{x:1},{},{x:1}]}", REMOVE, "a[{x:1}]", "0", 2, "{a:[{}]}"},
		{"{a:[1,2]}", REMOVE, "a[-2]", "0", 1, "{a:[2]}"},
		{"{a:{x:1},b:{x:2}}", REMOVE, "*.x", "0", 2, "{a:{},b:{}}"},
		{"{a:{x:1,y:2}}", REMOVE, "a.*", "0", 2, "{a:{}}"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(nbt_t) root = tree_from(cases[i].before),
				 value = tree_from(cases[i].value);
		g_autoptr(nbt_path_t) path = tree_path(cases[i].path);
		g_autoptr(GError) error = NULL;
		size_t changed;

		if (apply(cases[i].operation, path, root, value, &changed, &error))
			assert_tree(root, cases[i].outcome);
		else
			cr_assert_str_eq(error->message, cases[i].outcome);
		cr_assert_eq(changed, cases[i].changed, "case %zu", i);
	}
}

Test(nbt_path, putting_a_tree_inside_itself_stops_at_the_depth_limit)
{
	g_autoptr(nbt_t) root = nbt_new(NBT_COMPOUND), read = NULL;
	g_autoptr(nbt_path_t) path = tree_path("a");
	g_autoptr(GError) error = NULL;
	g_autofree char *text = NULL;
	size_t changed, rounds = 0;

	while (nbt_path_set(path, root, root, &changed, &error))
		cr_assert_lt(++rounds, NBT_DEPTH_LIMIT);
	cr_assert(error_is(error, ERROR_LIMIT));
	text = snbt_print(root);
	read = tree_from(text);
	cr_assert(nbt_equal(root, read));
}

Test(nbt_path, names_what_no_command_can_carry)
{
	g_autoptr(nbt_t) moving = tree_from("{A:[1],Motion:[0d,NaNd]}"),
			 keyed = tree_from("{a:{'':1}}");
	g_autofree char *number = nbt_find_unsendable(moving), *key = nbt_find_unsendable(keyed);

	cr_assert_str_eq(number, "Motion[1]");
	cr_assert_str_eq(key, "a.\"\"");
}
