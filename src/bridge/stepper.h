/*
 * Runs a frozen game an exact number of ticks, and takes frames in between. It counts by the game
 * time, which is the only proof that a step has run. Calls block, and the task cancels them. After
 * any failure, only stepper_put_back is of use.
 */
#pragma once

#include "bridge/bridge.h"
#include "fork/fork.h"

/* Every frame is taken under this name, since nothing deletes a snapshot on the game's side. */
#define STEPPER_SNAPSHOT_NAME "mcfork-frame"
#define STEPPER_STALL_SECONDS 10

struct stepper_options {
	const char *dimension; /* of the frames; NULL leaves the choice to the mod */
	double stall_seconds;  /* how long one tick may take; 0 means STEPPER_STALL_SECONDS */
};

/* Sends nothing. It borrows the bridge and copies the options. */
struct stepper *stepper_new(struct bridge *bridge, const struct stepper_options *options);
/* Sends nothing either, so call stepper_put_back first. */
void stepper_free(struct stepper *stepper);
DEFINE_AUTOPTR(stepper, stepper_free)

/* Refuses a paused game, remembers the tick state and freezes it. The game is then at step 0. */
bool stepper_freeze(struct stepper *stepper, struct task *task, GError **error);

/*
 * Makes the present moment step 0 again, and freezes the game if need be. It is for a caller that
 * let ticks run after stepper_freeze, as a restore may. The remembered tick state stays.
 */
bool stepper_restart(struct stepper *stepper, struct task *task, GError **error);

/*
 * Runs the ticks up to `step`, if there are any, and waits for them. A pause, a step that does not
 * arrive and a tick too many are each ERROR_COMMAND.
 */
bool stepper_run_to(struct stepper *stepper, int64_t step, struct task *task, GError **error);

/*
 * Takes a valid frame, and proves that no tick ran meanwhile. Its files last only until the next
 * frame is taken or the stepper is freed, so copy one that has to last (fork/copy.h).
 */
struct fork *stepper_take_frame(struct stepper *stepper, struct task *task, GError **error);

/* The game time at step 0, plus the ticks that have run since. */
int64_t stepper_game_time(const struct stepper *stepper);

/*
 * Puts the tick state back as it was found, if it was touched, and tries twice. It cannot be
 * cancelled. The error tells the user what to type.
 */
bool stepper_put_back(struct stepper *stepper, GError **error);
