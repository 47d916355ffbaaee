/*
 * The inside of a JSON string, checked, unescaped and escaped 64 bytes at a time. It is for text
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
 * The closing quote of the string whose inside starts at `text`. NULL if there is none before
 * `end`, or past a control byte, a bad escape, a lone surrogate or anything that is not UTF-8.
 */
const char *escape_find_end(const char *text, const char *end, enum simd simd);

/* Appends what an inside stands for. It must be one that escape_find_end has passed. */
void escape_decode(GString *out, const char *text, size_t length, enum simd simd);

/* Appends `text` as a JSON string, quotes included. Bytes past ASCII go as they are. */
void escape_append_quoted(GString *out, const char *text, size_t length, enum simd simd);

/*
 * Reads the \uXXXX at `text`, or the two of a surrogate pair, and returns their length; 0 if there
 * is none. A lone surrogate is given as it is.
 */
size_t escape_read_unicode(const char *text, const char *end, gunichar *c);
