/* Where a fork's entities pile up, as `inspect` prints it. */
#pragma once

#include "base/json.h"
#include "fork/crowds.h"

/* Prints a line for the crowded chunks and one for the crowded blocks, if there are any. */
void report_crowds(const struct fork *fork);

/* Adds the members `crowds` and `crowdedBlocks`. */
void report_crowds_json(const struct fork *fork, json_object *report);
