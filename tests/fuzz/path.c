/* An NBT path, and every edit through it, leaves a tree that prints and reads back. */
#include "nbt/path.h"

#include "tests/fuzz/fuzz.h"

#define TREE "{a:{b:[{c:1b},{c:2b,d:[I;1,2]}],'x y':[[],[3.0d]]},Items:[{Slot:0b,count:2}],s:'t'}"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *text = fuzz_text(data, size);
	g_autoptr(nbt_path_t) path = nbt_path_parse(text, NULL);

	for (int edit = 0; path && edit < 4; edit++) {
		g_autoptr(nbt_t) root = snbt_parse(TREE, SNBT_RECORDED, NULL);
		g_autoptr(GPtrArray) found = nbt_path_select(path, root);
		g_autoptr(GPtrArray) values = g_ptr_array_new();
		g_autoptr(nbt_t) again = NULL;
		g_autofree char *printed = NULL;
		size_t changed;

		g_ptr_array_add(values, nbt_get(root, "a"));
		if (edit == 0)
			g_assert_cmpuint(nbt_path_remove(path, root), <=, found->len);
		else if (!(edit == 1 ? nbt_path_set(path, root, values->pdata[0], &changed, NULL)
			   : edit == 2
				   ? nbt_path_insert(path, root, NBT_APPEND, values, &changed, NULL)
				   : nbt_path_merge(path, root, values, &changed, NULL)))
			continue;
		printed = snbt_print(root);
		again = snbt_parse(printed, SNBT_RECORDED, NULL);
		g_assert_true(again && nbt_equal(root, again));
	}
	return 0;
}
