/* A runner steps a restore or a replay on a thread of its own, as the user asks. */
#pragma once

#include "restore/replay.h"
#include "ui/session/job.h"

/* Requests are carried out in turn, each as soon as the machine is ready for it. */
enum runner_request {
	RUNNER_STEP,
	RUNNER_SKIP,
	RUNNER_RETRY
};

struct runner_report {
	GArray *events; /* of struct restore_event, since the last report; owns their texts */
	struct restore_progress progress;
	bool running;		  /* it goes on with no further request */
	bool working;		  /* it is not waiting for a request */
	bool at_breakpoint;	  /* it has paused at one since the last report */
	gint64 sending_time;	  /* microseconds spent on summons */
	struct comparison *frame; /* a replay's latest, if it is new; the caller then owns it */
	struct restore_outcome *outcome; /* once, at the end; the caller then owns it */
};

/* Takes over the bridge and starts to prepare the world. It wakes `jobs` when it has to report. */
struct runner *runner_new(struct plan *plan, struct bridge *bridge,
			  const struct restore_options *options, struct jobs *jobs);
/* The same for a replay. */
struct runner *runner_new_replay(struct replay_plan *plan, struct bridge *bridge,
				 const struct replay_options *options, struct jobs *jobs);
/* Stops the runner and waits. Returns the outcome, unless a report already gave it. */
struct restore_outcome *runner_free(struct runner *runner);

void runner_ask(struct runner *runner, enum runner_request request);
/* Runs, or pauses. */
void runner_toggle(struct runner *runner);
void runner_stop(struct runner *runner);
void runner_set_breakpoint(struct runner *runner, size_t index, bool set);

/* Once a replay's outcome has been reported, how the game differed. Borrowed. */
const struct divergence *runner_divergence(const struct runner *runner);

/* The caller frees `events`. */
struct runner_report runner_take_report(struct runner *runner);
