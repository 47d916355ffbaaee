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
	size_t from, to;   /* the window of record indexes; `to` is past its end */
	size_t commands;   /* the window's records that ride nothing, which a daemon's restore sends
			    */
	size_t summons;	   /* those, and the riders that are summoned by themselves */
	GArray *mounts;	   /* of struct mount: the window's, in the order in which they are sent */
	uint8_t *traits;   /* a set of enum trait for each record of the fork */
	GPtrArray *refusals; /* why it must not run, a line of text each; empty if it may */
	GPtrArray *warnings; /* what to say before anything is sent */
	GArray *bulky;	     /* of uint32_t, ascending: the records with a bulky command */
};

/* A limit of 0 means the rest. NULL if the fork's file has changed or the task is cancelled. */
struct plan *plan_new(struct fork *fork, size_t from, size_t limit, struct task *task,
		      GError **error);
struct plan *plan_ref(struct plan *plan);
void plan_unref(struct plan *plan);

typedef struct plan plan_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plan_t, plan_unref)

/* Whether the game can summon at a record's position. */
bool plan_in_range(const struct record *record);

/* Whether a record is a rider with no summon of its own: it comes back inside its vehicle. */
bool plan_is_carried(const struct plan *plan, size_t index);

/* The record whose summon brings this one: itself, its lowest vehicle, or NO_INDEX. */
uint32_t plan_carrier(const struct plan *plan, size_t index);

/* The mounts that follow a record's summon. Borrowed from the plan. */
const struct mount *plan_mounts_after(const struct plan *plan, size_t index, size_t *count);

enum summon_style {
	SUMMON_DRY_RUN,	 /* /summon ... */
	SUMMON_FUNCTION, /* no slash, and in the fork's dimension; also what is sent */
};

/*
 * Replaces `out` with a record's command: one line, free of control bytes. It reads the file.
 * ERROR_INPUT, with only the reason as its message, means that the record can have no command.
 */
bool plan_command(const struct fork *fork, size_t index, enum summon_style style, GString *out,
		  GError **error);

/* The same as the plan sends it: without the passengers that are mounted afterwards. */
bool plan_summon(const struct plan *plan, size_t index, enum summon_style style, GString *out,
		 GError **error);

/* Replaces `out` with a mount's ride command. */
bool plan_ride(const struct plan *plan, const struct mount *mount, enum summon_style style,
	       GString *out, GError **error);

/* Adds a record's summon, unless it is carried, and the mounts that follow it, as new strings. */
bool plan_list_commands(const struct plan *plan, size_t index, enum summon_style style,
			GPtrArray *commands, GError **error);
