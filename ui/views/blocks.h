/* The Blocks view lists the sites, the changed chunks, the block counts and what is damaged. */
#pragma once

#include "ui/app.h"

/* Opens the largest site in one of the changed chunks, or shows the chunk if it has none. */
void blocks_show(struct app *app, size_t chunk);

/* Shows a site on the Map, or says why not. The overlays close, with what they own. */
void blocks_show_site_on_map(struct app *app, const struct site *site);
