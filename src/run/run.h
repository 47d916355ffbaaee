/*
 * A run is a folder whose subfolders are forks, its frames. This lists them without loading them.
 * A listing never changes once it is made, so any thread may read it.
 */
#pragma once

#include "input/input.h"

#define RUN_FRAME_LIMIT 1000000

struct run_frame {
	char *dir;    /* for fork_load */
	int64_t step; /* as recorded; or in any other folder of forks its place, from 0 */
	bool has_step, has_tick; /* whether its meta.json has them */
	int64_t tick;
};

/* It is sent after the frame of its step is taken, and before the next tick runs. */
struct run_command {
	int64_t step;
	char *command;
};

struct run_folder {
	char *dir;		      /* spelled as the user reached it */
	char *name;		      /* that folder's own name */
	bool recorded;		      /* its frames have steps of their own */
	int64_t ticks, every;	      /* as run.json plans them; -1 and 0 if it does not */
	char *selection;	      /* what picked the recorded entities, or NULL */
	struct run_frame *frames;     /* by step, and no two with the same */
	size_t count;		      /* may be 0 while the recording starts */
	struct run_command *commands; /* by step, and then as they were given */
	size_t command_count;
	GPtrArray *faults;  /* of text: missing or repeated steps, and what is wrong in run.json */
	GPtrArray *skipped; /* of text: the names of subfolders that are no forks */
};

/* NULL if the folder cannot be read, or has neither a frame nor a run.json. */
struct run_folder *run_open(const char *dir, struct task *task, GError **error);

/* Lists a run again, as it is now. It reads only the meta.json of frames that are new. */
struct run_folder *run_refresh(const struct run_folder *run, struct task *task, GError **error);

struct run_folder *run_ref(struct run_folder *run);
void run_unref(struct run_folder *run); /* takes NULL */
DEFINE_AUTOPTR(run_folder, run_unref)

/* The frame of a step, borrowed; or NULL. */
const struct run_frame *run_find(const struct run_folder *run, int64_t step);

/* Whether it ends before the step that run.json plans: it was interrupted, or is still growing. */
bool run_is_unfinished(const struct run_folder *run);

/* For g_free: a frame's first issue and how many more it has. NULL if it has none. */
char *run_describe_issues(const struct fork *frame);

/* NULL if it cannot be read. *fault, for g_free, says why, or what its issues are; or is NULL. */
struct fork *run_load_frame(const char *dir, char **fault);
