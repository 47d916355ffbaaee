/* A page is an overlay that shows notes as wrapped text, and follows those that are added later. */
#pragma once

#include "ui/app.h"
#include "ui/notes.h"

extern const struct view_ops messages_page, console_page;

/* Does nothing if that page is already on top. */
void page_open(struct app *app, const struct view_ops *ops, GPtrArray *notes);
