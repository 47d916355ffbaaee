/* SNBT prints back to an equal tree, and prefiltering two texts (a line each) loses no difference.
 */
#include "nbt/snbt.h"

#include "nbt/diff.h"
#include "nbt/prefilter.h"
#include "tests/fuzz/fuzz.h"

static void check_round_trip(const char *text, enum snbt_grammar grammar)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(nbt_t) tag = snbt_parse(text, grammar, &error);

	g_assert_true(!tag != !error);
	for (enum snbt_style style = SNBT_AS_GAME; tag && style <= SNBT_AS_MOD; style++) {
		g_autoptr(GString) printed = g_string_new(NULL);
		g_autoptr(nbt_t) again = NULL;

		snbt_append(printed, tag, style);
		again = snbt_parse(printed->str, SNBT_RECORDED, NULL);
		g_assert_true(again && nbt_equal(tag, again));
	}
}

static size_t count_differences(GString *const texts[2])
{
	g_autoptr(nbt_t) a = snbt_parse(texts[0]->str, SNBT_RECORDED, NULL);
	g_autoptr(nbt_t) b = snbt_parse(texts[1]->str, SNBT_RECORDED, NULL);

	g_assert_true(a && b);
	return nbt_diff(a, b, NULL, NULL, NULL);
}

static void check_prefilter(const char *first, const char *second)
{
	struct prefilter *prefilter = prefilter_new();
	GString *texts[] = {g_string_new(first), g_string_new(second)};
	GString *narrowed[] = {g_string_new(NULL), g_string_new(NULL)};

	if (prefilter_apply(prefilter, texts, "Passengers", narrowed))
		g_assert_cmpuint(count_differences(texts), ==, count_differences(narrowed));
	for (int side = 0; side < 2; side++) {
		g_string_free(texts[side], TRUE);
		g_string_free(narrowed[side], TRUE);
	}
	prefilter_free(prefilter);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *text = fuzz_text(data, size);
	g_auto(GStrv) lines = g_strsplit(text, "\n", 2);

	for (enum snbt_grammar grammar = SNBT_RECORDED; lines[0] && grammar <= SNBT_LEGACY;
	     grammar++)
		check_round_trip(lines[0], grammar);
	if (lines[0] && lines[1])
		check_prefilter(lines[0], lines[1]);
	return 0;
}
