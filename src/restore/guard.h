/* What is checked before the first summon, as a checklist. */
#pragma once

#include "bridge/bridge.h"
#include "fork/fork.h"

struct restore_options;

enum guard {
	GUARD_WORLD,	 /* the destination is the world that was meant */
	GUARD_LENGTHS,	 /* the daemon takes every command */
	GUARD_CHUNKS,	 /* the chunks that hold the records are loaded */
	GUARD_LEFTOVERS, /* what is in the world already is not in the way */
	GUARD_TICKS,	 /* they are frozen, if that was asked for */
	GUARD_COUNT,
};

enum guard_state {
	GUARD_PENDING,
	GUARD_PASSED,
	GUARD_WARNED, /* also for one that could not run */
	GUARD_FAILED, /* nothing is summoned */
};

/* At most 10 characters. */
const char *guard_title(enum guard guard);

/* Judges the destination without calling the bridge. *why always gets a line, for g_free. */
enum guard_state guard_world(const struct fork *fork, const struct restore_options *options,
			     const struct bridge_state *state, char **why);

/* False, with the reason, unless the bridge serves the world named. A NULL name takes any. */
bool guard_named_world(const char *named, const struct bridge_state *state, GError **error);

/* Text that differs if another world answers on the same port later. For g_free. */
char *guard_world_identity(const struct bridge_state *state);

/* False, with the flags named, if the options contradict each other or lack one that is needed. */
bool guard_options(const struct restore_options *options, GError **error);
