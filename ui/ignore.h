/* The paths that the comparison leaves out: changing them, and warning of useless ones. */
#pragma once

#include "ui/app.h"

/* Adds the path under the view's cursor to --ignore, and compares again. */
void ignore_under_cursor(struct view *view);
/* Takes the last path out of --ignore, and compares again. */
void ignore_undo(struct app *app);

/*
 * Starts to look for ignored paths that match nothing, and warns of them. A path may be meant for
 * block entities, so this does nothing while blocks are still to be compared.
 */
void ignore_check(struct app *app);
