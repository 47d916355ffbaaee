#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A magnitude as d.ddd times ten to the exponent, with no trailing zeros. */
struct decimal {
	char digits[DBL_DECIMAL_DIG + 1];
	int count, exponent;
};

static bool reads_back(const char *text, double magnitude, bool single)
{
	/* Reading a float by way of a double would round twice. LC_NUMERIC is never set. */
	return single ? strtof(text, NULL) == (float)magnitude
		      : g_ascii_strtod(text, NULL) == magnitude;
}

static struct decimal shortest(double magnitude, bool single)
{
	/* Fewer digits than a normal number always keeps show up as trailing zeros. */
	bool normal = magnitude >= (single ? FLT_MIN : DBL_MIN);
	int count = !normal ? 1 : single ? FLT_DIG : DBL_DIG;
	struct decimal decimal = {0};
	char text[G_ASCII_DTOSTR_BUF_SIZE];
	const char *at;

	for (;; count++) {
		char format[] = {'%', '.', '0' + (count - 1) / 10, '0' + (count - 1) % 10, 'e', 0};

		g_ascii_formatd(text, sizeof(text), format, magnitude);
		if (count == DBL_DECIMAL_DIG || reads_back(text, magnitude, single))
			break;
	}
	for (at = text; *at != 'e'; at++)
		if (*at != '.')
			decimal.digits[decimal.count++] = *at;
	decimal.exponent = (int)strtol(at + 1, NULL, 10);
	while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0')
		decimal.count--;
	return decimal;
}

static void append_plain(GString *out, const struct decimal *decimal, int exponent)
{
	int last = MIN(exponent - decimal->count + 1, -1);

	for (int place = MAX(exponent, 0); place >= last; place--) {
		int at = exponent - place;

		g_string_append_c(out, at >= 0 && at < decimal->count ? decimal->digits[at] : '0');
		if (place == 0)
			g_string_append_c(out, '.');
	}
}

static void append(GString *out, double value, bool single, bool fixed)
{
	struct decimal decimal;

	if (signbit(value) && !isnan(value))
		g_string_append_c(out, '-');
	if (!isfinite(value)) {
		g_string_append(out, isnan(value) ? "NaN" : "Infinity");
		return;
	}
	decimal = shortest(fabs(value), single);
	if (fixed || (decimal.exponent >= -3 && decimal.exponent < 7)) {
		append_plain(out, &decimal, decimal.exponent);
	} else {
		append_plain(out, &decimal, 0);
		g_string_append_printf(out, "E%d", decimal.exponent);
	}
}

void number_append_fixed(GString *out, double value)
{
	append(out, value, false, true);
}

void number_append_java(GString *out, double value, bool single)
{
	append(out, value, single, false);
}

struct number_text number_brief(double value)
{
	struct number_text number;

	/* Adding zero turns -0 into 0. */
	g_ascii_formatd(number.text, sizeof(number.text), "%.6g", value + 0.0);
	return number;
}
