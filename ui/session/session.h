/*
 * A session is what the explorer has open: the two sides, what is worked out from them, the filter,
 * and the jobs that load all these. It knows nothing of views, and tells a listener what changes.
 */
#pragma once

#include "compare/compare.h"
#include "options/flags.h"
#include "ui/session/block_diff.h"
#include "ui/session/item_diff.h"
#include "ui/session/job.h"
#include "ui/session/loading.h"
#include "ui/session/matches.h"
#include "ui/session/timeline.h"

/* The session calls these on the event loop, with the `owner` that session_new was given. */
struct session_listener {
	/* The old forks can still be read. Returning false refuses the new ones. */
	bool (*forks_changing)(void *owner, enum keep keep);
	void (*forks_changed)(void *owner, enum keep keep);
	/* This follows forks_changed when the forks are the first frames of other runs. */
	void (*runs_opened)(void *owner);
	/* The forks stay, and the comparison is replaced by one with NBT between these two. */
	void (*nbt_arriving)(void *owner);
	void (*nbt_arrived)(void *owner);
	void (*blocks_changed)(void *owner);
	void (*filter_changed)(void *owner);
	void (*failed)(void *owner, const GError *error);
};

/* All four are borrowed, and `flags` is read anew for each load. Free it before the jobs. */
struct session *session_new(struct jobs *jobs, const struct flags *flags,
			    const struct session_listener *listener, void *owner);
void session_free(struct session *session);

/* Starts to load two paths, of which `b` may be NULL. Folders of forks open as runs. */
void session_load(struct session *session, const char *a, const char *b, enum keep keep);
/* Reads the same files again. A load that is under way starts again instead. */
void session_reload(struct session *session);
/* Selects from and compares the open forks again by today's flags. It reloads them only if a load
 * is under way. */
void session_compare_again(struct session *session);
bool session_is_loading(const struct session *session);
/*
 * Shows forks that are already loaded, such as a live snapshot: those of `comparison`, or `a`
 * alone if that is NULL. It takes references, and returns false if refused. Any runs stay open.
 */
bool session_swap(struct session *session, struct fork *a, struct comparison *comparison,
		  enum keep keep);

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

/* Starts to check whether the files were written since the load. The second gives the answer. */
void session_check_files(struct session *session);
bool session_changed_on_disk(const struct session *session, enum side side);

/* The dimension on the Map, interned. Of one save, it is also the one whose entities are open. */
const char *session_dimension(const struct session *session);
/* Returns the dimension that follows it, which is the same one if no other can be shown. */
const char *session_next_dimension(const struct session *session);
/* Shows an interned dimension, for which one save is loaded again. False if it cannot be shown. */
bool session_show_dimension(struct session *session, const char *dimension);

/* Says what the verdict covers. A fork must be open. */
struct diff_scope session_scope(const struct session *session);

/* Starts to compare the blocks. With one fork, or with `count_all`, every block is counted. */
void session_read_blocks(struct session *session, bool count_all);
bool session_is_reading_blocks(const struct session *session);

/* Takes a reference to the query, which hides rows in every view. NULL clears the filter. */
void session_set_filter(struct session *session, struct query *query);
/* The same for a filter that may also ask for a change. */
void session_use_filter(struct session *session, struct filter *filter);

/* These results are borrowed until the listener hears of a change. Each is NULL while unknown. */
struct fork *session_fork(const struct session *session, enum side side);
const char *session_label(const struct session *session, enum side side);
struct comparison *session_comparison(const struct session *session);
const struct ranking *session_ranking(const struct session *session);
/* These are the crowds of B, or of A if it is alone. A run's frames have none. */
const struct crowds *session_crowds(const struct session *session);
const struct diff_verdict *session_verdict(const struct session *session);
const struct block_diff *session_block_diff(const struct session *session);
struct block_comparison *session_blocks(const struct session *session);
const struct item_diff *session_item_diff(const struct session *session);
struct filter *session_filter(const struct session *session);
struct matches *session_matches(const struct session *session);

/* Returns a record together with its partner on the other side. */
struct row_entity session_entity(const struct session *session, enum side side, uint32_t index);
/* Looks for a uuid on this side, and then on the other. */
struct row_entity session_find(const struct session *session, enum side side, struct uuid uuid);
/* Returns an entity's record on one side, or NULL. */
const struct record *session_record(const struct session *session, struct row_entity entity,
				    enum side side);
/* Returns how far apart an entity's two sides are, or -1 if either lacks the vector. */
double session_distance(const struct session *session, struct row_entity entity, bool velocity);
