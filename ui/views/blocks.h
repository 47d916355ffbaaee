/* The Blocks view lists the changed blocks and chunks, the block counts and what is damaged. */
#pragma once

#include "ui/app.h"

/* Shows the view at one of the changed chunks. */
void blocks_show(struct app *app, size_t chunk);
/* Opens a site, by its place among all of them. */
void blocks_open_site(struct app *app, size_t site);
