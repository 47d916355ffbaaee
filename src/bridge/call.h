/* One request and its reply, as JSON: what the methods of bridge.h are made of. */
#pragma once

#include "base/json.h"
#include "bridge/bridge.h"

/*
 * The result object, for the caller to free. `params` gains the keys that route it. `seconds` is
 * the timeout where the user gave none.
 */
json_object *bridge_call(struct bridge *bridge, const char *method, json_object *params,
			 double seconds, struct task *task, GError **error);

/* Whether the daemon would read all of that request, whichever id it gets. */
bool bridge_call_fits(const struct bridge *bridge, const char *method, json_object *params);

bool bridge_is_go(const struct bridge *bridge);
void bridge_set_lab(struct bridge *bridge, bool is_lab);
