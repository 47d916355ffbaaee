/* The overworld's clock, which gives the time of day. The game time runs apart from it. */
#pragma once

#include "sandbox/world/world.h"

#define DAY_TICKS 24000

/* Returns the ticks that the clock has counted, over all days. */
int64_t clock_ticks(const struct world *world);
/* A negative count becomes 0. */
void clock_set(struct world *world, int64_t ticks);

/* Runs the clock for one game tick, at its rate, unless it is paused. */
void clock_advance(struct world *world);
