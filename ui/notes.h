/* A log: an array of lines, each with a style. */
#pragma once

#include <glib.h>

struct note {
	unsigned style;
	char text[];
};

GPtrArray *notes_new(void);
void notes_add(GPtrArray *notes, unsigned style, const char *format, ...) G_GNUC_PRINTF(3, 4);
