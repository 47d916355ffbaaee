/* Forks that a daemon sent inline, kept under the user's state folder. */
#pragma once

#include "base/json.h"
#include "bridge/bridge.h"

/* How many of the forks that nobody asked to keep are left; each has 8 MiB of records at most. */
#define STORE_RECENT_LIMIT 32

struct store_request {
	const char *name;
	bool keep;	   /* it goes in snapshots/ for good, and not in recent/ */
	const char *spare; /* a fork in use, which is never removed; may be NULL */
};

/* Writes a reply to `entities` as a new fork, and replaces none. Returns its folder, to free. */
char *store_add(const struct store_request *request, json_object *reply,
		const struct bridge_state *state, GError **error);
