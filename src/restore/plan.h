/* What a restore would send, worked out with no bridge. Once made, a plan never changes. */
#pragma once

#include "restore/chosen.h"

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
	struct chosen
		*chosen; /* NULL unless it is of a selection; the window then leaves out the rest */
	size_t count;	 /* of the window's records */
	GArray *indexes; /* of uint32_t: those records, if it is of a selection */
	size_t commands; /* the window's records that ride nothing */
	size_t summons;	 /* those, and the riders that are summoned by themselves */
	GArray *mounts;	 /* of struct mount: the window's, in the order in which they are sent */
	uint8_t *traits; /* a set of enum trait for each record of the fork */
	GPtrArray *refusals; /* why it must not run, a line of text each; empty if it may */
	GPtrArray *warnings; /* what to say before anything is sent */
	GArray *bulky;	     /* of uint32_t, ascending: records past PLAN_BULKY_LENGTH */
};

/* A limit of 0 means the rest. NULL if the fork's file has changed or the task is cancelled. */
struct plan *plan_new(struct fork *fork, size_t from, size_t limit, struct task *task,
		      GError **error);
/* The same for a selection of the fork, which may be NULL. `from` is an index in the whole fork;
 * `limit` counts chosen records. */
struct plan *plan_new_chosen(struct fork *fork, struct chosen *chosen, size_t from, size_t limit,
			     struct task *task, GError **error);
struct plan *plan_ref(struct plan *plan);
void plan_unref(struct plan *plan);

/* The next record after `index` that the selection has. After the window's last, that is `to`. */
size_t plan_next(const struct plan *plan, size_t index);
/* The index of the window's n-th record, and how many of its records come before an index. */
size_t plan_index_at(const struct plan *plan, size_t nth);
size_t plan_count_before(const struct plan *plan, size_t index);
DEFINE_AUTOPTR(plan, plan_unref)
