/* A selector either parses, and then its reader stops at the same place, or says where it fails. */
#include "select/selector.h"

#include "select/query.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *text = g_strstrip(fuzz_text(data, size));
	g_autoptr(query_t) query = query_new(text, NULL);

	if (query)
		query_matches_text(query, "minecraft:cow", NULL);
	for (enum snbt_grammar grammar = SNBT_RECORDED; grammar <= SNBT_LEGACY; grammar++) {
		const char *cursor = text;
		g_autoptr(GError) error = NULL;
		g_autoptr(selector_t) whole = selector_parse(text, grammar, &error);
		g_autoptr(selector_t) part = selector_read(&cursor, grammar, NULL);

		g_assert_true(whole ? part && !*cursor
				    : strstr(error->message, " at column ") != NULL);
	}
	return 0;
}
