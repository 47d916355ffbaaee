/* The sandbox's entities as a fork. */
#pragma once

#include "fork/fork.h"
#include "sandbox/world/world.h"

/*
 * Writes one dimension's entities, less players, in tick order. `meta` brings what only the caller
 * knows, such as level_name and world_dir, and gets the version, tick and dimension, which are
 * borrowed. `hash` and `count` may be NULL.
 */
bool world_export(struct world *world, const char *dimension, const char *dir,
		  struct fork_meta *meta, char hash[FORK_HASH_LENGTH + 1], size_t *count,
		  GError **error);
