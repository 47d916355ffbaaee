/* What a restore would send, worked out with no bridge. Once made, a plan never changes. */
#pragma once

#include "fork/fork.h"

/* A command with no more text than this, numbers aside, suits any daemon or function file. */
#define PLAN_BULKY_LENGTH 8192

/* A rider that is summoned by itself, and then put on its vehicle. All are record indexes. */
struct mount {
	uint32_t rider, vehicle;
	uint32_t after; /* the record whose summon it follows */
};

enum trait {
	TRAIT_ALONE = 1 << 0,	    /* its stack is summoned one by one: see riders.h */
	TRAIT_NO_UUID_TAG = 1 << 1, /* its summon gives it a new uuid; only set in the window */
};

struct plan {
	struct fork *fork; /* it holds a reference */
	size_t from, to;   /* the "window": the records that --from and --limit select; `to` is past
			      its end */
	size_t commands;   /* the window's records that ride nothing */
	size_t summons;	   /* those, and the riders that are summoned by themselves */
	GArray *mounts;	   /* of struct mount: the window's, in the order in which they are sent */
	uint8_t *traits;   /* a set of enum trait for each record of the fork */
	GPtrArray *refusals; /* why it must not run, a line of text each; empty if it may */
	GPtrArray *warnings; /* what to say before anything is sent */
	GArray *bulky;	     /* of uint32_t, ascending: records past PLAN_BULKY_LENGTH */
};

/* A limit of 0 means the rest. NULL if the fork's file has changed or the task is cancelled. */
struct plan *plan_new(struct fork *fork, size_t from, size_t limit, struct task *task,
		      GError **error);
struct plan *plan_ref(struct plan *plan);
void plan_unref(struct plan *plan);

typedef struct plan plan_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plan_t, plan_unref)
