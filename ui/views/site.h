/* The Site overlay lists the containers, the entities and the blocks that changed at one site. */
#pragma once

#include "ui/app.h"

/* The site is one of the session's. */
void site_open(struct app *app, const struct site *site);
