/*
 * The demo's experiment: a rail loop around a farm and a crowded pen of sulfur cubes, with a
 * minecart on a spur that runs into the pen.
 */
#pragma once

#include "demo/actor.h"

/* The first run: a GArray of struct actor in tick order, for the caller to free. */
GArray *scene_new(void);

/* Turns it into the second run, in which that minecart ticks later and so hits harder. */
void scene_diverge(GArray *actors);
