/* restore --apply. */
#pragma once

#include "cli/cli.h"

struct json_object;

/* Runs the plan and reports on it, or with `report` adds to that instead. An exit status. */
int apply_plan(struct plan *plan, const struct invocation *call, struct json_object *report,
	       GError **error);
