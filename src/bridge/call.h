/* One request and its reply, as JSON: what the methods of bridge.h are made of. */
#pragma once

#include "base/json.h"
#include "bridge/bridge.h"

/* Each is longer than the daemon's own timeout, whose error is the more useful. */
#define QUICK_SECONDS 35
#define SNAPSHOT_SECONDS 130
#define WORLD_SECONDS 900

/*
 * The result object, for the caller to free, once it is known to answer this request. `params`
 * gains the keys that route it. `seconds` is the timeout where the user gave none.
 */
json_object *bridge_call(struct bridge *bridge, const char *method, json_object *params,
			 double seconds, struct task *task, GError **error);

/* A command that starts so, and ends in a random uuid, tests whether the daemon is in step. */
#define STEP_PROBE "execute if entity "
/* The id of the request that carries it. */
#define STEP_PROBE_ID "probe"
