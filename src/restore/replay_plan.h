/* What a replay would send, worked out with no bridge. Once made, it never changes. */
#pragma once

#include "restore/plan.h"
#include "run/run.h"

struct replay_plan {
	struct run_folder *run; /* it has at least one frame, and its frames have steps */
	struct plan *restore;	/* of the first frame; its refusals include the run's own */
	struct query *recorded; /* what picked the recorded entities, or NULL for all */
	GPtrArray *warnings;	/* what to say before anything is sent, besides the restore's */
};

/* NULL, with error set, unless the folder is a recorded run whose first frame can be read. */
struct replay_plan *replay_plan_new(const char *dir, struct task *task, GError **error);
/* The same for the run that a fork is a frame of. */
struct replay_plan *replay_plan_of_frame(const struct fork *frame, struct task *task,
					 GError **error);
struct replay_plan *replay_plan_ref(struct replay_plan *plan);
void replay_plan_unref(struct replay_plan *plan);
DEFINE_AUTOPTR(replay_plan, replay_plan_unref)

/* Whether a fork was recorded as a frame of a run. It reads no file. */
bool replay_is_frame(const struct fork *fork);

/* A move is one record of the first frame, or after those one frame. */
size_t replay_plan_moves(const struct replay_plan *plan);

/* The commands that are sent between the frame before and this one. Borrowed from the run. */
const struct run_command *replay_plan_commands(const struct replay_plan *plan, size_t frame,
					       size_t *count);

/* Adds all that is sent between those frames, the `tick step` commands too, as new strings. */
void replay_plan_list_commands(const struct replay_plan *plan, size_t frame, GPtrArray *commands);

/* For g_free: "17 frames, 16 ticks and 1 command". */
char *replay_plan_describe(const struct replay_plan *plan);
