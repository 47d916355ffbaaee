/* A page is an overlay that shows notes as wrapped text, and follows those that are added later. */
#pragma once

#include "ui/app.h"

/* A log is an array of notes, which are lines with a style. */
struct note {
	unsigned style;
	char text[];
};

GPtrArray *notes_new(void);
void notes_add(GPtrArray *notes, unsigned style, const char *format, ...) G_GNUC_PRINTF(3, 4);

extern const struct view_ops messages_page, console_page;

/* Does nothing if that page is already on top. */
void page_open(struct app *app, const struct view_ops *ops, GPtrArray *notes);
