/*
 * What the parts of a session share: session.c opens the forks, results.c works out what follows
 * from them in the background, and frames.c steps through runs.
 */
#pragma once

#include "ui/session/session.h"

struct session {
	struct jobs *jobs;
	const struct flags *flags;
	const struct session_listener *listener;
	void *owner;
	struct fork *forks[2];
	char *labels[2];
	bool changed_on_disk[2];
	struct comparison *comparison;
	struct ranking *ranking;
	struct crowds *crowds;
	GPtrArray *dimensions; /* those that can be shown; NULL for forks that were swapped in */
	const char *dimension; /* the one that is shown */
	bool dimension_chosen; /* by the user, so that the largest site does not choose it */
	struct block_diff *block_diff;
	struct item_diff *item_diff;
	struct diff_verdict *verdict; /* of the comparison and the block diff */
	struct filter *filter;
	struct matches *matches; /* of the filter */

	struct timeline *timeline; /* NULL unless runs are open */
	int64_t step;		   /* of the frames that were shown last */
	bool shows_frames;	   /* no other forks have been swapped in since */
	unsigned readings;
	int64_t wanted_step;
	bool outdated;	    /* the frames of `wanted_step` have yet to be asked for */
	enum keep keep;	    /* for those frames */
	bool seeks_parting; /* the step where the runs part is to be shown once it is known */
	int64_t last_step;  /* of the runs, when they were last looked at */
};
