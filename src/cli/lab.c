/* `mcfork lab` serves the sandbox as a bridge. */
#include "lab/lab.h"

#include "cli/cli.h"
#include "cli/report/output.h"

static void warn(const char *line, void *data G_GNUC_UNUSED)
{
	say_warning("%s", line);
}

static int run(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	struct lab_options options = {
		.dir = flags->dir,
		.manifest = call->operands[0],
		.port = flags->given & FLAG(LISTEN_PORT) ? flags->api_port : BRIDGE_DEFAULT_PORT,
		.strict = flags->strict,
		.warn = warn,
		.task = call->task,
	};
	g_autoptr(lab_t) lab = lab_new(&options, error);

	if (!lab)
		return EXIT_COULD_NOT_TELL;
	say("the lab is listening on 127.0.0.1, port %u", lab_port(lab));
	say("world: %s", lab_world_dir(lab));
	if (!output_finish())
		return EXIT_COULD_NOT_TELL;
	lab_run(lab, call->task);
	return EXIT_INTERRUPTED;
}

const struct subcommand lab_command = {
	.name = "lab",
	.operands = "[MANIFEST]",
	.max_operands = 1,
	.summary = "Serve the bridge's protocol over the sandbox world, until interrupted.",
	.flags = FLAG(LISTEN_PORT) | FLAG(DIR) | FLAG(STRICT),
	.run = run,
};
