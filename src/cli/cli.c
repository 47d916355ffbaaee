#include "cli/cli.h"

#include <config.h>

#include "cli/report/output.h"
#include "cli/report/progress.h"
#include "select/evaluate.h"

static const struct subcommand *const subcommands[] = {
	&demo_command,	  &inspect_command,  &diff_command,
	&restore_command, &check_command,    &find_command,
	&show_command,	  &list_command,     &snapshot_command,
	&record_command,  &replay_command,   &history_command,
	&import_command,  &test_command,     &run_command,
	&lab_command,	  &selftest_command, NULL,
};

static const struct subcommand *find_subcommand(const char *name)
{
	for (const struct subcommand *const *each = subcommands; *each; each++)
		if (g_strcmp0((*each)->name, name) == 0)
			return *each;
	return NULL;
}

static void print_help(const struct subcommand *command)
{
	say("usage: mcfork %s%s[FLAG...] %s", command->name ? command->name : "",
	    command->name ? " " : "", command->operands);
	say_blank();
	say("%s", command->summary);
	if (!command->name) {
		say_blank();
		say("Subcommands (each takes --help):");
		for (const struct subcommand *const *each = subcommands; *each; each++)
			say("  %-9s %s", (*each)->name, (*each)->summary);
	}
	say_blank();
	say("Flags:");
	for (int id = 0; id < FLAG_COUNT; id++) {
		const struct flag_help *help = flag_help(id);
		g_autofree char *usage = g_strjoin(" ", help->name, help->value, NULL);

		if ((command->flags | FLAGS_ALWAYS) & FLAG_BIT(id))
			say("  --%-21s %s", usage, help->text);
	}
	say_blank();
	say("Exit status: 0 yes, 1 a finding, 2 could not tell, 130 interrupted. See mcfork(1).");
}

static bool parse(const struct subcommand *command, char **arguments, struct invocation *call,
		  GError **error)
{
	call->operands = flags_parse(&call->flags, command->flags, arguments, error);
	if (!call->operands)
		return false;
	call->operand_count = g_strv_length(call->operands);
	if (call->flags.help || call->flags.version)
		return true;
	if (call->operand_count > command->max_operands)
		return fail(error, ERROR_INPUT, "unexpected argument '%s'",
			    call->operands[command->max_operands]);
	return call->operand_count >= command->min_operands ||
	       fail(error, ERROR_INPUT, "expected %s", command->operands);
}

struct fork *cli_warn_of_names(struct fork *fork)
{
	if (fork && fork->names_problem)
		say_warning("%s; so players have no names", fork->names_problem->message);
	return fork;
}

static struct fork *load_input(const struct invocation *call, bool players, GError **error)
{
	g_autoptr(progress_thread_t) bar G_GNUC_UNUSED =
		call->inputs[0]->kind == INPUT_SAVE ? progress_watch("reading", call->task) : NULL;

	if (players)
		return input_load_with_players(call->inputs[0], call->flags.dimension, call->task,
					       error);
	return input_load(call->inputs[0], call->flags.dimension, call->task, error);
}

struct fork *cli_load_input(const struct invocation *call, GError **error)
{
	return cli_warn_of_names(load_input(call, !call->flags.out, error));
}

struct fork *cli_load_without_players(const struct invocation *call, GError **error)
{
	return load_input(call, false, error);
}

static bool spans_dimensions(const struct query *query)
{
	const struct selector *selector = query_selector(query);

	if (!selector)
		return *query_text(query) != '\0';
	return selector->players_only && !selector->one_dimension &&
	       !selector_sorts_by_distance(selector);
}

struct fork *cli_load_for_query(const struct invocation *call, const struct query *query,
				GError **error)
{
	g_autoptr(progress_thread_t) bar = NULL;

	if (call->inputs[0]->kind != INPUT_SAVE || call->flags.dimension || call->flags.out ||
	    !spans_dimensions(query))
		return cli_load_input(call, error);
	bar = progress_watch("reading", call->task);
	return cli_warn_of_names(input_load_everywhere(call->inputs[0], call->task, error));
}

struct fork *cli_load_fork(const struct invocation *call, GError **error)
{
	if (call->inputs[0]->kind != INPUT_SAVE)
		return cli_load_input(call, error);
	fail(error, ERROR_INPUT, "%s is a save; mcfork import makes a fork of it",
	     call->operands[0]);
	return NULL;
}

static int run(const struct subcommand *command, struct invocation *call, GError **error)
{
	size_t count = MIN(command->max_inputs, call->operand_count);
	g_autofree struct input **inputs = call->inputs = g_new0(struct input *, count + 1);
	int status;

	for (size_t i = 0; i < count; i++)
		inputs[i] = input_new(call->operands[i]);
	status = command->run(call, error);
	for (size_t i = 0; i < count; i++) {
		/* A diff has this in its verdict. */
		if (count == 1 && !*error && inputs[i]->world && inputs[i]->world->coverage)
			say_aside("note: this covers %s", inputs[i]->world->coverage);
		save_name_source_in_error(inputs[i]->world, error);
		input_free(inputs[i]);
	}
	return status;
}

int cli_run(char **arguments, struct task *task)
{
	const struct subcommand *named = arguments[1] ? find_subcommand(arguments[1]) : NULL;
	const struct subcommand *command = named ? named : &explore_command;
	struct invocation call = {.task = task};
	g_autoptr(GError) error = NULL;
	int status = EXIT_YES;

	if (!parse(command, named ? arguments + 1 : arguments, &call, &error)) {
		complain("%s", error->message);
		say_aside("Try 'mcfork %s%s--help'.", named ? named->name : "", named ? " " : "");
		status = EXIT_COULD_NOT_TELL;
	} else if (call.flags.help) {
		print_help(command);
	} else if (call.flags.version) {
		say("%s", PACKAGE_STRING);
	} else {
		status = run(command, &call, &error);
		if (error) {
			complain("%s", error->message);
			status = task_cancelled(task) ? EXIT_INTERRUPTED : EXIT_COULD_NOT_TELL;
		}
	}
	flags_clear(&call.flags);
	g_strfreev(call.operands);
	return status;
}
