/* How a session steps through the frames of its runs. */
#pragma once

#include "ui/session/loading.h"
#include "ui/session/timeline.h"

struct session;

/* These are NULL unless runs are open. They are borrowed until the next turn of the loop. */
const struct timeline *session_timeline(const struct session *session);
struct run_folder *session_run(const struct session *session, enum side side);
/* Counts how often the timeline's results have been forgotten, to be read anew. */
unsigned session_run_readings(const struct session *session);
/* The step of the frames that were shown last, and the one asked for last; or NO_STEP. */
int64_t session_step(const struct session *session);
int64_t session_wanted_step(const struct session *session);
/* Tells whether the forks are the frames of that step, which after session_swap they are not. */
bool session_shows_frames(const struct session *session);
/* Starts to show the frames of this step, or of the next one that there is. Runs must be open. */
void session_go_to_step(struct session *session, int64_t step);
bool session_is_stepping(const struct session *session);
/* How the runs are compared. The strings are borrowed from the flags. */
struct diff_options session_run_options(const struct session *session);
/* Call this on each turn of the loop. It goes on reading the runs, and follows their growth. */
void session_update(struct session *session);

/* The rest is for the files that include state.h. */

/* Closes the runs that were open, and opens those of `load`, if it has any. */
void session_replace_runs(struct session *session, const struct loading *load);
/* Has the timeline forget its results, and read the runs by today's flags. */
void session_read_runs(struct session *session);
/* Starts to show the frames of this step, as soon as no other load is under way. */
void session_want_step(struct session *session, int64_t step, enum keep keep);
void session_cancel_frames(struct session *session);
