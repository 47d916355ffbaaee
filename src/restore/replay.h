/*
 * The replay state machine, which the command line and the explorer both step. It restores a run's
 * first frame with ticks frozen, and then holds the game against each frame until they part. It has
 * a restore's phases, events and outcome, and belongs to one thread.
 *
 * RESTORE_PROVED means that every frame was reproduced, and the tick state was put back.
 */
#pragma once

#include "restore/replay_plan.h"
#include "restore/restore.h"
#include "run/divergence.h"

struct replay_options {
	/* Ticks are frozen whatever this says, and frames are compared by its `check.compare`. */
	struct restore_options restore;
	double stall_seconds; /* as for the stepper */
	const char *live_dir; /* a folder for copies of the latest live frames, or NULL */
};

/* Sends nothing yet. The bridge and the options' strings must outlive it. */
struct replay *replay_new(struct replay_plan *plan, struct bridge *bridge,
			  const struct replay_options *options, restore_observer observe,
			  void *data);
void replay_free(struct replay *replay); /* takes NULL */
DEFINE_AUTOPTR(replay, replay_free)

/*
 * It counts the plan's moves, and is kept up to date. When ready, a step makes the next move. The
 * frame that was not reproduced counts as done, and stays the next.
 */
const struct restore_progress *replay_progress(const struct replay *replay);

/* These are as for a restore. Only a summon can stall it; any later failure ends it. */
void replay_step(struct replay *replay, struct task *task);
void replay_retry(struct replay *replay);
void replay_stop(struct replay *replay);

/* The recording is side A, and the game side B. It alone is no verdict: it may be cut short. */
const struct divergence *replay_divergence(const struct replay *replay);

/* With a `live_dir`, the latest frame against the live one, once; the caller then owns it. */
struct comparison *replay_take_frame(struct replay *replay);

/* Once finished; the caller then owns it. It has no `check`. */
struct restore_outcome *replay_take_outcome(struct replay *replay);
