/* Reads decimal numbers, for JSON and for SNBT. base/number.h prints them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A number as it is written: `digits` times ten to the `exponent`. */
struct decimal {
	const char *text, *end;
	uint64_t digits;
	int exponent;
	bool negative;
	bool integer; /* it has no point and no exponent, and `digits` fits an int64_t */
	bool exact;   /* `digits` holds them all */
};

/*
 * Reads the number at `text`, in JSON's grammar. It returns false if there is none, if it is very
 * long, or if it is an integer of more than 63 bits.
 */
bool decimal_scan(const char *text, const char *end, struct decimal *decimal);

int64_t decimal_to_integer(const struct decimal *decimal);

/* Rounds correctly to a double, or with `single` to a float. The result may be infinite. */
double decimal_to_real(const struct decimal *decimal, bool single);

/* Rounds in the same way a number of any length, which the caller has checked. It skips each _. */
double decimal_parse_real(const char *text, const char *end, bool single);
