/* Chooses what part of the world a plot shows. */
#pragma once

#include "ui/views/map_cells.h"

/* Sets the viewport's scale and corner as the plot's `fit` asks, and perhaps its `focus`. */
void plot_fit(struct plot *plot);

/* Returns the scale at which a site is shown whole, with some ground around it. */
double site_scale(const struct site *site, const struct viewport *viewport);
/* Returns the place of the cursor on a site, which is in the part nearest to its middle. */
struct map_point site_point(const struct site *site);
