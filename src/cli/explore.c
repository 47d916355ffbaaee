/* `mcfork` opens the explorer, and `mcfork demo` opens it on two runs that it records. */
#include <unistd.h>

#include "base/folder.h"
#include "cli/cli.h"
#include "cli/report/diff.h"
#include "cli/report/output.h"
#include "cli/report/runs.h"
#include "demo/demo.h"
#include "restore/record_folder.h"
#include "ui/loop.h"

#define FLAGS_EXPLORER \
	(FLAG(MOUSE) | FLAG(BLOCKS) | FLAG(NO_BLOCKS) | FLAG(DIMENSION) | FLAG(LAB) | FLAG(TOP) | \
	 FLAG(JSON) | (FLAGS_COMPARE & ~FLAG(SELECT)) | FLAGS_RESTORE | FLAGS_CHECK | \
	 FLAGS_BRIDGE)

static bool write_run_report(const char *path, const struct explorer_report *shown,
			     struct task *task, GError **error)
{
	g_autoptr(run_verdict_t) verdict = run_verdict_new(shown->divergence);
	g_autoptr(GString) text = g_string_new(NULL);
	size_t top = shown->flags->top;
	bool ok;

	output_capture(text);
	report_run_side("A", shown->runs[0], top);
	report_run_side("B", shown->runs[1], top);
	say_blank();
	ok = report_divergence(shown->divergence, verdict, top, task, error);
	output_capture(NULL);
	return ok && g_file_set_contents(path, text->str, (gssize)text->len, error);
}

static bool write_report(const char *path, const struct explorer_report *shown, struct task *task,
			 GError **error)
{
	const struct diff_report report = {.entities = shown->entities,
					   .blocks = shown->blocks,
					   .verdict = shown->verdict,
					   .options = flags_compare(shown->flags),
					   .top = shown->flags->top};

	if (shown->divergence)
		return write_run_report(path, shown, task, error);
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
	for (size_t i = 0; i < call->operand_count; i++)
		if (call->inputs[i]->kind == INPUT_UNREADABLE) {
			g_propagate_error(error, g_error_copy(call->inputs[i]->no_world));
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
	.operands = "[FOLDER | A [B]]",
	.max_operands = 2,
	.max_inputs = 2,
	.summary =
		"Explore one or two forks, runs or saves, or a folder. With no terminal, report.",
	.flags = FLAGS_EXPLORER,
	.run = explore,
};

static int run_demo(const struct invocation *call, GError **error)
{
	const char *out = call->flags.out;
	g_autoptr(temp_folder) temporary = out ? NULL : demo_folder_new(error);
	const char *dir = out ?: temporary;
	g_autofree char *first = NULL, *second = NULL, *manifest = NULL;
	g_autoptr(input_t) a = NULL, b = NULL;
	struct invocation both = *call;

	if (out && !record_folder_check(out, error))
		return EXIT_COULD_NOT_TELL;
	if (!dir || !demo_record(dir, call->task, error))
		return EXIT_COULD_NOT_TELL;
	first = g_build_filename(dir, DEMO_RUN_A, NULL);
	second = g_build_filename(dir, DEMO_RUN_B, NULL);
	manifest = g_build_filename(dir, DEMO_LAB_MANIFEST, NULL);
	a = input_new(first);
	b = input_new(second);
	both.inputs = (struct input *[]){a, b, NULL};
	both.operands = (char *[]){first, second, NULL};
	both.operand_count = 2;
	both.flags.out = NULL;
	both.flags.lab = !(call->flags.given & (FLAG(API_PORT) | FLAG(TARGET)));
	both.flags.manifest = call->flags.manifest ?: manifest;
	return explore(&both, error);
}

const struct subcommand demo_command = {
	.name = "demo",
	.operands = "",
	.summary = "Record two runs of a rail yard in the built-in lab, and explore them.",
	.flags = FLAGS_EXPLORER | FLAG(RUN_OUT),
	.run = run_demo,
};
