/* The characters of NBT strings: UTF-8, plus C0 80 for NUL and Java's lone surrogates. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The length of the character at `text`, or 0 if the bytes there are none. */
size_t unicode_read(const char *text, gunichar *c);

/* A low surrogate joins a high one at the end of `out`. */
void unicode_append(GString *out, gunichar c);
