/*
 * The restore state machine, which the command line and the explorer both step. It belongs to one
 * thread, and tells what happens through events.
 *
 *   PREPARING -> READY <-> STALLED
 *                  |          |
 *                  v          v
 *                  VERIFYING  ->  FINISHED (which any phase can also end in)
 */
#pragma once

#include "restore/check.h"
#include "restore/command.h"
#include "restore/guard.h"

enum restore_phase {
	RESTORE_PREPARING, /* a step does some of what comes before the first summon */
	RESTORE_READY,	   /* a step sends one summon, and the mounts that waited for it */
	RESTORE_STALLED,   /* the last one failed; a step does nothing until retry, skip or stop */
	RESTORE_VERIFYING, /* a step does some of what comes after the last summon */
	RESTORE_FINISHED,
};

enum summon_state {
	SUMMON_PENDING,
	SUMMON_SENT,	  /* acknowledged, which proves nothing */
	SUMMON_RIDER,	  /* no command: it comes back inside its vehicle */
	SUMMON_PRESENT,	  /* no command: a resumed restore found it there */
	SUMMON_SKIPPED,	  /* by the user */
	SUMMON_REFUSED,	  /* by the game or the daemon */
	SUMMON_UNKNOWN,	  /* the reply was lost */
	SUMMON_UNMOUNTED, /* it was summoned, but a mount that goes with it did not go through */
	SUMMON_VERIFIED,  /* a snapshot holds it */
	SUMMON_ABSENT,	  /* the snapshot does not */
};

enum restore_event_kind {
	RESTORE_ACTIVITY, /* what it is waiting for, such as "loading 12 chunks" */
	RESTORE_NOTE,
	RESTORE_WARNING,
	RESTORE_RECORD, /* a record's state changed; the text is the reply or error, or NULL */
	RESTORE_GUARD, /* a guard has run, and the text says what it found; no warning repeats it */
};

struct restore_event {
	enum restore_event_kind kind;
	const char *text; /* borrowed, for the time of the call */
	size_t index;	  /* RESTORE_RECORD only, like `state` */
	enum summon_state state;
	enum guard guard; /* RESTORE_GUARD only, like `guard_state` */
	enum guard_state guard_state;
};

struct restore_options {
	bool keep_going;	      /* a refusal does not stall it; a lost reply still does */
	const char *expect_world_dir; /* it refuses any other world; may be NULL */
	bool freeze;		      /* ticks stand still from the first summon to the proof */
	bool replace_existing;	      /* it first kills what is in the window's chunks */
	bool resume;		      /* it goes on after the part of the window that is there */
	struct check_options check;
};

struct restore_progress {
	enum restore_phase phase;
	size_t next; /* the record that the next step sends; when stalled, the one that failed */
	size_t done, total; /* records of the window, riders too */
	size_t failed, skipped;
};

enum restore_verdict {
	RESTORE_PROVED, /* a snapshot holds every record of the window, in order */
	RESTORE_FAILED, /* one is refused, absent, misplaced or unmounted, or the fork has issues */
	RESTORE_REFUSED,    /* it declined to begin, and summoned nothing */
	RESTORE_UNVERIFIED, /* all was sent, but no snapshot could prove it */
	RESTORE_BROKEN,	    /* the bridge or the fork's file gave out */
	RESTORE_STOPPED,    /* the user stopped it */
};

struct restore_outcome {
	enum restore_verdict verdict;
	char *result;		  /* the verdict as every report words it, such as RESTORED */
	const char *check_result; /* what to show of `check` beside it; NULL for nothing */
	char *summary;		  /* one line that says why, with the index reached */
	GPtrArray *notes;	  /* further lines, the check's among them */
	GArray *absent;	     /* of uint32_t: indexes that should be in the snapshot, and are not */
	struct check *check; /* the fork or selection against the final snapshot, or NULL */
	bool rehearsal;	     /* the world was a sandbox: see REHEARSAL_MEANING */
};

typedef void (*restore_observer)(const struct restore_event *event, void *data);

/* Sends nothing yet. The bridge and the options' strings must outlive it. */
struct restore *restore_new(struct plan *plan, struct bridge *bridge,
			    const struct restore_options *options, restore_observer observe,
			    void *data);
void restore_free(struct restore *restore);
DEFINE_AUTOPTR(restore, restore_free)

const struct restore_progress *restore_progress(const struct restore *restore);

/* Blocks for the bridge. A cancelled task stops the restore; step on until it is finished. */
void restore_step(struct restore *restore, struct task *task);

/*
 * These three only change the phase. After a lost reply, the step that follows a retry first
 * looks for the entity in a snapshot, and sends the command again only if it is not there.
 */
void restore_retry(struct restore *restore);
void restore_skip(struct restore *restore); /* when ready or stalled */
void restore_stop(struct restore *restore); /* step on until it is finished */

/* Once finished; the caller then owns it. */
struct restore_outcome *restore_take_outcome(struct restore *restore);
void restore_outcome_free(struct restore_outcome *outcome);
