/* What a restore would send, worked out with no bridge. Once made, a plan never changes. */
#pragma once

#include "fork/fork.h"

/* A command with no more text than this, numbers aside, suits any daemon or function file. */
#define PLAN_BULKY_LENGTH 8192

struct plan {
	struct fork *fork;   /* it holds a reference */
	size_t from, to;     /* the window of record indexes; `to` is past its end */
	size_t commands;     /* the records in the window that get a command: all but the riders */
	GPtrArray *refusals; /* why it must not run, a line of text each; empty if it may */
	GPtrArray *warnings; /* what to say before anything is sent */
	GArray *bulky;	     /* of uint32_t, ascending: the records with a bulky command */
};

/* A limit of 0 means the rest. NULL if the fork's file has changed or the task is cancelled. */
struct plan *plan_new(struct fork *fork, size_t from, size_t limit, struct task *task,
		      GError **error);
struct plan *plan_ref(struct plan *plan);
void plan_unref(struct plan *plan);

typedef struct plan plan_ptr;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plan_ptr, plan_unref)

/* Whether the game can summon at a record's position. */
bool plan_in_range(const struct record *record);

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
