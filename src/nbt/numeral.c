#include "nbt/numeral.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EXACT_MANTISSA (UINT64_C(1) << 53)
#define EXPONENT_CAP 1000000000
/* So many decimal digits always fit in 64 bits. */
#define SAFE_DIGITS 19
#define NO_NUMBER ((struct nbt){.type = NBT_END})

struct numeral {
	const char *at, *end;
	bool legacy, negative;
	uint64_t value; /* of the digits read so far */
	bool overflow;
	const char *problem;
};

/* `c` is no capital, and a letter matches in either case. */
static inline bool take(struct numeral *numeral, char c)
{
	if (numeral->at == numeral->end ||
	    (*numeral->at != c && !(c >= 'a' && *numeral->at == c - 'a' + 'A')))
		return false;
	numeral->at++;
	return true;
}

static inline bool take_sign(struct numeral *numeral)
{
	return !take(numeral, '+') && take(numeral, '-');
}

static inline unsigned digit_value(char c)
{
	return c >= '0' && c <= '9' ? c - '0' : g_ascii_isxdigit(c) ? (c | 0x20) - 'a' + 10 : 16;
}

/* Adds a run of digits to the value, and counts them. Underscores at its end are left unread. */
static inline size_t take_digits(struct numeral *numeral, unsigned base)
{
	size_t count = 0;

	for (const char *at = numeral->at; at < numeral->end; at++) {
		unsigned digit = digit_value(*at);

		if (*at == '_' && count > 0 && !numeral->legacy)
			continue;
		if (digit >= base)
			break;
		numeral->overflow |= __builtin_mul_overflow(numeral->value, base, &numeral->value);
		numeral->overflow |= __builtin_add_overflow(numeral->value, digit, &numeral->value);
		numeral->at = at + 1;
		count++;
	}
	return count;
}

static struct nbt refuse(struct numeral *numeral, const char *problem)
{
	numeral->problem = problem;
	return NO_NUMBER;
}

static struct nbt real_of(bool single, double value)
{
	return (struct nbt){.type = single ? NBT_FLOAT : NBT_DOUBLE,
			    .real = single ? (float)value : value};
}

static unsigned take_base(struct numeral *numeral)
{
	struct numeral ahead = *numeral;
	unsigned base = 10;

	if (numeral->legacy || !take(&ahead, '0'))
		return base;
	if (take(&ahead, 'x'))
		base = 16;
	else if (take(&ahead, 'b') && ahead.at < ahead.end) /* 0b alone is a byte */
		base = 2;
	if (base != 10)
		numeral->at = ahead.at;
	return base;
}

static enum nbt_type take_integer_type(struct numeral *numeral, enum nbt_type plain)
{
	if (take(numeral, 'b'))
		return NBT_BYTE;
	if (take(numeral, 's'))
		return NBT_SHORT;
	if (take(numeral, 'l'))
		return NBT_LONG;
	return !numeral->legacy && take(numeral, 'i') ? NBT_INT : plain;
}

/* What follows an integer's digits. */
static struct nbt finish_integer(struct numeral *numeral, bool is_signed, enum nbt_type plain)
{
	enum nbt_type type;
	uint64_t most, value;
	int spare;

	if (!numeral->legacy && numeral->end - numeral->at == 2) {
		if (take(numeral, 'u'))
			is_signed = false;
		else if (take(numeral, 's'))
			is_signed = true;
	}
	type = take_integer_type(numeral, plain);
	if (numeral->at != numeral->end)
		return NO_NUMBER;
	if (numeral->negative && !is_signed)
		return refuse(numeral, "an unsigned number cannot be negative");
	spare = 64 - (8 << (type - NBT_BYTE));
	most = UINT64_MAX >> spare;
	if (is_signed)
		most = most / 2 + numeral->negative;
	if (numeral->overflow || numeral->value > most)
		return refuse(numeral, "number out of range");
	value = numeral->negative ? -numeral->value : numeral->value;
	return (struct nbt){.type = type, .integer = (int64_t)(value << spare) >> spare};
}

/* Whether a double lies just between two floats, so that narrowing it could round a second time. */
static bool is_float_tie(double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return (bits & 0x1fffffff) == 0x10000000;
}

/* The quotient has over 60 bits, and its last says whether any were lost, so it rounds just once.
 */
static double divide_wide(uint64_t mantissa, uint64_t divisor)
{
	int shift = 62 + __builtin_clzll(mantissa) - __builtin_clzll(divisor);
	__uint128_t wide = (__uint128_t)mantissa << shift;
	uint64_t quotient = wide / divisor;

	return ldexp((double)(quotient | ((__uint128_t)quotient * divisor != wide)), -shift);
}

/* One operation on two exact doubles is correctly rounded. */
static bool scale_exactly(const struct numeral *mantissa, int64_t exponent, double *value)
{
	static const double powers[] = {1e0,  1e1,  1e2,  1e3,	1e4,  1e5,  1e6,  1e7,
					1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
					1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

	if (mantissa->overflow || imaxabs(exponent) >= (int)G_N_ELEMENTS(powers))
		return false;
	if (mantissa->value > EXACT_MANTISSA) {
		if (exponent >= 0 || exponent < -SAFE_DIGITS)
			return false;
		*value = divide_wide(mantissa->value, (uint64_t)powers[-exponent]);
		return true;
	}
	*value = exponent < 0 ? (double)mantissa->value / powers[-exponent]
			      : (double)mantissa->value * powers[exponent];
	return true;
}

/* The point is left out, so the locale has no say. */
static double scale_slowly(const char *digits, const char *end, int64_t exponent, bool single)
{
	char small[64];
	size_t size = end - digits + sizeof("e-9223372036854775808");
	g_autofree char *large = size > sizeof(small) ? g_malloc(size) : NULL;
	char *last = (large ? large : small) + size - 1, *text = last;

	*text = '\0';
	for (int64_t rest = imaxabs(exponent); rest > 0 || text == last; rest /= 10)
		*--text = '0' + rest % 10;
	*--text = exponent < 0 ? '-' : '+';
	*--text = 'e';
	while (end > digits)
		if (g_ascii_isdigit(*--end))
			*--text = *end;
	return single ? strtof(text, NULL) : strtod(text, NULL);
}

static bool take_exponent(struct numeral *numeral, int64_t *exponent)
{
	struct numeral part = {.at = numeral->at, .end = numeral->end, .legacy = numeral->legacy};
	bool negative = take_sign(&part);

	if (take_digits(&part, 10) == 0)
		return false;
	if (part.overflow || part.value > EXPONENT_CAP)
		part.value = EXPONENT_CAP;
	*exponent += negative ? -(int64_t)part.value : (int64_t)part.value;
	numeral->at = part.at;
	return true;
}

/* What follows the whole part, which began at `digits` and may be empty. */
static struct nbt finish_real(struct numeral *numeral, const char *digits)
{
	bool whole = numeral->at > digits, point = take(numeral, '.'), single;
	int64_t exponent = point ? -(int64_t)take_digits(numeral, 10) : 0;
	const char *digits_end = numeral->at;
	double value;

	if ((!whole && exponent == 0) || (take(numeral, 'e') && !take_exponent(numeral, &exponent)))
		return NO_NUMBER;
	single = take(numeral, 'f');
	if ((!single && !take(numeral, 'd') && !point && numeral->legacy) ||
	    numeral->at != numeral->end)
		return NO_NUMBER;
	if (!scale_exactly(numeral, exponent, &value) || (single && is_float_tie(value)))
		value = scale_slowly(digits, digits_end, exponent, single);
	if (isinf(value) && !numeral->legacy)
		return refuse(numeral, "number out of range");
	return real_of(single, numeral->negative ? -value : value);
}

static bool continues_as_real(struct numeral ahead)
{
	return take(&ahead, '.') || take(&ahead, 'e') || take(&ahead, 'f') || take(&ahead, 'd');
}

static struct nbt read_finite(struct numeral *numeral, enum nbt_type plain)
{
	unsigned base = take_base(numeral);
	const char *digits = numeral->at;
	size_t count = base == 10 ? take_digits(numeral, 10) : take_digits(numeral, base);

	if (base == 10 && continues_as_real(*numeral))
		return finish_real(numeral, digits);
	if (count == 0)
		return NO_NUMBER;
	if (base == 10 && count > 1 && *digits == '0')
		return refuse(numeral, "an integer cannot have a leading zero");
	return finish_integer(numeral, base == 10, plain);
}

/* NaNd and Infinityf, as Java prints them. */
static struct nbt read_special(const struct numeral *numeral, const char *name, double value)
{
	size_t length = strlen(name);
	char suffix = numeral->end[-1];

	if (numeral->at + length + 1 != numeral->end || strncmp(numeral->at, name, length) != 0 ||
	    (suffix != 'f' && suffix != 'd'))
		return NO_NUMBER;
	return real_of(suffix == 'f', value);
}

static inline const char *add_digits(const char *at, uint64_t *value)
{
	for (; *at >= '0' && *at <= '9'; at++)
		*value = *value * 10 + (*at - '0');
	return at;
}

/* A short cut for numbers as the game prints them, such as -12, 300s and 0.25d. */
static inline struct nbt read_ordinary(const char *word, const char *end, enum nbt_type type)
{
	bool negative = *word == '-';
	uint64_t value = 0;
	const char *digits = word + negative, *point = add_digits(digits, &value), *at = point;
	double real;

	if (point == digits)
		return NO_NUMBER;
	if (*point == '.') {
		at = add_digits(point + 1, &value);
		if (at + 1 != end || (*at != 'd' && *at != 'f') || at - digits > SAFE_DIGITS + 1 ||
		    !scale_exactly(&(struct numeral){.value = value}, point + 1 - at, &real) ||
		    (*at == 'f' && is_float_tie(real)))
			return NO_NUMBER;
		return real_of(*at == 'f', negative ? -real : real);
	}
	if (at != end)
		type = *at == 'b'   ? NBT_BYTE
		       : *at == 's' ? NBT_SHORT
		       : *at == 'L' ? NBT_LONG
				    : NBT_END;
	if (type == NBT_END || end - at > 1 || at - digits > (*digits == '0' ? 1 : SAFE_DIGITS) ||
	    value >> ((8 << (type - NBT_BYTE)) - 1))
		return NO_NUMBER;
	return (struct nbt){.type = type, .integer = negative ? -(int64_t)value : (int64_t)value};
}

G_GNUC_NO_INLINE static struct nbt read_any(const char *word, const char *end,
					    enum snbt_grammar grammar, enum nbt_type plain,
					    const char **problem)
{
	struct numeral numeral = {
		.at = word,
		.end = end,
		.legacy = grammar == SNBT_LEGACY,
		.problem = "malformed number",
	};
	struct nbt tag;

	numeral.negative = take_sign(&numeral);
	if (grammar == SNBT_RECORDED && *word == 'N')
		tag = read_special(&numeral, "NaN", NAN);
	else if (grammar == SNBT_RECORDED && *numeral.at == 'I')
		tag = read_special(&numeral, "Infinity", numeral.negative ? -INFINITY : INFINITY);
	else
		tag = read_finite(&numeral, plain);
	*problem = numeral.problem;
	return tag;
}

struct nbt numeral_parse(const char *word, const char *end, enum snbt_grammar grammar,
			 enum nbt_type plain, const char **problem)
{
	struct nbt tag = read_ordinary(word, end, plain);

	return tag.type != NBT_END ? tag : read_any(word, end, grammar, plain, problem);
}
