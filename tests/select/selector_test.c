#include "select/selector.h"

#include <math.h>

#include "tests/support/scratch.h"

static struct selector *parse(const char *text)
{
	g_autoptr(GError) error = NULL;
	struct selector *selector = selector_parse(text, SNBT_MODERN, &error);

	cr_assert(selector, "%s: %s", text, error ? error->message : "");
	return selector;
}

static bool range_parse(const char *text, enum range_kind kind, struct range *range, GError **error)
{
	return range_read(&text, kind, range, error) && !*text;
}

Test(selector, ranges)
{
	static const char *const bad[] = {"",	 "..",	"5..1", "1.5",	 "1e3",
					  "1-2", "1 2", "+1",	"1...2", "2147483648"};
	struct range range;

	cr_assert(range_parse("-2147483648..", RANGE_INTEGER, &range, NULL));
	cr_assert(range.min == INT32_MIN && isinf(range.max));
	cr_assert(range_parse("...5", RANGE_REAL, &range, NULL));
	cr_assert(range_contains(range, 0.5) && !range_contains(range, 0.51));
	cr_assert(range_parse("170..-170", RANGE_ANGLE, &range, NULL));
	cr_assert(range_contains_angle(range, 540) && !range_contains_angle(range, 0));
	for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
		cr_assert_not(range_parse(bad[i], RANGE_INTEGER, &range, NULL), "%s", bad[i]);
}

Test(selector, facts_for_a_command)
{
	static const struct {
		const char *text;
		bool single, players_only, one_dimension;
	} cases[] = {
		{"@e", false, false, false},
		{" @a[] ", false, true, false},
		{"@p[limit=2]", false, true, false},
		{"@r", true, true, false},
		{"@s[type=!cow,type=!#x:y]", true, false, false},
		{"@n[ dx = -1.5 , ]", true, false, true},
		{"@e[type=player,limit=1]", true, true, false},
		{"@e[type=#a,type=cow,team=!a,team=b]", false, false, false},
		{"@e[level=1..,distance=..3]", false, true, true},
		{"Steve", true, true, false},
		{"0-0-0-0-A", true, false, false},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(selector_t) selector = parse(cases[i].text);

		cr_assert_eq(selector->limit == 1, cases[i].single, "%s", cases[i].text);
		cr_assert_eq(selector->players_only, cases[i].players_only, "%s", cases[i].text);
		cr_assert_eq(selector->one_dimension, cases[i].one_dimension, "%s", cases[i].text);
	}
}

Test(selector, a_cursor_stops_after_the_selector)
{
	const char *cursor = "@e[name='a ]\\'',nbt={a:\"]\"},predicate=p] run say";
	g_autoptr(selector_t) selector = selector_read(&cursor, SNBT_LEGACY, NULL);

	cr_assert_str_eq(cursor, " run say");
	cr_assert_str_eq(g_array_index(selector->terms, struct selector_term, 0).text, "a ]'");
	cr_assert(selector_uses(selector, SELECTOR_PREDICATE));
}

Test(selector, errors_give_the_column)
{
	static const char *const cases[][2] = {
		{"@x", "expected @a, @e, @n, @p, @r or @s at column 1"},
		{"@e[", "expected ',' or ']' at column 4"},
		{"@e[typo=cow]", "unknown argument 'typo' at column 4"},
		{"@e[type]", "expected '=' at column 8"},
		{"@e[type=Cow]", "lower case at column 9"},
		{"@e[type=cow,type=!pig]", "'type' cannot be given again at column 13"},
		{"@e[type=!cow,type=pig]", "negated too at column 14"},
		{"@e[x=1,x=2]", "given again at column 8"},
		{"@a[type=cow]", "@a takes no 'type' at column 4"},
		{"@s[limit=1]", "@s takes no 'limit' at column 4"},
		{"@e[limit=0]", "at least 1 at column 10"},
		{"@e[limit=!1]", "expected a number at column 10"},
		{"@e[distance=-1..]", "cannot be negative at column 13"},
		{"@e[sort=best]", "furthest, random at column 9"},
		{"@e[name=\"é\",tag=\"a\"]", "'tag' takes no quotes at column 17"},
		{"@e[name=\"a", "expected a closing \" at column 11"},
		{"@e[nbt={a:\"é\",b:}]", " at column 17"},
		{"@e[scores={a=1.5}]", "integer at column 14"},
		{"@e [type=cow]", "after the selector at column 4"},
		{"a_name_of_17_long", "player's name at column 1"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;

		cr_assert_null(selector_parse(cases[i][0], SNBT_MODERN, &error), "%s", cases[i][0]);
		cr_assert(g_str_has_suffix(error->message, cases[i][1]), "%s: %s", cases[i][0],
			  error->message);
	}
}

Test(selector, damaged_text_is_read_or_refused)
{
	const char *whole = "@e[type=!#a:b,name=\"é\\\"\",nbt=!{a:[1b]},scores={k=1..2},x=-1.5,"
			    "advancements={a/b=true,c={d=false}},y_rotation=9..-9,sort=random]";
	g_autoptr(GRand) random = g_rand_new_with_seed(7);
	int length = (int)strlen(whole);

	selector_free(parse(whole));
	for (int round = 0; round < 3000; round++) {
		g_autofree char *text = g_strndup(whole, g_rand_int_range(random, 1, length + 1));
		g_autoptr(GError) error = NULL;
		g_autoptr(selector_t) selector = NULL;

		text[g_rand_int(random) % strlen(text)] = whole[g_rand_int(random) % length];
		selector = selector_parse(text, SNBT_MODERN, &error);
		cr_assert(selector ? !error : strstr(error->message, " at column ") != NULL);
	}
}
