/* The keys that change which paths the comparison leaves out. */
#pragma once

#include "ui/app.h"

/* Adds the path under the view's cursor to --ignore, and compares again. */
void ignore_under_cursor(struct view *view);
/* Takes the last path out of --ignore, and compares again. */
void ignore_undo(struct app *app);
