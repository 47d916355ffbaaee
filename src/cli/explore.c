#include "cli/explore.h"

#include <unistd.h>

#include "cli/output.h"
#include "ui/loop.h"

int explore(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	const struct explorer_options options = {
		.paths = {call->operands[0], call->operands[1]},
		.bridge = flags_bridge(flags),
		.restore = flags_restore(flags),
		.from = flags->from,
		.limit = flags->limit,
	};
	struct explorer_exit ending = {0};

	if (flags->json || !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
		return (call->operand_count == 2 ? &diff_command : &inspect_command)
			->run(call, error);

	explorer_run(&options, &ending, error);
	for (guint i = 0; i < ending.farewell->len; i++)
		say_aside("%s", (const char *)ending.farewell->pdata[i]);
	g_ptr_array_unref(ending.farewell);
	return ending.interrupted ? EXIT_INTERRUPTED : EXIT_YES;
}

const struct subcommand explore_command = {
	.operands = "FORK [FORK]",
	.min_operands = 1,
	.max_operands = 2,
	.summary = "Explore a recorded world, or two side by side. With no terminal, print the "
		   "report.",
	.flags = FLAGS_EXPLORER,
	.run = explore,
};
