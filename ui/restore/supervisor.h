/* A supervisor plans a restore or a replay, asks the user, arms it, and follows it to its end. */
#pragma once

#include "base/folder.h"
#include "restore/guard.h"
#include "ui/app.h"
#include "ui/page.h"
#include "ui/restore/runner.h"

struct supervisor {
	struct app *app;
	enum side side;
	struct plan *plan;     /* NULL while it is being made */
	struct filter *filter; /* the one that it was planned with, as its selection; or NULL */
	bool wants_arming;     /* as soon as there is a plan */
	struct bridge *bridge; /* while the question is open */
	char *world;	       /* the identity of what that leads to */
	struct runner *runner; /* while it is armed */
	struct runner_report report;
	struct restore_outcome *outcome; /* once it is over */

	/* A replay's `plan` is that of its first frame. */
	bool wants_replay;
	struct replay_plan *replay; /* NULL for a restore, and while it is being made */
	struct comparison *frame;   /* the latest recorded frame against the live one, or NULL */
	GPtrArray *differences; /* of text: a line for each entity that differed, once it is over */
	bool showing_frame;	/* the session is being given `frame`, which it must not refuse */
	temp_folder *live_dir;	/* holds the live frames; it outlasts the plan, as side B may */

	/* For each record of the plan's window. */
	uint8_t *states; /* an enum summon_state */
	const char **replies;
	GStringChunk *texts;

	GHashTable *breakpoints; /* of record indexes */
	GPtrArray *notes;	 /* of struct note */
	char *activity;
	bool rehearsal; /* the bridge that was asked about is a lab's */
	struct {
		enum guard_state state;
		const char *text; /* may be NULL */
	} guards[GUARD_COUNT];
};

/* Forgets the last restore, and plans one of what the filter keeps of this side. It must not be
 * armed. */
void supervisor_plan(struct supervisor *supervisor, struct app *app, enum side side);
/* Stops a restore that is under way, and leaves its outcome in the app's exit_lines. */
void supervisor_clear(struct supervisor *supervisor);

/* Finds out which world the bridge leads to, asks the user, and on a yes arms. */
void supervisor_arm(struct supervisor *supervisor);
/* The same for a replay of the run that the side's fork is a frame of. */
void supervisor_arm_replay(struct supervisor *supervisor);
void supervisor_toggle_breakpoint(struct supervisor *supervisor, size_t index);

/* "restore" or "replay". */
const char *supervisor_subject(const struct supervisor *supervisor);

/* Takes in the runner's report. */
void supervisor_update(struct supervisor *supervisor);

/* Returns the colour of the result, which is good only if the whole fork checks out too. */
unsigned supervisor_result_style(const struct supervisor *supervisor);
