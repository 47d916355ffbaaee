/* With strtod alone, `inspect` of 100,000 entities takes 1.4 times the CPU time. */
#include "base/decimal.h"

#include <float.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH_LIMIT 63
#define EXPONENT_DIGITS 3
#define EXACT_DIGITS 19 /* so many always fit in 64 bits */

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* A power of ten is `factor` times two to the `exponent`, but for less than one in `factor`. */
struct power {
	uint64_t factor; /* its top bit is set */
	int exponent;
};

/* Ten to the n is five to the n times two to the n, and 64 bits hold five to the 27th. */
#define POWER_LIMIT 27
#define FIVE_IF(n, bit, power) ((n) & (bit) ? UINT64_C(power) : 1)
#define FIVE_TO(n) \
	(FIVE_IF(n, 1, 5) * FIVE_IF(n, 2, 25) * FIVE_IF(n, 4, 625) * FIVE_IF(n, 8, 390625) * \
	 FIVE_IF(n, 16, 152587890625))
#define SPARE_BITS(n) __builtin_clzll(FIVE_TO(n))
#define UP(n) [POWER_LIMIT + (n)] = {FIVE_TO(n) << SPARE_BITS(n), (n)-SPARE_BITS(n)}
#define DOWN(n) \
	[POWER_LIMIT - (n)] = {((__uint128_t)1 << (127 - SPARE_BITS(n))) / FIVE_TO(n), \
			       SPARE_BITS(n) - 127 - (n)}
#define THREE(n) UP(n), DOWN(n), UP((n) + 1), DOWN((n) + 1), UP((n) + 2), DOWN((n) + 2)

static const struct power powers_of_ten[2 * POWER_LIMIT + 1] = {
	UP(0),	   THREE(1),  THREE(4),	 THREE(7),  THREE(10),
	THREE(13), THREE(16), THREE(19), THREE(22), THREE(25)};

/* Appends the digits at `at` to *value, which may wrap, and returns their end. */
static inline const char *take_digits(const char *at, const char *end, uint64_t *value)
{
	uint64_t sum = *value;

	for (; at < end && *at >= '0' && *at <= '9'; at++)
		sum = sum * 10 + (*at - '0');
	*value = sum;
	return at;
}

/* The number that eight digit values spell, found by joining them into pairs and then fours. */
static inline uint32_t join_digits(uint64_t word)
{
	word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffU;
	word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffU;
	return (uint32_t)(word * 10000 + (word >> 32));
}

/* As take_digits, eight at a time, so that no branch depends on how many the last eight hold. */
static inline const char *take_many_digits(const char *at, const char *end, uint64_t *value)
{
	static const uint32_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};

	for (uint64_t word, others; end - at >= 8; at += 8) {
		memcpy(&word, at, sizeof(word));
		word = GUINT64_FROM_LE(word) ^ EACH_BYTE('0');
		others = (word | (word + EACH_BYTE(0x80 - 10))) & EACH_BYTE(0x80);
		if (others) {
			unsigned count = __builtin_ctzll(others) / 8;

			*value =
				*value * scales[count] + join_digits(word << (56 - 8 * count) << 8);
			return at + count;
		}
		*value = *value * 100000000 + join_digits(word);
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
 * The top 64 bits of the product fall short of the true value by less than 2, or by less than 4
 * once shifted. That decides the rounding unless they lie about halfway between two doubles.
 */
static inline bool convert_quickly(const struct decimal *decimal, double *value)
{
	const unsigned dropped = 64 - DBL_MANT_DIG, half = 1U << (dropped - 1);
	uint64_t bits = (uint64_t)decimal->negative << 63;

	if (!decimal->exact || abs(decimal->exponent) > POWER_LIMIT)
		return false;
	if (decimal->digits) {
		struct power power = powers_of_ten[POWER_LIMIT + decimal->exponent];
		int zeros = __builtin_clzll(decimal->digits);
		uint64_t top = (__uint128_t)(decimal->digits << zeros) * power.factor >> 64;
		int shift = !(top >> 63), exponent = power.exponent + 127 - zeros - shift;
		unsigned rest = (top << shift) % (2 * half);

		if (half - rest < 4)
			return false;
		/* The mantissa's leading bit adds the one that the exponent's bias lacks here. */
		bits += (uint64_t)(exponent + DBL_MAX_EXP - 2) << (DBL_MANT_DIG - 1);
		bits += (top << shift >> dropped) + (rest > half);
	}
	memcpy(value, &bits, sizeof(bits));
	return true;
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
	return single ? (float)value : value;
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
