#include "nbt/binary.h"

#include "tests/nbt/trees.h"
#include "tests/support/saves.h"

#define ROOT_HEADER 3

TestSuite(binary, .timeout = 120);

static struct bytes payload_of(const GByteArray *encoded)
{
	return (struct bytes){encoded->data + ROOT_HEADER, encoded->len - ROOT_HEADER};
}

Test(binary, random_trees_read_back_and_every_prefix_is_refused)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(6);

	for (int round = 0; round < 300; round++) {
		g_autoptr(nbt_t) tree = tree_random_compound(random, 4);
		g_autoptr(GByteArray) encoded = nbt_encode(tree);
		struct bytes payload = payload_of(encoded);
		g_autoptr(nbt_t) read = nbt_from_bytes(payload, NULL);
		struct nbt_reader reader = nbt_reader_new(payload);

		cr_assert(read && nbt_equal(tree, read), "round %d", round);
		cr_assert_eq(nbt_skip(&reader, NBT_COMPOUND).length, payload.length);
		payload.length = g_rand_int_range(random, 0, (int)payload.length);
		reader = nbt_reader_new(payload);
		nbt_skip(&reader, NBT_COMPOUND);
		cr_assert(!nbt_reader_ok(&reader, NULL) && !nbt_from_bytes(payload, NULL));
	}
}

Test(binary, modified_utf8_and_mixed_lists)
{
	g_autoptr(nbt_t) tree =
		nbt_from_bytes(BYTES("\x08\0\1a\0\x09\xed\xa0\xbd\xed\xb8\x80\xc0\x80\xff"
				     "\x09\0\1b\x0a\0\0\0\2\x08\0\0\0\1x\0\x01\0\1k\x07\0"
				     "\x09\0\1c\0\0\0\0\0\0"),
			       NULL);

	assert_tree(tree, "{a:\"😀\\x00\xef\xbf\xbd\",b:[\"x\",{k:7b}],c:[]}");
}

static void assert_refused(struct bytes payload, enum error_code code, const char *why)
{
	g_autoptr(GError) error = NULL;

	cr_assert_null(nbt_from_bytes(payload, &error));
	cr_assert(error_is(error, code));
	assert_contains(error->message, why);
}

Test(binary, malformed_and_oversized_input_is_named)
{
	g_autoptr(GByteArray) deep = g_byte_array_new();
	g_autofree uint8_t *wide = g_malloc0(NBT_TREE_TAG_LIMIT + 100);

	assert_refused(BYTES("\x09\0\1c\0\0\0\0\1\0"), ERROR_DAMAGED, "items of no type");
	assert_refused(BYTES("\x0b\0\1c\xff\xff\xff\xff\0"), ERROR_DAMAGED, "cut short");
	assert_refused(BYTES("\x0d\0\0\0"), ERROR_DAMAGED, "unknown tag type");
	for (int depth = 0; depth < 100000; depth++)
		g_byte_array_append(deep, (const uint8_t *)"\x0a\0\0", 3);
	assert_refused((struct bytes){deep->data, deep->len}, ERROR_LIMIT, "limit of 512");
	wide[0] = NBT_BYTE_ARRAY;
	memcpy(wide + 3, &(uint32_t){GUINT32_TO_BE(NBT_TREE_TAG_LIMIT + 1)}, 4);
	assert_refused((struct bytes){wide, NBT_TREE_TAG_LIMIT + 100}, ERROR_LIMIT, "4 million");
}
