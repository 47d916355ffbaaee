/* Parses commands by walking one tree that holds the forms of them all. */
#pragma once

#include "sandbox/command/call.h"

#define GRAMMAR_NESTING_LIMIT 512 /* parts of `execute`, and commands after `run` */

/* A parsed command. It never changes. */
struct command {
	const struct form *form;
	bool is_execute;
	unsigned count;
	struct arg args[]; /* <name:command> and <name:execute> have a command in `custom` */
};

/* The packs are borrowed, for the ids and tags that they add to the game's. */
struct grammar *grammar_new(const struct version *version, const struct packs *packs);
/* Adds a table of commands that the game lacks, as a mod does. Call it before any parsing. */
void grammar_add(struct grammar *grammar, const struct form *forms);
void grammar_free(struct grammar *grammar);

/* The command borrows from the grammar. A syntax error is ERROR_INPUT, and has the column. */
struct command *command_parse(const struct grammar *grammar, const char *text, GError **error);
/* The same for a command of the user's own, where another version's id only warns the sandbox. */
struct command *command_parse_own(const struct grammar *grammar, struct sandbox *sandbox,
				  const char *text, GError **error);
void command_free(struct command *command);
DEFINE_AUTOPTR(command, command_free)

const struct arg *command_arg(const struct command *command, const char *name);
