/* The engine runs parsed commands. Only commands that control the flow need this header. */
#pragma once

#include "sandbox/command/grammar.h"

struct engine {
	struct grammar *grammar;
	GHashTable *functions;	/* id -> struct function, parsed when first asked for */
	GHashTable *expansions; /* a macro line's text -> its command */
	GRand *random;		/* for @r and sort=random */
	size_t commands;	/* how many have run since the outermost one began */
	size_t command_limit;	/* the game rule, as it was when the outermost one began */
	bool cut;		/* the error under way only says that the limit was reached */
	size_t forks;		/* what counts towards SANDBOX_FORK_LIMIT now */
	unsigned entered;	/* how many of the sandbox's entry points are under way */
	unsigned depth;		/* of function calls */
	bool returning;		/* `return` has ended the innermost function with `returned` */
	struct outcome returned;
	const struct running_line *line; /* the innermost one under way, or NULL */

	GHashTable *called;	       /* if set, it collects the ids of the functions that run */
	struct test_session *packtest; /* the PackTest test that is running, or NULL */
};

/* A destination of `execute store`. Each source has a linked list of them, whose tail is shared. */
struct store {
	const struct store *next;
	bool success;
	bool (*write)(const struct store *store, struct call *call, int32_t value, GError **error);
	const struct command *command;
	struct source source; /* as it was at that part of the command */
	GPtrArray *targets;   /* holders' names, or an entity; may be NULL */
};

/* The parts of an `execute` add their new sources and stores to these arrays. */
struct chain {
	GArray *sources;
	GPtrArray *stores;
};

/* A command's outcomes, summed over its sources. Zero it to start. */
struct tally {
	bool first_only; /* for `return run`: a forked command runs for one source */
	bool ended;	 /* there is an outcome; a false `if` leaves none */
	struct outcome outcome;
};

void tally_add(struct tally *tally, struct outcome outcome);

/*
 * Runs a command, and stores its outcome wherever the source says. Inside a function, it fails
 * alone for each source, as sandbox_absorb_failure describes.
 */
bool engine_run(struct sandbox *sandbox, const struct command *command, const struct source *source,
		struct tally *tally, GError **error);

/* Hands a source on to the rest of an `execute`. It always returns true. */
bool call_continue(struct call *call, const struct source *source);
/* Hands on the call's source with one more store, whose targets it takes over. */
bool call_continue_storing(struct call *call, struct store store);
