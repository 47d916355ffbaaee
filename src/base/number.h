/* Floating-point numbers as text, in any locale, with the fewest digits that read back exactly. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Fixed notation with a point, as a command needs it: 3.0, 0.00001. */
void number_append_fixed(GString *out, double value);

/* As Java prints a double, or with `single` a float: 3.0, 1.0E-5, NaN, -Infinity. */
void number_append_java(GString *out, double value, bool single);

/* Returned by value, so that number_brief(x).text can be an argument. */
struct number_text {
	char text[G_ASCII_DTOSTR_BUF_SIZE];
};

/* Rounded to six significant digits, for reading: 3, 0.5, 1e-05. */
struct number_text number_brief(double value);
