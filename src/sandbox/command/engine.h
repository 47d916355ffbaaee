/* What runs parsed commands. Private to this folder, and to the commands that steer control. */
#pragma once

#include "sandbox/command/grammar.h"

struct engine {
	struct grammar *grammar;
	GHashTable *functions;	/* id -> struct function, parsed as their lines first run */
	GHashTable *expansions; /* a macro line's text -> its command */
	GRand *random;		/* for @r and sort=random */
	size_t commands;	/* run since the outermost one began */
	unsigned entered;	/* how many of the sandbox's entry points are under way */
	unsigned depth;		/* of function calls */
	bool returning;		/* `return` has ended the innermost function, with this: */
	struct outcome returned;
};

/* A destination of `execute store`. Sources share their lists' tails. */
struct store {
	const struct store *next;
	bool success;
	bool (*write)(const struct store *store, struct call *call, int32_t value, GError **error);
	const struct command *command;
	struct source source; /* as it was at that part of the command */
	GPtrArray *targets;   /* holders' names, or an entity; may be NULL */
};

/* Where the parts of an `execute` put what they make. */
struct chain {
	GArray *sources;
	GPtrArray *stores;
};

/* A command's outcomes, summed over its sources. Zero it to start. */
struct tally {
	bool first_only; /* for `return run`: a forked command runs for one source */
	bool ended;	 /* it came to an outcome, which it does not after a false `if` */
	struct outcome outcome;
};

void tally_add(struct tally *tally, struct outcome outcome);

/* Runs it, and stores its outcome wherever the source says. */
bool engine_run(struct sandbox *sandbox, const struct command *command, const struct source *source,
		struct tally *tally, GError **error);

/* Hands a source on to the rest of an `execute`. Always true. */
bool call_continue(struct call *call, const struct source *source);
/* The same, with one more store. It takes over the store's targets. */
bool call_continue_storing(struct call *call, struct store store);
