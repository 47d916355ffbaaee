#include "base/decimal.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Both at the end of the input and before more, since digits are read eight at a time. */
static void agrees_with_strtod(const char *number)
{
	g_autofree char *text = g_strconcat(number, ",12345678", NULL);
	const char *end = text + strlen(number);
	double expected = g_ascii_strtod(number, NULL);

	for (size_t more = 0; more <= 9; more += 9) {
		struct decimal decimal;
		double value;

		if (!decimal_scan(text, end + more, &decimal) || decimal.end != end)
			cr_assert_fail("%s was not read", number);
		value = decimal_to_real(&decimal, false);
		if (value != expected || !signbit(value) != !signbit(expected) ||
		    decimal_to_real(&decimal, true) != strtof(number, NULL))
			cr_assert_fail("%s became %.17g", number, value);
	}
}

Test(decimal, every_length_and_power_agrees_with_strtod)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int i = 0; i < 100000; i++) {
		g_autoptr(GString) text = g_string_new(i % 2 ? "-" : "");
		int count = g_rand_int_range(random, 2, 23),
		    whole = g_rand_int_range(random, 1, count);

		for (int at = 0; at < count; at++)
			g_string_append_printf(text, "%s%d", at == whole ? "." : "",
					       g_rand_int_range(random, !at && whole > 1, 10));
		if (i % 3)
			g_string_append_printf(text, "E%d", g_rand_int_range(random, -30, 45));
		agrees_with_strtod(text->str);
	}
}

Test(decimal, numbers_about_halfway_between_two_doubles_agree_with_strtod)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);

	for (int i = 0; i < 30000; i++) {
		double value = ldexp(1 + g_rand_double(random), g_rand_int_range(random, -30, 140));
		long double halfway = ((long double)value + nextafter(value, INFINITY)) / 2;
		char text[64];

		snprintf(text, sizeof(text), "%.*Le", 16 + i % 3, halfway);
		agrees_with_strtod(text);
	}
}

Test(decimal, zeros_ties_and_carries_agree_with_strtod)
{
	const char *const numbers[] = {"0",
				       "-0.0",
				       "0.0e27",
				       "59.0",
				       "0.5",
				       "1e27",
				       "1e-27",
				       "9007199254740993",
				       "9007199254740995.0",
				       "0.99999999999999999",
				       "9.999999999999999999e45",
				       "16777217.0"};

	for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
		agrees_with_strtod(numbers[i]);
}
