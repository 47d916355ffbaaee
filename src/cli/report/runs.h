/* The report on one run, and on where two part. `top` is the most rows of a table, or 0 for all. */
#pragma once

#include "run/run_verdict.h"

struct json_object;

/* "A: path (17 frames, steps 0 to 16)", where `label` is "A", and a line for each command. */
void report_run_side(const char *label, const struct run_folder *run, size_t top);

/* The caller puts the result: {path, frames, recorded, ticks, every, commands, ...} */
struct json_object *report_run_json(const struct run_folder *run);

/* "faults: 2", an indented line for each, and a blank one. Nothing if there are none. */
void report_run_faults(const GPtrArray *faults, size_t top);

/* From the finding to "result:". Both fail if cancelled, or if a file has changed. */
bool report_divergence(const struct divergence *divergence, const struct run_verdict *verdict,
		       size_t top, struct task *task, GError **error);

/* Prints `report`, whole, with the divergence's keys added. */
bool report_divergence_json(struct json_object *report, const struct divergence *divergence,
			    const struct run_verdict *verdict, struct task *task, GError **error);
