/*
 * Checks, unescapes and escapes the contents of a JSON string, 64 bytes at a time. It is for text
 * that comes by the megabyte, such as NBT; json-c does the rest.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Which instructions to use. The results are the same. */
enum simd {
	SIMD_FASTEST, /* AVX2, where the processor has it */
	SIMD_PORTABLE,
};

/*
 * Finds the closing quote of the string whose contents start at `text`. It returns NULL if it first
 * meets `end`, a control byte, a bad escape, a lone surrogate or anything but UTF-8.
 */
const char *escape_find_end(const char *text, const char *end, enum simd simd);

/* Appends a string's contents, unescaped. escape_find_end must have accepted them. */
void escape_decode(GString *out, const char *text, size_t length, enum simd simd);

/* Appends `text` as a JSON string, quotes included. Bytes past ASCII go as they are. */
void escape_append_quoted(GString *out, const char *text, size_t length, enum simd simd);

/*
 * Reads the \uXXXX at `text`, or the two of a surrogate pair, and returns their length; 0 if there
 * is none. A lone surrogate is given as it is.
 */
size_t escape_read_unicode(const char *text, const char *end, gunichar *c);
