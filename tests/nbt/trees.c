#include "tests/nbt/trees.h"

struct nbt *tree_from(const char *snbt)
{
	g_autoptr(GError) error = NULL;
	struct nbt *tag = snbt_parse(snbt, SNBT_RECORDED, &error);

	cr_assert(tag, "%.200s: %s", snbt, error ? error->message : "");
	return tag;
}

struct nbt_path *tree_path(const char *text)
{
	g_autoptr(GError) error = NULL;
	struct nbt_path *path = nbt_path_parse(text, &error);

	cr_assert(path, "%.200s: %s", text, error ? error->message : "");
	return path;
}

void assert_tree(const struct nbt *tag, const char *printed)
{
	g_autofree char *text = snbt_print(tag);

	cr_assert(strcmp(text, printed) == 0, "%s is not %s", text, printed);
}

char *tree_nested(const char *opening, const char *inner, const char *closing, size_t depth)
{
	GString *text = g_string_new(NULL);

	for (size_t i = 0; i < depth; i++)
		g_string_append(text, opening);
	g_string_append(text, inner);
	for (size_t i = 0; i < depth; i++)
		g_string_append(text, closing);
	return g_string_free(text, FALSE);
}

static char *random_text(GRand *random, int most)
{
	static const char *const pieces[] = {
		"a",  "UUID",	      "true", "1",	  "-", ".",	   " ",
		"*",  "\"",	      "'",    "\\",	  "[", "{",	   ":",
		"\n", "\x1b",	      "\x7f", "\xc0\x80", "é", "\xc2\x9b", "\xe2\x80\xa8",
		"😀",  "\xed\xa0\xbd",
	};
	GString *text = g_string_new(NULL);

	for (int left = g_rand_int_range(random, 0, most + 1); left > 0; left--)
		g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
	return g_string_free(text, FALSE);
}

static struct nbt *random_number(GRand *random, enum nbt_type type)
{
	union {
		uint64_t bits;
		float single;
		double real;
	} any = {.bits = g_rand_int(random)};

	any.bits = any.bits << 32 | g_rand_int(random);
	if (type <= NBT_LONG)
		return nbt_new_integer(type, (int64_t)any.bits);
	if (g_rand_boolean(random))
		return nbt_new_number(type, g_rand_int_range(random, -99999, 99999) / 1000.0);
	return nbt_new_number(type, type == NBT_FLOAT ? any.single : any.real);
}

struct nbt *tree_random_compound(GRand *random, unsigned depth)
{
	struct nbt *tag = nbt_new(NBT_COMPOUND);

	for (int left = depth ? g_rand_int_range(random, 0, 8) : 0; left > 0; left--) {
		g_autofree char *key = random_text(random, 2);

		nbt_set(tag, key, tree_random(random, depth - 1));
	}
	return tag;
}

struct nbt *tree_random(GRand *random, unsigned depth)
{
	enum nbt_type type = g_rand_int_range(random, NBT_BYTE, NBT_LONG_ARRAY + 1);
	g_autofree char *text = random_text(random, 6);
	struct nbt *tag;

	if (type <= NBT_DOUBLE)
		return random_number(random, type);
	if (type == NBT_STRING)
		return nbt_new_string(text);
	if (type == NBT_COMPOUND)
		return tree_random_compound(random, depth);
	tag = nbt_new(type);
	for (int left = depth ? g_rand_int_range(random, 0, 5) : 0; left > 0; left--)
		nbt_append(tag, type == NBT_LIST ? tree_random(random, depth - 1)
						 : random_number(random, NBT_LONG));
	return tag;
}
