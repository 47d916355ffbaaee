/* What `restore --apply` and `replay --apply` share: the bridge, and the telling of events. */
#pragma once

#include "cli/cli.h"
#include "cli/report/progress.h"

/* What is gathered from the events of one restore, for its report. */
struct restoring {
	const struct fork *fork;
	const struct chosen *chosen;
	struct progress bar;
	struct json_object *report; /* NULL unless JSON was asked for; it must have `warnings` */
	bool own_lab;		    /* the world and its snapshots go when this process ends */
	size_t sent, verified, riders, present;
};

/* With --lab this starts a lab, which must outlive the bridge. */
struct bridge *restoring_open_bridge(const struct flags *flags, struct lab **lab, GError **error);

/* Adds `failed` and `guards` to the report, if there is one, for the events to fill in. */
struct restoring restoring_begin(const struct plan *plan, const struct flags *flags,
				 struct json_object *report);

/* A restore_observer, whose data is a struct restoring. */
void restoring_observe(const struct restore_event *event, void *data);

/* Prints a line for each record that the proof did not find. */
void restoring_print_absent(const struct restoring *restoring,
			    const struct restore_outcome *outcome);

enum exit_status restoring_status(enum restore_verdict verdict);
