#include "base/coordinate.h"

#include <math.h>
#include <string.h>

#include "base/number.h"

/* Adds one to the last digit of a negative number's magnitude. */
static void step_down(GString *text)
{
	for (size_t at = text->len - 1; at > 0; at--) {
		if (text->str[at] == '.')
			continue;
		if (text->str[at] != '9') {
			text->str[at]++;
			return;
		}
		text->str[at] = '0';
	}
	g_string_insert_c(text, 1, '1');
}

/* This cuts the decimal text, since in binary 0.29 * 100 floors to 28. */
static void floor_text(GString *text, int decimals)
{
	size_t length = strcspn(text->str, ".") + 1 + decimals;
	bool loses_digits;

	if (length >= text->len)
		return;
	loses_digits = length + strspn(text->str + length, "0") < text->len;
	g_string_truncate(text, length);
	if (loses_digits && *text->str == '-')
		step_down(text);
}

struct coordinate_text coordinate_text(double value, int decimals)
{
	g_autoptr(GString) text = g_string_new(NULL);
	struct coordinate_text result;

	if (isfinite(value)) {
		/* Adding zero turns -0 into 0. */
		number_append_fixed(text, value + 0.0);
		if (decimals != COORDINATE_EXACT)
			floor_text(text, decimals);
		while (strchr(text->str, '.') && strchr("0.", text->str[text->len - 1]))
			g_string_truncate(text, text->len - 1);
	} else {
		number_append_java(text, value, false);
	}
	g_strlcpy(result.text, text->str, sizeof(result.text));
	return result;
}

char *coordinate_place(const double pos[3], int decimals)
{
	return g_strjoin(" ", coordinate_text(pos[0], decimals).text,
			 coordinate_text(pos[1], decimals).text,
			 coordinate_text(pos[2], decimals).text, NULL);
}
