/* The part of `mcfork restore` that sends the commands, with --apply. */
#pragma once

#include "cli/cli.h"

struct json_object;

/* Runs the plan and returns an exit status. It prints the outcome, or adds it to `report`. */
int apply_plan(struct plan *plan, const struct invocation *call, struct json_object *report,
	       GError **error);
