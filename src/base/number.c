/* Without shortest_quickly, printing an entity's SNBT takes 4.4 times the CPU time. */
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Within these, a mantissa times a power of ten fits in 128 bits. */
#define QUICK_SHIFT_LIMIT 100
#define QUICK_PLACES_LIMIT 21
#define LOG10_OF_2 19728 /* in 65536ths */

/* A magnitude as d.ddd times ten to the exponent, with no trailing zeros. */
struct scientific {
	char digits[DBL_DECIMAL_DIG + 1];
	int count, exponent;
};

static bool reads_back(const char *text, double magnitude, bool single)
{
	/* Reading a float by way of a double would round twice. LC_NUMERIC is never set. */
	return single ? strtof(text, NULL) == (float)magnitude
		      : g_ascii_strtod(text, NULL) == magnitude;
}

static struct scientific scientific_of(uint64_t scaled, int places)
{
	struct scientific decimal = {.exponent = -places};
	char text[sizeof(decimal.digits)], *end = text + sizeof(text), *first = end;

	for (; scaled && scaled % 10000 == 0; scaled /= 10000)
		decimal.exponent += 4;
	for (; scaled && scaled % 10 == 0; scaled /= 10)
		decimal.exponent++;
	do
		*--first = (char)('0' + scaled % 10);
	while (scaled /= 10);
	decimal.count = (int)(end - first);
	decimal.exponent += decimal.count - 1;
	memcpy(decimal.digits, first, decimal.count);
	return decimal;
}

/*
 * This handles everyday magnitudes in exact integer arithmetic, and returns false for the rest. It
 * adds decimal places until the rounded value is nearer to this number than to its neighbours.
 */
static bool shortest_quickly(double magnitude, bool single, struct scientific *decimal)
{
	static const uint64_t powers[] = {1e0,	1e1,  1e2,  1e3,  1e4,	1e5,  1e6,  1e7,  1e8, 1e9,
					  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};
	int bits = single ? FLT_MANT_DIG : DBL_MANT_DIG, exponent;
	double fraction = frexp(single ? (float)magnitude : magnitude, &exponent);
	int shift = bits - exponent, places = 0;
	/* Below a power of two, the neighbour is half as far. */
	unsigned below = fraction == 0.5 ? 4 : 2;
	__uint128_t scaled, gap = 1, one;

	if (!isfinite(fraction) || shift < 1 || shift > QUICK_SHIFT_LIMIT)
		return false;
	scaled = (uint64_t)ldexp(fraction, bits);
	one = (__uint128_t)1 << shift;
	if (scaled & (one - 1)) { /* fewer digits than it always keeps show up as trailing zeros */
		places = (single ? FLT_DIG : DBL_DIG) - 1 - (exponent * LOG10_OF_2 >> 16);
		places = CLAMP(places, 0, (int)G_N_ELEMENTS(powers) - 1);
		gap = powers[places];
		scaled *= gap;
	}
	for (; places <= QUICK_PLACES_LIMIT; places++, scaled *= 10, gap *= 10) {
		__uint128_t whole = scaled >> shift, rest = scaled & (one - 1);
		bool up = 2 * rest > one || (2 * rest == one && whole & 1);

		if ((up ? 2 * (one - rest) : below * rest) < gap) {
			*decimal = scientific_of((uint64_t)whole + up, places);
			return true;
		}
	}
	return false;
}

static struct scientific shortest(double magnitude, bool single)
{
	/* Fewer digits than a normal number always keeps show up as trailing zeros. */
	bool normal = magnitude >= (single ? FLT_MIN : DBL_MIN);
	int kept = single ? FLT_DIG : DBL_DIG, count = normal ? kept : 1;
	struct scientific decimal = {0};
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

static void append_plain(GString *out, const struct scientific *decimal, int exponent)
{
	int last = MIN(exponent - decimal->count + 1, -1);
	char text[DBL_MAX_10_EXP + 2 * DBL_DECIMAL_DIG + 8], *next = text;

	for (int place = MAX(exponent, 0); place >= last; place--) {
		int at = exponent - place;

		*next++ = at >= 0 && at < decimal->count ? decimal->digits[at] : '0';
		if (place == 0)
			*next++ = '.';
	}
	g_string_append_len(out, text, next - text);
}

static void append(GString *out, double value, bool single, bool fixed)
{
	struct scientific decimal;

	if (signbit(value) && !isnan(value))
		g_string_append_c(out, '-');
	if (!isfinite(value)) {
		g_string_append(out, isnan(value) ? "NaN" : "Infinity");
		return;
	}
	if (!shortest_quickly(fabs(value), single, &decimal))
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
