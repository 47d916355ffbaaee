/* Without read_ordinary, `diff` of 100,000 moved entities takes 1.3 times the CPU time. */
#include "nbt/numeral.h"

#include <math.h>
#include <string.h>

#include "base/decimal.h"

#define NO_NUMBER ((struct nbt){.type = NBT_END})

struct numeral {
	const char *at, *end;
	bool legacy, negative;
	uint64_t value; /* of the digits read so far */
	bool overflow;
	const char *problem;
};

/* Steps past `c` if it comes next. A letter is given in lower case, and matches in either. */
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

/* Adds a run of digits to the value, and counts them. Underscores at its end are left unread. */
static inline size_t take_digits(struct numeral *numeral, unsigned base)
{
	size_t count = 0;

	for (const char *at = numeral->at; at < numeral->end; at++) {
		unsigned digit = g_ascii_xdigit_value(*at); /* huge if it is no digit */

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

/* Reads the suffix that follows an integer's digits, and checks the range. */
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

/* Reads what follows the whole part, which began at `digits` and may be empty. */
static struct nbt finish_real(struct numeral *numeral, const char *digits)
{
	bool whole = numeral->at > digits, point = take(numeral, '.'), single;
	bool fraction = point && take_digits(numeral, 10) > 0;
	const char *end;
	double value;

	if (!whole && !fraction)
		return NO_NUMBER;
	if (take(numeral, 'e')) {
		take_sign(numeral);
		if (take_digits(numeral, 10) == 0)
			return NO_NUMBER;
	}
	end = numeral->at;
	single = take(numeral, 'f');
	if ((!single && !take(numeral, 'd') && !point && numeral->legacy) ||
	    numeral->at != numeral->end)
		return NO_NUMBER;
	value = decimal_parse_real(digits, end, single);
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
	size_t count = take_digits(numeral, base);

	if (base == 10 && continues_as_real(*numeral))
		return finish_real(numeral, digits);
	if (count == 0)
		return NO_NUMBER;
	if (base == 10 && count > 1 && *digits == '0')
		return refuse(numeral, "an integer cannot have a leading zero");
	return finish_integer(numeral, base == 10, plain);
}

/* Reads NaNd and Infinityf, as Java prints them. */
static struct nbt read_special(const struct numeral *numeral, const char *name, double value)
{
	size_t length = strlen(name);
	char suffix = numeral->end[-1];

	if (numeral->at + length + 1 != numeral->end || strncmp(numeral->at, name, length) != 0 ||
	    (suffix != 'f' && suffix != 'd'))
		return NO_NUMBER;
	return real_of(suffix == 'f', value);
}

/* Reads only numbers as the game prints them, such as -12, 300s and 0.25d. */
static inline struct nbt read_ordinary(const char *word, const char *end, enum nbt_type type)
{
	struct decimal decimal;
	char suffix;

	if (!decimal_scan(word, end, &decimal) || end - decimal.end > 1)
		return NO_NUMBER;
	suffix = decimal.end < end ? *decimal.end : '\0';
	if (suffix == 'd' || suffix == 'f') {
		double value = decimal_to_real(&decimal, suffix == 'f');

		return isinf(value) ? NO_NUMBER : real_of(suffix == 'f', value);
	}
	if (suffix == 'b')
		type = NBT_BYTE;
	else if (suffix == 's')
		type = NBT_SHORT;
	else if (suffix == 'L')
		type = NBT_LONG;
	else if (suffix)
		return NO_NUMBER;
	if (!decimal.integer || decimal.digits >> ((8 << (type - NBT_BYTE)) - 1))
		return NO_NUMBER;
	return (struct nbt){.type = type, .integer = decimal_to_integer(&decimal)};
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
