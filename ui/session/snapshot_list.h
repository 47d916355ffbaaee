/* Where the browser's list comes from: a folder, or the bridge. Both are slow, so a job asks. */
#pragma once

#include "bridge/bridge.h"
#include "fork/catalog.h"
#include "ui/keymap.h"

struct snapshot_list {
	char *folder; /* for the bridge, where its snapshots are if that is known */
	bool from_bridge;
	enum catalog_runs runs;
	struct bridge_options bridge;
	char *new_name; /* if set, a snapshot is taken first; "" lets it be named */

	struct key_name snapshot_key; /* for advice on how to take one */

	/* The job fills in the rest. */
	GPtrArray *entries; /* of struct catalog_entry */
	char *taken;	    /* the new snapshot's folder */
	unsigned port;
};

/* The `work` and `free` of a job whose data is a request. */
bool snapshot_list_work(void *request, struct task *task, GError **error);
void snapshot_list_free(void *data);
