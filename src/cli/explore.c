#include "cli/explore.h"

#include <unistd.h>

#include "cli/report/output.h"
#include "ui/loop.h"

int explore(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	const char *first = call->operand_count ? call->operands[0] : ".";
	bool browse = call->operand_count == 0 ||
		      (call->operand_count == 1 && call->inputs[0]->kind == INPUT_FOLDER);
	const struct subcommand *report =
		call->operand_count == 2 ? &diff_command : &inspect_command;
	const struct explorer_options options = {
		.paths = {browse ? NULL : first, browse ? NULL : call->operands[1]},
		.folder = browse ? first : NULL,
		.flags = *flags,
	};
	struct explorer_exit ending = {0};

	if (call->operand_count && call->inputs[0]->kind == INPUT_MISSING) {
		fail(error, ERROR_INPUT,
		     "%s: no such fork, folder or subcommand (see mcfork --help)", first);
		return EXIT_COULD_NOT_TELL;
	}
	if (flags->json || !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
		return (browse ? &list_command : report)->run(call, error);

	explorer_run(&options, &ending, error);
	for (guint i = 0; i < ending.exit_lines->len; i++)
		say_aside("%s", (const char *)ending.exit_lines->pdata[i]);
	g_ptr_array_unref(ending.exit_lines);
	return ending.interrupted ? EXIT_INTERRUPTED : EXIT_YES;
}

const struct subcommand explore_command = {
	.operands = "[FOLDER | FORK [FORK]]",
	.max_operands = 2,
	.max_inputs = 2,
	.summary =
		"Explore a fork, two side by side, or a folder of them. With no terminal, report.",
	.flags = FLAGS_EXPLORER,
	.run = explore,
};
