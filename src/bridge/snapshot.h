/* Taking a snapshot without losing an older one, and finding one on disk. */
#pragma once

#include "bridge/bridge.h"

struct snapshot_options {
	const char *name; /* NULL for snap-<UTC time>; one that the bridge lists is refused */
	double radius;	  /* around a player; 0 means every entity */
	bool world;	  /* also copy the world, which only the Python daemon can do */
};

/*
 * `ack` is overwritten, and is safe to clear after a failure. `warnings` gains lines for g_free. A
 * snapshot that was recorded where this machine cannot read it is one of them, and no failure.
 */
bool snapshot_record(struct bridge *bridge, const struct snapshot_options *options,
		     struct fork_ack *ack, GPtrArray *warnings, struct task *task, GError **error);

/*
 * False if the bridge lists this name in any case, as Windows would see it; *taken then gets its
 * spelling, for g_free. False with the error set if the list cannot be had.
 */
bool snapshot_name_is_free(struct bridge *bridge, const char *name, char **taken, struct task *task,
			   GError **error);

/* Every entity and no world. Returns a folder on this machine, for the caller to free. */
char *snapshot_take(struct bridge *bridge, const char *name, struct task *task, GError **error);

/* The folder of a snapshot that the bridge lists, to free. NULL if it is not on this machine. */
char *snapshot_folder(struct bridge *bridge, const char *name, struct task *task, GError **error);
