/* The Map view shows the entities and the changed chunks from above. */
#pragma once

#include "ui/app.h"

/* Shows the Map with its cursor at this place in the world. */
void map_show(struct app *app, double x, double z);
