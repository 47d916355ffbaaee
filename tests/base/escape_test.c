#include "base/escape.h"

#include <criterion/criterion.h>

static void is_found_and_decoded(const GString *quoted, const GString *plain, enum simd simd)
{
	g_autofree char *text = g_memdup2(quoted->str, quoted->len);
	g_autoptr(GString) decoded = g_string_new(NULL);
	const char *end = text + quoted->len;

	escape_decode(decoded, text, quoted->len - 1, simd);
	if (escape_find_end(text, end, simd) != end - 1 || !g_string_equal(decoded, plain))
		cr_assert_fail("%s became %s", quoted->str, decoded->str);
}

Test(escape, escapes_decode_wherever_a_block_cuts_them)
{
	static const char *const pieces[][2] = {{"a", "a"},   {"\\\"", "\""},  {"\\\\", "\\"},
						{"n", "n"},   {"\\n", "\n"},   {"é", "é"},
						{"\\/", "/"}, {"\\u00e9", "é"}};
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int i = 0; i < 5000; i++) {
		g_autoptr(GString) quoted = g_string_new(NULL), plain = g_string_new(NULL);
		int kinds = 1 + i % G_N_ELEMENTS(pieces);

		for (int count = g_rand_int_range(random, 0, 250); count > 0; count--) {
			int piece = g_rand_int_range(random, 0, count % 16 ? MIN(kinds, 4) : kinds);

			g_string_append(quoted, pieces[piece][0]);
			g_string_append(plain, pieces[piece][1]);
		}
		g_string_append_c(quoted, '"');
		is_found_and_decoded(quoted, plain, SIMD_FASTEST);
		is_found_and_decoded(quoted, plain, SIMD_PORTABLE);
	}
}
