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

/* Whether a record is a rider with no summon of its own: it comes back inside its vehicle. */
bool plan_is_carried(const struct plan *plan, size_t index);

/* The record whose summon brings this one: itself, its lowest vehicle, or NO_INDEX. */
uint32_t plan_carrier(const struct plan *plan, size_t index);

/* The mounts that follow a record's summon. Borrowed from the plan. */
const struct mount *plan_mounts_after(const struct plan *plan, size_t index, size_t *count);
