#include "base/coordinate.h"

#include <criterion/criterion.h>
#include <float.h>
#include <glib.h>

Test(coordinate, floors_and_has_no_exponent)
{
	static const struct {
		double value;
		int decimals;
		const char *text;
	} cases[] = {
		{1234567.5, 1, "1234567.5"},
		{29999999.99, 1, "29999999.9"},
		{70, 1, "70"},
		{100, 0, "100"},
		{-41.55, 1, "-41.6"},
		{-41.5, 0, "-42"},
		{-41, 0, "-41"},
		{-99.99, 1, "-100"},
		{-1e-9, 1, "-0.1"},
		{1e-9, 1, "0"},
		{-0.0, 1, "0"},
		{0.29, 2, "0.29"},
		{1e-7, COORDINATE_EXACT, "0.0000001"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		struct coordinate_text got = coordinate_text(cases[i].value, cases[i].decimals);

		cr_assert_str_eq(got.text, cases[i].text, "%s is not %s", got.text, cases[i].text);
	}
}

Test(coordinate, the_longest_read_back)
{
	const double values[] = {-DBL_MAX, -DBL_MIN, DBL_TRUE_MIN};

	for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
		cr_assert(g_ascii_strtod(coordinate_text(values[i], COORDINATE_EXACT).text, NULL) ==
			  values[i]);
}
