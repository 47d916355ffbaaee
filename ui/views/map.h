/* The Map view shows the entities and the sites from above. */
#pragma once

#include "ui/app.h"
#include "ui/views/map_cells.h"

/* Puts the cursor at a place in the session's dimension, and the viewport around it. */
void map_go_to(struct view *view, struct map_point point, double scale);
