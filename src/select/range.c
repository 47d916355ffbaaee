#include "select/range.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static size_t number_length(const char *text)
{
	size_t length = 0;

	while (g_ascii_isdigit(text[length]) || text[length] == '-' ||
	       (text[length] == '.' && text[length + 1] != '.'))
		length++;
	return length;
}

bool range_read_number(const char **cursor, enum range_kind kind, double *value, GError **error)
{
	size_t length = number_length(*cursor);
	g_autofree char *text = g_strndup(*cursor, length);
	char *end;
	double number = g_ascii_strtod(text, &end);

	if (!length)
		return fail(error, ERROR_INPUT, "expected a number");
	if (*end || !isfinite(number))
		return fail(error, ERROR_INPUT, "'%s' is not a number", text);
	if (kind == RANGE_INTEGER &&
	    (strchr(text, '.') || number < INT32_MIN || number > INT32_MAX))
		return fail(error, ERROR_INPUT, "'%s' is not a 32-bit integer", text);
	*value = number;
	*cursor += length;
	return true;
}

bool range_read(const char **cursor, enum range_kind kind, struct range *range, GError **error)
{
	const char *at = *cursor;
	struct range read = {.min = -INFINITY, .max = INFINITY};

	if (number_length(at) && !range_read_number(&at, kind, &read.min, error))
		return false;
	if (strncmp(at, "..", 2) == 0) {
		at += 2;
		if (number_length(at) && !range_read_number(&at, kind, &read.max, error))
			return false;
	} else {
		read.max = read.min;
	}
	if (isinf(read.min) && isinf(read.max))
		return fail(error, ERROR_INPUT, "expected a number or a range such as 1..5");
	if (kind != RANGE_ANGLE && read.min > read.max)
		return fail(error, ERROR_INPUT, "the range's minimum is above its maximum");
	*range = read;
	*cursor = at;
	return true;
}

bool range_contains(struct range range, double value)
{
	return value >= range.min && value <= range.max;
}

/* Wraps an angle into [-180, 180). The result is a float, as an entity's rotation is. */
static float wrap_degrees(double degrees)
{
	float wrapped = fmodf((float)degrees, 360);

	if (wrapped >= 180)
		return wrapped - 360;
	return wrapped < -180 ? wrapped + 360 : wrapped;
}

bool range_contains_angle(struct range range, double degrees)
{
	/* The game closes an open range at 0 and 359. */
	float min = wrap_degrees(isinf(range.min) ? 0 : range.min);
	float max = wrap_degrees(isinf(range.max) ? 359 : range.max);
	float angle = wrap_degrees(degrees);

	return min > max ? angle >= min || angle <= max : angle >= min && angle <= max;
}
