/*
 * How riders come back. A stack is a vehicle with all that rides on it. One summon brings a whole
 * stack: the vehicle first, then each passenger followed by its own riders. A stack that was
 * recorded in any other order is taken apart: each member is summoned at its own place, and mounted
 * afterwards.
 */
#pragma once

#include "restore/plan.h"

/* Fills in the plan's mounts, its count of commands and its warnings about riders. */
bool riders_plan(struct plan *plan, struct task *task, GError **error);
