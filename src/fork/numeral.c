#include "fork/numeral.h"

#include <float.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH_LIMIT 63
#define EXPONENT_DIGITS 3
#define EXACT_DIGITS 19 /* so many always fit in 64 bits */

/* Whether a long double holds 64 bits and rounds as IEEE 754 says; a pair of doubles does not. */
#define WIDE_ENOUGH (LDBL_MANT_DIG == 64 || LDBL_MANT_DIG == 113)

/* Those that 64 bits hold exactly. */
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

/* The same for a long run: eight at a time, joined into pairs, then fours, then one. */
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

/* From just past the E. NULL if it is malformed or too long. */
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

bool numeral_scan(const char *text, const char *end, struct numeral *numeral)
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
	*numeral = (struct numeral){.text = text,
				    .end = at,
				    .digits = digits,
				    .exponent = exponent,
				    .negative = negative,
				    .integer = at == whole_end,
				    .exact = count <= EXACT_DIGITS};
	return at && at - text <= LENGTH_LIMIT &&
	       (!numeral->integer || (numeral->exact && digits <= INT64_MAX));
}

int64_t numeral_to_integer(const struct numeral *numeral)
{
	return numeral->negative ? -(int64_t)numeral->digits : (int64_t)numeral->digits;
}

/*
 * Both operands are exact, so the long double is correctly rounded. Rounding it again can only go
 * wrong if it lies halfway between two doubles: then its mirror image of the one is the other.
 */
static bool convert_quickly(const struct numeral *numeral, double *magnitude)
{
	size_t power = abs(numeral->exponent);
	long double wide, mirror;

	if (!WIDE_ENOUGH || !numeral->exact || power >= G_N_ELEMENTS(powers_of_ten))
		return false;
	wide = numeral->exponent < 0 ? numeral->digits / powers_of_ten[power]
				     : numeral->digits * powers_of_ten[power];
	*magnitude = (double)wide;
	mirror = wide + (wide - *magnitude);
	return mirror == wide || mirror != (double)mirror;
}

double numeral_to_double(const struct numeral *numeral)
{
	char text[LENGTH_LIMIT + 1];
	double magnitude;

	/* To json-c, -0 is an integer, and so has no sign. */
	if (numeral->integer)
		return (double)numeral_to_integer(numeral);
	if (convert_quickly(numeral, &magnitude))
		return numeral->negative ? -magnitude : magnitude;
	memcpy(text, numeral->text, numeral->end - numeral->text);
	text[numeral->end - numeral->text] = '\0';
	return g_ascii_strtod(text, NULL);
}
