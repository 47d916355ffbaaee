#include <math.h>

#include "base/number.h"
#include "tests/support/scratch.h"

Test(number, notations)
{
	const struct {
		double value;
		const char *text;
	} cases[] = {
		{3, "3.0 3.0"},		{-0.0, "-0.0 -0.0"},	     {1e-5, "0.00001 1.0E-5"},
		{0.001, "0.001 0.001"}, {1.5e7, "15000000.0 1.5E7"}, {-120.25, "-120.25 -120.25"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GString) text = g_string_new(NULL);

		number_append_fixed(text, cases[i].value);
		g_string_append_c(text, ' ');
		number_append_java(text, cases[i].value, false);
		cr_assert_str_eq(text->str, cases[i].text);
	}
}

Test(number, a_float_has_its_own_fewest_digits)
{
	g_autoptr(GString) text = g_string_new(NULL);

	number_append_java(text, 0.085F, true);
	cr_assert_str_eq(text->str, "0.085");
	number_append_java(g_string_truncate(text, 0), nextafterf(7.0385307E-26F, 1), true);
	cr_assert_str_eq(text->str, "7.0385313E-26");
}

Test(number, any_double_reads_back_from_fixed_notation)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int i = 0; i < 5000; i++) {
		g_autoptr(GString) text = g_string_new(NULL);
		double value =
			ldexp(g_rand_double(random) - 0.5, g_rand_int_range(random, -1070, 1020));

		number_append_fixed(text, value);
		cr_assert(g_ascii_strtod(text->str, NULL) == value && !strpbrk(text->str, "eE"),
			  "%s", text->str);
	}
}

Test(number, everyday_numbers_read_back_with_no_digit_to_spare)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	g_autoptr(GString) text = g_string_new(NULL);

	for (int i = 0; i < 20000; i++) {
		double value =
			ldexp(i % 9 ? g_rand_double(random) : 1, g_rand_int_range(random, -30, 50));
		char shorter[100];
		int places;

		number_append_java(g_string_truncate(text, 0), (float)value, true);
		cr_assert(strtof(text->str, NULL) == (float)value, "%s", text->str);
		number_append_fixed(g_string_truncate(text, 0), value);
		cr_assert(g_ascii_strtod(text->str, NULL) == value, "%s", text->str);
		places = (int)strlen(strchr(text->str, '.') + 1);
		g_snprintf(shorter, sizeof shorter, "%.*f", places - 1, value);
		cr_assert(value == floor(value) || g_ascii_strtod(shorter, NULL) != value, "%s",
			  text->str);
	}
}
