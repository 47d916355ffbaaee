/* `mcfork` opens the explorer, and `mcfork demo` opens it on two bundled forks. */
#include <unistd.h>

#include "base/folder.h"
#include "cli/cli.h"
#include "cli/report/diff.h"
#include "cli/report/output.h"
#include "demo/demo.h"
#include "ui/loop.h"

#define FLAGS_EXPLORER \
	(FLAG(MOUSE) | FLAG(BLOCKS) | FLAG(NO_BLOCKS) | FLAG(DIMENSION) | FLAG(LAB) | FLAG(TOP) | \
	 FLAG(JSON) | FLAGS_COMPARE | FLAGS_RESTORE | FLAGS_CHECK | FLAGS_BRIDGE)

static bool write_report(const char *path, const struct explorer_report *shown, struct task *task,
			 GError **error)
{
	const struct diff_report report = {.entities = shown->entities,
					   .blocks = shown->blocks,
					   .verdict = shown->verdict,
					   .options = flags_compare(shown->flags),
					   .top = shown->flags->top};

	return report_diff_to_file(&report, path, task, error);
}

/* Explores the call's operands. With no terminal, or with --json, it prints their report. */
static int explore(const struct invocation *call, GError **error)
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
		.write_report = write_report,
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

static int run_demo(const struct invocation *call, GError **error)
{
	g_autoptr(temp_folder) dir = temp_folder_new("demo", error);
	g_autofree char *before = NULL, *after = NULL;
	g_autoptr(input_t) a = NULL, b = NULL;
	struct invocation both = *call;

	if (!dir || !demo_write(dir, error))
		return EXIT_COULD_NOT_TELL;
	before = g_build_filename(dir, "before", NULL);
	after = g_build_filename(dir, "after", NULL);
	a = input_new(before);
	b = input_new(after);
	both.inputs = (struct input *[]){a, b, NULL};
	both.operands = (char *[]){before, after, NULL};
	both.operand_count = 2;
	both.flags.lab = !(call->flags.given & (FLAG(API_PORT) | FLAG(TARGET)));
	return explore(&both, error);
}

const struct subcommand demo_command = {
	.name = "demo",
	.operands = "",
	.summary = "Explore two bundled runs, and rehearse a restore in the built-in lab.",
	.flags = FLAGS_EXPLORER,
	.run = run_demo,
};
