/* What surrounds every view: the header, the tabs, the status line and the footer. */
#pragma once

#include "ui/app.h"

void screen_draw(struct app *app, struct area screen);

/* Returns the tab whose title is drawn there, or NULL. */
const struct view *screen_tab_at(const struct app *app, int x, int y);
