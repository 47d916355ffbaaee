/*
 * What is known of the one or two runs that are open. A job reads them a slice at a time, so the
 * results grow while they are shown, and grow again when a recording adds frames.
 */
#pragma once

#include "run/divergence.h"
#include "ui/session/job.h"
#include "ui/session/side.h"

/* Only the event loop touches it. Read the fields freely. */
struct timeline {
	struct run_folder *runs[2]; /* B's is NULL for one run alone */
	GArray *steps;		    /* of int64_t, ascending: those that every side has */
	GArray *results;	    /* of struct step_result, as far as the runs have been read */
	/* Of struct spread_entry: the spread of two runs, or the births and deaths of one. */
	GArray *entries;
	int64_t parting_step; /* the first that differs, or NO_STEP */
	GHashTable *pairing;  /* for compare_options.earlier, or NULL */
	bool reading;	      /* the results do not cover the runs yet */

	enum diff_result result;
	char *brief;	/* the verdict for the header, such as "PARTS AT 45" */
	char *sentence; /* the verdict in full */

	/* Private to timeline.c. */
	struct jobs *jobs;
	struct run_scan *scan;
	int watch;
	bool failed;
	bool outdated; /* a run's folder has changed since it was listed */
};

/* It takes references to the runs, of which `b` may be NULL. Free it before the jobs. */
struct timeline *timeline_new(struct jobs *jobs, struct run_folder *a, struct run_folder *b);
void timeline_free(struct timeline *timeline);

/* Forgets the results, and starts to read the runs with these options. */
void timeline_read(struct timeline *timeline, const struct diff_options *options);

/* Call this on each turn of the loop, which must also wake when the descriptor is readable. */
void timeline_update(struct timeline *timeline);
int timeline_fd(const struct timeline *timeline);

/* For the caller to unref: the steps, as int64_t, that both runs have. `b` may be NULL. */
GArray *timeline_shared_steps(const struct run_folder *a, const struct run_folder *b);

/* The place in `steps` of this step or else of the next one, and at most that of the last. */
size_t timeline_place(const struct timeline *timeline, int64_t step);
int64_t timeline_step_at(const struct timeline *timeline, size_t place);
int64_t timeline_last_step(const struct timeline *timeline);

/* Whether a run ends before its plan does, as one that is being recorded does. */
bool timeline_is_unfinished(const struct timeline *timeline);
