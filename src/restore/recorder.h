/*
 * Records a run: freezes the game, steps it, and keeps a frame for every so many ticks. The caller
 * calls recorder_step until it returns false. By then the tick state has been put back, also after
 * a failure or a cancellation, and the frames so far are a valid run.
 */
#pragma once

#include "bridge/bridge.h"

#define RECORDER_TICK_LIMIT 999999 /* a frame's folder is its step in six digits */

struct recorder_options {
	const char *out; /* a folder that is empty, or not there yet */
	size_t ticks;	 /* the last frame is of this step, whatever `every` is */
	size_t every;	 /* 0 means 1 */
	char **at;	 /* each is STEP:COMMAND, sent after that step's frame; may be NULL */
	const char *select, *expect_world_dir; /* may be NULL */
	double stall_seconds;		       /* as for the stepper */
};

struct recorder_command {
	size_t step;
	char *text;
	char *reply;  /* NULL until the game has answered */
	bool refused; /* only a refusal in English is recognized */
};

struct recorder_status {
	size_t frames, total_frames;
	size_t last_step, entities; /* of the latest frame */
	int64_t first_game_time;
	uint64_t bytes;	  /* that the frames take on disk */
	GArray *commands; /* of struct recorder_command, in the order in which they are sent */
	size_t sent;	  /* how many of them have a reply */
};

/* Checks the options, and neither sends nor writes. It borrows the bridge and their strings. */
struct recorder *recorder_new(struct bridge *bridge, const struct recorder_options *options,
			      GError **error);
/* A recorder that has not ended puts the tick state back first. */
void recorder_free(struct recorder *recorder);
DEFINE_AUTOPTR(recorder, recorder_free)

/*
 * Does the next piece of work, such as one frame or one command, and blocks meanwhile. Returns
 * false at the end, with the error set unless the whole run was recorded. If not even one frame
 * was, nothing is left in `out`.
 */
bool recorder_step(struct recorder *recorder, struct task *task, GError **error);

/* Borrowed from the recorder, and kept up to date. */
const struct recorder_status *recorder_status(const struct recorder *recorder);
