/* Runs the sandbox's ticks. Each function returns false on a hard error. */
#pragma once

#include "sandbox/sandbox.h"

#define TICK_LIMIT 100000 /* in one step */

/* Runs #minecraft:load, if there is one. */
bool tick_load(struct sandbox *sandbox, GError **error);

/* A tick advances clocks and effects, then runs due functions, #minecraft:tick and tick events. */
bool tick_run(struct sandbox *sandbox, int64_t ticks, GError **error);
