#include "nbt/numeral.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EXACT_MANTISSA (UINT64_C(1) << 53)
#define EXPONENT_CAP 1000000000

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

static struct nbt *refuse(struct numeral *numeral, const char *problem)
{
	numeral->problem = problem;
	return NULL;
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
static struct nbt *finish_integer(struct numeral *numeral, bool is_signed, enum nbt_type plain)
{
	enum nbt_type type;
	uint64_t most;

	if (!numeral->legacy && numeral->end - numeral->at == 2) {
		if (take(numeral, 'u'))
			is_signed = false;
		else if (take(numeral, 's'))
			is_signed = true;
	}
	type = take_integer_type(numeral, plain);
	if (numeral->at != numeral->end)
		return NULL;
	if (numeral->negative && !is_signed)
		return refuse(numeral, "an unsigned number cannot be negative");
	most = UINT64_MAX >> (64 - (8 << (type - NBT_BYTE)));
	if (is_signed)
		most = most / 2 + numeral->negative;
	if (numeral->overflow || numeral->value > most)
		return refuse(numeral, "number out of range");
	return nbt_new_integer(type,
			       (int64_t)(numeral->negative ? -numeral->value : numeral->value));
}

/* Whether a double lies just between two floats, so that narrowing it could round a second time. */
static bool is_float_tie(double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return (bits & 0x1fffffff) == 0x10000000;
}

/* One operation on two exact doubles is correctly rounded. */
static bool scale_exactly(const struct numeral *mantissa, int64_t exponent, double *value)
{
	static const double powers[] = {1e0,  1e1,  1e2,  1e3,	1e4,  1e5,  1e6,  1e7,
					1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
					1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

	if (mantissa->overflow || mantissa->value > EXACT_MANTISSA ||
	    imaxabs(exponent) >= (int)G_N_ELEMENTS(powers))
		return false;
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
static struct nbt *finish_real(struct numeral *numeral, const char *digits)
{
	bool whole = numeral->at > digits, point = take(numeral, '.'), single;
	int64_t exponent = point ? -(int64_t)take_digits(numeral, 10) : 0;
	const char *digits_end = numeral->at;
	double value;

	if ((!whole && exponent == 0) || (take(numeral, 'e') && !take_exponent(numeral, &exponent)))
		return NULL;
	single = take(numeral, 'f');
	if ((!single && !take(numeral, 'd') && !point && numeral->legacy) ||
	    numeral->at != numeral->end)
		return NULL;
	if (!scale_exactly(numeral, exponent, &value) || (single && is_float_tie(value)))
		value = scale_slowly(digits, digits_end, exponent, single);
	if (isinf(value) && !numeral->legacy)
		return refuse(numeral, "number out of range");
	return nbt_new_number(single ? NBT_FLOAT : NBT_DOUBLE, numeral->negative ? -value : value);
}

static bool continues_as_real(struct numeral ahead)
{
	return take(&ahead, '.') || take(&ahead, 'e') || take(&ahead, 'f') || take(&ahead, 'd');
}

static struct nbt *read_finite(struct numeral *numeral, enum nbt_type plain)
{
	unsigned base = take_base(numeral);
	const char *digits = numeral->at;
	size_t count = base == 10 ? take_digits(numeral, 10) : take_digits(numeral, base);

	if (base == 10 && continues_as_real(*numeral))
		return finish_real(numeral, digits);
	if (count == 0)
		return NULL;
	if (base == 10 && count > 1 && *digits == '0')
		return refuse(numeral, "an integer cannot have a leading zero");
	return finish_integer(numeral, base == 10, plain);
}

/* NaNd and Infinityf, as Java prints them. */
static struct nbt *read_special(const struct numeral *numeral, const char *name, double value)
{
	size_t length = strlen(name);
	char suffix = numeral->end[-1];

	if (numeral->at + length + 1 != numeral->end || strncmp(numeral->at, name, length) != 0 ||
	    (suffix != 'f' && suffix != 'd'))
		return NULL;
	return nbt_new_number(suffix == 'f' ? NBT_FLOAT : NBT_DOUBLE, value);
}

struct nbt *numeral_parse(const char *word, const char *end, enum snbt_grammar grammar,
			  enum nbt_type plain, const char **problem)
{
	struct numeral numeral = {
		.at = word,
		.end = end,
		.legacy = grammar == SNBT_LEGACY,
		.problem = "malformed number",
	};
	struct nbt *tag;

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
