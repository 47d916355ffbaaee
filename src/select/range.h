/* The game's ranges, which include both ends: 3, 3.., ..5 and 3..5. */
#pragma once

#include "base/error.h"

enum range_kind {
	RANGE_INTEGER, /* of 32 bits */
	RANGE_REAL,
	RANGE_ANGLE, /* real, and its ends may be in either order */
};

struct range {
	double min, max; /* an open end is infinite */
};

/* The range that starts at *cursor, which moves past it only on success. */
bool range_read(const char **cursor, enum range_kind kind, struct range *range, GError **error);

/* A single number, spelled as the end of a range is: with no exponent and no plus sign. */
bool range_read_number(const char **cursor, enum range_kind kind, double *value, GError **error);

bool range_contains(struct range range, double value);
/* In degrees, going round from `min` to `max`: 170..-170 holds 180. */
bool range_contains_angle(struct range range, double degrees);
