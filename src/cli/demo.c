/* `mcfork demo` explores two bundled forks. */
#include "demo/demo.h"
#include "base/folder.h"
#include "cli/explore.h"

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
