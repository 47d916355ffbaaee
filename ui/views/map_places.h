/* Takes the Map to a place, a site or a dimension. */
#pragma once

#include "ui/app.h"

/*
 * Shows the Map with its cursor at this place, and closes the overlays with what they own. If the
 * Map cannot show the dimension, it says so instead.
 */
void map_show_in(struct app *app, const char *dimension, double x, double z);

/* Goes on to the next dimension of the open saves, or says why there is none. */
void map_next_dimension(struct app *app);

/* Goes to the next site by size, or to the previous one, of those that the Map can show. */
void map_jump_to_site(struct view *view, bool forwards);
