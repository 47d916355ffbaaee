/*
 * A session is what the explorer has open: the two sides, what is worked out from them, the filter,
 * and the jobs that load all these. It knows nothing of views, and tells a listener what changes.
 */
#pragma once

#include "compare/compare.h"
#include "options/flags.h"
#include "ui/session/entities.h"
#include "ui/session/frames.h"
#include "ui/session/job.h"
#include "ui/session/results.h"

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

/* Starts to check whether the files were written since the load. The second gives the answer. */
void session_check_files(struct session *session);
bool session_changed_on_disk(const struct session *session, enum side side);

/* The dimension on the Map, interned. Of one save, it is also the one whose entities are open. */
const char *session_dimension(const struct session *session);
/* Returns the dimension that follows it, which is the same one if no other can be shown. */
const char *session_next_dimension(const struct session *session);
/* Shows an interned dimension, for which one save is loaded again. False if it cannot be shown. */
bool session_show_dimension(struct session *session, const char *dimension);

/* These results are borrowed until the listener hears of a change. Each is NULL while unknown. */
struct fork *session_fork(const struct session *session, enum side side);
const char *session_label(const struct session *session, enum side side);
struct comparison *session_comparison(const struct session *session);
const struct ranking *session_ranking(const struct session *session);
/* These are the crowds of B, or of A if it is alone. A run's frames have none. */
const struct crowds *session_crowds(const struct session *session);

/* The rest is for the files that include state.h. */

/* Takes the forks, the comparison and the ranking out of `load`, unless the listener refuses. */
bool session_install(struct session *session, struct loading *load);
/* Of two saves, --dimension leaves the other dimensions unread. */
bool session_can_show(const struct session *session, const char *dimension);
