/* With strtod alone, `inspect` of 100,000 entities takes 1.4 times the CPU time. */
#include "base/decimal.h"

#include <float.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH_LIMIT 63
#define EXPONENT_DIGITS 3
#define EXACT_DIGITS 19 /* so many always fit in 64 bits */

/* Whether a long double holds 64 bits and rounds as IEEE 754 says; a pair of doubles does not. */
#define WIDE_ENOUGH (LDBL_MANT_DIG == 64 || LDBL_MANT_DIG == 113)

/* These are the powers of ten that a long double holds exactly. */
static const long double powers_of_ten[] = {1e0L,  1e1L,  1e2L,	 1e3L,	1e4L,  1e5L,  1e6L,
					    1e7L,  1e8L,  1e9L,	 1e10L, 1e11L, 1e12L, 1e13L,
					    1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L, 1e20L,
					    1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};

/* Appends the digits at `at` to *value, which may wrap, and returns their end. */
static inline const char *take_digits(const char *at, const char *end, uint64_t *value)
{
	uint64_t sum = *value;

	for (; at < end && *at >= '0' && *at <= '9'; at++)
		sum = sum * 10 + (*at - '0');
	*value = sum;
	return at;
}

/* Does the same eight digits at a time, by joining them into pairs and then into fours. */
static const char *take_many_digits(const char *at, const char *end, uint64_t *value)
{
	for (uint64_t word; end - at >= 8; at += 8) {
		memcpy(&word, at, sizeof(word));
		word = GUINT64_FROM_LE(word) ^ 0x3030303030303030U;
		if ((word | (word + 0x7676767676767676U)) & 0x8080808080808080U)
			break;
		word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffU;
		word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffU;
		*value = *value * 100000000 + (uint32_t)(word * 10000 + (word >> 32));
	}
	return take_digits(at, end, value);
}

/* Reads what follows the E, and returns its end, or NULL if it is malformed or too long. */
static const char *take_exponent(const char *at, const char *end, int *exponent)
{
	bool negative = at < end && *at == '-';
	const char *first = at + (negative || (at < end && *at == '+'));
	uint64_t size = 0;

	at = take_digits(first, end, &size);
	if (at == first || at - first > EXPONENT_DIGITS)
		return NULL;
	*exponent += negative ? -(int)size : (int)size;
	return at;
}

bool decimal_scan(const char *text, const char *end, struct decimal *decimal)
{
	bool negative = text < end && *text == '-';
	const char *first = text + negative, *at, *whole_end;
	uint64_t digits = 0;
	int exponent = 0;
	ptrdiff_t count;

	at = whole_end = take_digits(first, end, &digits);
	count = at - first;
	if (!count || (count > 1 && *first == '0'))
		return false;
	if (at < end && *at == '.') {
		const char *fraction = at + 1;

		at = take_many_digits(fraction, end, &digits);
		if (at == fraction)
			return false;
		exponent = (int)(fraction - at);
		count -= exponent;
		for (; count > EXACT_DIGITS && (*first == '0' || *first == '.'); first++)
			count -= *first == '0';
	}
	if (at < end && (*at == 'e' || *at == 'E'))
		at = take_exponent(at + 1, end, &exponent);
	*decimal = (struct decimal){.text = text,
				    .end = at,
				    .digits = digits,
				    .exponent = exponent,
				    .negative = negative,
				    .integer = at == whole_end,
				    .exact = count <= EXACT_DIGITS};
	return at && at - text <= LENGTH_LIMIT &&
	       (!decimal->integer || (decimal->exact && digits <= INT64_MAX));
}

int64_t decimal_to_integer(const struct decimal *decimal)
{
	return decimal->negative ? -(int64_t)decimal->digits : (int64_t)decimal->digits;
}

/*
 * Both operands are exact, so the long double is correctly rounded. Rounding it again can only go
 * wrong if it lies halfway between two doubles: that is so when reflecting
 * the rounded value about it gives another double.
 */
static bool convert_quickly(const struct decimal *decimal, double *magnitude)
{
	size_t power = abs(decimal->exponent);
	long double wide, mirror;

	if (!WIDE_ENOUGH || !decimal->exact || power >= G_N_ELEMENTS(powers_of_ten))
		return false;
	wide = decimal->exponent < 0 ? decimal->digits / powers_of_ten[power]
				     : decimal->digits * powers_of_ten[power];
	*magnitude = (double)wide;
	mirror = wide + (wide - *magnitude);
	return mirror == wide || mirror != (double)mirror;
}

/* Whether a double lies halfway between two floats, where narrowing it could round wrongly. */
static bool is_float_tie(double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return (bits & 0x1fffffff) == 0x10000000;
}

double decimal_to_real(const struct decimal *decimal, bool single)
{
	double value;

	if (!convert_quickly(decimal, &value) || (single && is_float_tie(value)))
		return decimal_parse_real(decimal->text, decimal->end, single);
	if (single)
		value = (float)value;
	return decimal->negative ? -value : value;
}

double decimal_parse_real(const char *text, const char *end, bool single)
{
	g_autofree char *plain = g_malloc(end - text + 1);
	size_t length = 0;

	for (; text < end; text++)
		if (*text != '_')
			plain[length++] = *text;
	plain[length] = '\0';
	/* The program never sets LC_NUMERIC, so strtof expects a point. */
	return single ? strtof(plain, NULL) : g_ascii_strtod(plain, NULL);
}
