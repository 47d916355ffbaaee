/* Time in the sandbox. Each is false on a hard error. */
#pragma once

#include "sandbox/sandbox.h"

#define TICK_LIMIT 100000 /* in one step */

/* Runs #minecraft:load, if there is one. */
bool tick_load(struct sandbox *sandbox, GError **error);

/* The clocks, effects, due functions, #minecraft:tick, and a tick event for each player. */
bool tick_run(struct sandbox *sandbox, int64_t ticks, GError **error);
