/* The jobs that plot the Map's three layers: the entities and sites, the trails, and the ground. */
#pragma once

#include "ui/view.h"

/* Each starts a job, unless the layer is up to date with the viewport and the session. */
void map_ask_for_plot(struct view *view);
void map_ask_for_trails(struct view *view);
void map_ask_for_ground(struct view *view);

/* Each cancels the layer's job, and forgets what it made. */
void map_drop_plots(struct view *view);
void map_drop_trails(struct view *view);
void map_drop_ground(struct view *view);
