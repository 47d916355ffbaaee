/* Skipping and building binary NBT agree, and what is built prints as SNBT that reads back. */
#include "nbt/binary.h"

#include "nbt/snbt.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct nbt_reader reader = nbt_reader_new((struct bytes){data, size});
	g_autoptr(nbt_t) tree = nbt_from_bytes((struct bytes){data, size}, NULL);
	g_autofree char *printed = tree ? snbt_print(tree) : NULL;
	g_autoptr(nbt_t) again = tree ? snbt_parse(printed, SNBT_RECORDED, NULL) : NULL;

	nbt_skip(&reader, NBT_COMPOUND);
	g_assert_true(nbt_reader_ok(&reader, NULL) == (tree != NULL));
	g_assert_true(!tree || (again && nbt_equal(tree, again)));
	return 0;
}
