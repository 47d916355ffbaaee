/* Helpers for text that comes from a file or from the game. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct span {
	const char *text; /* not terminated, and it may hold NULs */
	size_t length;
};

/* True for what a terminal would act on rather than show: controls, and line or bidi marks. */
bool text_is_control(gunichar c);

static inline bool text_is_surrogate(gunichar c)
{
	return c >= 0xd800 && c <= 0xdfff;
}

/* A copy fit for a terminal: controls and stray bytes become \n, \x1b or \u202e. */
char *text_safe(const char *text);

/* Returns where the text starts after any UTF-8 byte order mark. */
const char *text_skip_bom(const char *text, size_t length);

/* Whether it is `[namespace:]path`, in the game's alphabet. */
bool text_is_resource_id(const char *text, size_t length);

/* An id without its "minecraft:". Borrowed from `id`. */
const char *text_short_id(const char *id);

/* Whether two ids are the same, with or without their "minecraft:". */
bool text_same_id(const char *a, const char *b);

/* An id with "minecraft:" in front, where it has no namespace. */
char *text_full_id(const char *id);

/* Picks the word for a count: "1 entity", "2 entities". */
const char *text_plural(size_t count, const char *one, const char *many);

/* Milliseconds since 1970 as "2026-09-25 18:19:30", in local time; "?" if they are no date. */
char *text_time(gint64 milliseconds);

/* The name that `text` most likely misspells, or NULL if none is close. NULL ends `names`. */
const char *text_nearest(const char *text, const char *const *names);

/* Orders the items of an array of strings, for a sort. */
int text_compare(const void *a, const void *b);
