/* A fresh snapshot of the live world, to hold against a fork. */
#pragma once

#include "bridge/bridge.h"
#include "fork/fork.h"

/* The name to ask for: `wanted`, unless that could overwrite the fork, or for NULL a new one. */
char *live_name(const struct fork *fork, struct bridge *bridge, const char *wanted,
		struct task *task, GError **error);

/*
 * Takes a snapshot of the fork's dimension as capture_fork does. NULL, with error set, unless it
 * is free of issues, is of that dimension and is what the daemon acknowledged. A radius of 0 means
 * every entity; `radius_dropped` may be NULL.
 */
struct fork *live_snapshot(const struct fork *fork, struct bridge *bridge, const char *name,
			   double radius, bool *radius_dropped, struct task *task, GError **error);
