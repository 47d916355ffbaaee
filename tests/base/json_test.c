#include "base/json.h"
#include "tests/support/scratch.h"

SCRATCH_SUITE(json);

static bool parses(const char *text)
{
	g_autoptr(json_object) value = NULL;

	return json_parse(text, strlen(text), &value, NULL, NULL);
}

Test(json, only_one_whole_value_parses)
{
	cr_assert(parses("{\"a\":[1]} \r") && parses("12") && parses("null"));
	cr_assert_not(parses("{}{}") || parses("{\"a\":") || parses("") || parses("\"\xff\""));
}

Test(json, a_file_may_have_a_byte_order_mark_and_errors_name_the_line)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(json_object) good = NULL;

	scratch_write("good.json", "\xef\xbb\xbf{\"a\":\"b\"}\r\n");
	good = json_file_read("good.json", NULL);
	cr_assert_str_eq(json_get_string(good, "a"), "b");
	scratch_write("bad.json", "{\n\"a\":1,\n?}");
	cr_assert_null(json_file_read("bad.json", &error));
	assert_contains(error->message, "bad.json: line 3");
}

Test(json, the_usual_slips_are_named)
{
	static const char *const cases[][2] = {
		{"{\"a\":1,\n}", "comma before a closing"},
		{"[1, ]", "comma before a closing"},
		{"// note\n{}", "comment"},
		{"{\"a\":1 /* note */}", "comment"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;
		json_object *value;

		cr_assert_not(json_parse(cases[i][0], strlen(cases[i][0]), &value, NULL, &error));
		assert_contains(error->message, cases[i][1]);
	}
}
