/* Subcommands. To add one, write its file, declare it here and list it in cli.c. */
#pragma once

#include "input/input.h"
#include "options/flags.h"
#include "select/query.h"

enum exit_status {
	EXIT_YES = 0,
	EXIT_FINDING = 1,
	EXIT_COULD_NOT_TELL = 2,
	EXIT_INTERRUPTED = 130,
};

struct invocation {
	struct flags flags;
	char **operands;
	size_t operand_count;
	struct input **inputs; /* what the leading operands are, and then NULL */
	struct task *task;     /* an interrupt cancels it */
};

struct subcommand {
	const char *name;
	const char *operands; /* for the usage line */
	size_t min_operands, max_operands;
	size_t max_inputs; /* how many leading operands are paths to read */
	const char *summary;
	flag_set flags;
	/* Returns an exit status. Set `error` to have it printed; the status is then 2, or 130. */
	int (*run)(const struct invocation *call, GError **error);
};

extern const struct subcommand explore_command; /* it has no name */
extern const struct subcommand demo_command;
extern const struct subcommand inspect_command;
extern const struct subcommand diff_command;
extern const struct subcommand restore_command;
extern const struct subcommand check_command;
extern const struct subcommand find_command;
extern const struct subcommand show_command;
extern const struct subcommand list_command;
extern const struct subcommand snapshot_command;
extern const struct subcommand record_command;
extern const struct subcommand replay_command;
extern const struct subcommand history_command;
extern const struct subcommand import_command;
extern const struct subcommand test_command;
extern const struct subcommand run_command;
extern const struct subcommand lab_command;
extern const struct subcommand selftest_command;

/*
 * Loads the first operand. A save stands in for a fork, and is read with a progress bar. Its
 * players are read too, unless --out is to write a fork, which holds none.
 */
struct fork *cli_load_input(const struct invocation *call, GError **error);
struct fork *cli_load_without_players(const struct invocation *call, GError **error);
/* Warns if the names of a save's players could not be read. It returns `fork`, which may be NULL.
 */
struct fork *cli_warn_of_names(struct fork *fork);

/*
 * As cli_load_input, but a search for text, #INDEX or players covers every dimension of a save,
 * unless --dimension names one or --out is to write a fork.
 */
struct fork *cli_load_for_query(const struct invocation *call, const struct query *query,
				GError **error);

/* Loads the first operand where only a fork will do. */
struct fork *cli_load_fork(const struct invocation *call, GError **error);

/* Runs a whole command line, the program's name first. */
int cli_run(char **arguments, struct task *task);
