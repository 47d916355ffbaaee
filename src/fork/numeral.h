/* JSON numbers, read exactly as json-c reads them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A number as it is written: `digits` times ten to the `exponent`. */
struct numeral {
	const char *text, *end;
	uint64_t digits;
	int exponent;
	bool negative;
	bool integer; /* it has no point and no exponent, and `digits` fits an int64_t */
	bool exact;   /* `digits` holds them all */
};

/* False unless a number starts at `text`; also for a very long one, or an integer past 63 bits. */
bool numeral_scan(const char *text, const char *end, struct numeral *numeral);

int64_t numeral_to_integer(const struct numeral *numeral);

/* Correctly rounded. It may be infinite. */
double numeral_to_double(const struct numeral *numeral);
