/* Three-valued logic, for a test that cannot always be decided. */
#pragma once

#include <stdbool.h>

/* In this order, "and" is the lesser of two values and "or" is the greater. */
enum truth {
	TRUTH_NO,
	TRUTH_UNKNOWN,
	TRUTH_YES
};

static inline enum truth truth_of(bool yes)
{
	return yes ? TRUTH_YES : TRUTH_NO;
}

static inline enum truth truth_and(enum truth a, enum truth b)
{
	return a < b ? a : b;
}

static inline enum truth truth_or(enum truth a, enum truth b)
{
	return a > b ? a : b;
}

/* The opposite of an unknown is unknown too. */
static inline enum truth truth_not(enum truth a)
{
	return TRUTH_YES - a;
}
