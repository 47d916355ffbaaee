/* `mcfork run` runs commands in the sandbox, as a server's console would. */
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/cli.h"
#include "cli/report/output.h"
#include "cli/report/tracing.h"
#include "sandbox/command/function.h"
#include "sandbox/command/run.h"
#include "sandbox/command/tick.h"
#include "sandbox/test/manifest.h"
#include "sandbox/test/pack_check.h"
#include "sandbox/test/step.h"
#include "sandbox/world/output.h"

#define LINE_LIMIT 2000000 /* bytes; the game's limit for a line of a function */
#define READ_SIZE 65536

struct console {
	struct sandbox *sandbox;
	GHashTable *warned; /* the warnings that have been printed */
	enum exit_status status;
};

static void warn_once(struct console *console, const char *text)
{
	if (g_hash_table_add(console->warned, g_strdup(text)))
		say_warning("%s", text);
}

/* Prints the outputs and forgets them, so that a long session never reaches their limit. */
static void print_outputs(struct console *console)
{
	GPtrArray *outputs = console->sandbox->world->outputs;

	for (guint i = 0; i < outputs->len; i++) {
		const struct output *output = outputs->pdata[i];
		g_auto(GStrv) lines = g_strsplit(output->text, "\n", -1);

		if (strcmp(output->channel, "warning") == 0)
			warn_once(console, output->text);
		else if (strcmp(output->channel, "chat") != 0)
			say("[%s] %s", output->command, output->text);
		else
			for (char **line = lines; *line; line++)
				say("%s", *line);
	}
	g_ptr_array_set_size(outputs, 0);
}

static void print_warnings(struct console *console)
{
	struct sandbox *sandbox = console->sandbox;
	g_autoptr(GPtrArray) missing = sandbox_missing_warnings(sandbox);

	for (guint i = 0; i < missing->len; i++)
		warn_once(console, missing->pdata[i]);
	for (guint i = 0; i < sandbox->warnings->len; i++)
		say_warning("%s", (char *)sandbox->warnings->pdata[i]);
	g_ptr_array_set_size(sandbox->warnings, 0);
}

/* `kind` and `number` name the line in a message. */
static void run_line(struct console *console, const char *text, const char *kind, size_t number)
{
	g_autofree char *line = g_strstrip(g_strdup(text));
	g_autoptr(GPtrArray) replies = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GError) error = NULL;
	struct outcome outcome = {0};

	if (!*line || *line == '#')
		return;
	console->sandbox->feedback = replies;
	if (g_utf8_validate(line, -1, NULL))
		sandbox_command(console->sandbox, line, &outcome, &error);
	else
		fail(&error, ERROR_INPUT, "not UTF-8 text");
	console->sandbox->feedback = NULL;
	print_outputs(console);
	for (guint i = 0; i < replies->len; i++)
		say("%s", (char *)replies->pdata[i]);
	fflush(stdout);
	print_warnings(console);
	if (error && !error_is(error, ERROR_CANCELLED))
		complain("%s %zu: %s", kind, number, error->message);
	if (error && !error_is(error, ERROR_COMMAND))
		console->status = EXIT_COULD_NOT_TELL;
	else if (error || !(outcome.success || outcome.absent))
		console->status = MAX(console->status, EXIT_FINDING);
}

/* Appends what standard input has, and sets *ended at its end. An interrupt ends the wait. */
static bool read_more(GString *buffer, struct task *task, bool *ended, GError **error)
{
	struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
	char bytes[READ_SIZE];
	ssize_t count;

	do {
		if (!task_continues(task, error))
			return false;
	} while (poll(&input, 1, -1) < 0 && errno == EINTR);
	count = read(STDIN_FILENO, bytes, sizeof(bytes));
	if (count < 0)
		return fail_errno(error, "standard input");
	if (memchr(bytes, '\0', (size_t)count))
		return fail(error, ERROR_INPUT, "standard input: not UTF-8 text");
	g_string_append_len(buffer, bytes, count);
	*ended = count == 0;
	return true;
}

static bool run_input(struct console *console, struct task *task, GError **error)
{
	g_autoptr(GString) buffer = g_string_new(NULL);
	size_t number = 0;

	for (bool ended = false; !ended && !output_failed();) {
		char *line;

		if (!read_more(buffer, task, &ended, error))
			return false;
		if (ended)
			g_string_append_c(buffer, '\n');
		line = buffer->str;
		for (char *end; !task_cancelled(task) && (end = strchr(line, '\n'));
		     line = end + 1) {
			*end = '\0';
			number++;
			run_line(console, text_skip_bom(line, (size_t)(end - line)), "line",
				 number);
		}
		g_string_erase(buffer, 0, line - buffer->str);
		if (buffer->len > LINE_LIMIT)
			return fail(error, ERROR_LIMIT,
				    "line %zu is longer than %d bytes, the limit", number + 1,
				    LINE_LIMIT);
	}
	return true;
}

static struct sandbox *open_packs(const struct invocation *call, const struct tracing *tracing,
				  GPtrArray *warnings, GError **error)
{
	struct schema_policy policy = {
		.version = version_find(call->flags.game_version ?: VERSION_DEFAULT, error),
		.strict = call->flags.strict,
		.lenient = call->flags.lenient,
	};
	g_autoptr(sandbox_t) sandbox = NULL;
	struct packs *packs;
	guint earlier;

	if (!policy.version)
		return NULL;
	packs = packs_new(policy.version);
	for (char **path = call->operands; *path; path++)
		if (!packs_add(packs, *path, warnings, error)) {
			packs_free(packs);
			return NULL;
		}
	sandbox = sandbox_new(step_first_world(&policy, 0), packs);
	sandbox->task = call->task;
	sandbox->unsupported = call->flags.strict ? UNSUPPORTED_ERROR : UNSUPPORTED_WARN;
	earlier = warnings->len;
	if (!function_parse_all(sandbox, warnings, error))
		return NULL;
	if (call->flags.strict && warnings->len > earlier) {
		fail(error, ERROR_INPUT, "a function has a bad line");
		return NULL;
	}
	if (!pack_check(sandbox, warnings, error))
		return NULL;
	tracing_start(tracing, sandbox);
	return tick_load(sandbox, error) ? g_steal_pointer(&sandbox) : NULL;
}

static struct sandbox *open_world(const struct invocation *call, const struct tracing *tracing,
				  GPtrArray *warnings, GError **error)
{
	struct manifest_options options = {.strict = call->flags.strict,
					   .lenient = call->flags.lenient,
					   .task = call->task,
					   .tracing = *tracing};
	bool has_manifest = false;

	for (char **path = call->operands; *path; path++)
		has_manifest |= g_str_has_suffix(*path, ".json");
	if (!has_manifest)
		return open_packs(call, tracing, warnings, error);
	if (call->operand_count == 1 && !call->flags.game_version)
		return manifest_sandbox(call->operands[0], &options, warnings, error);
	fail(error, ERROR_INPUT, "a manifest names its own packs and version, so give it alone");
	return NULL;
}

static int run_commands(const struct invocation *call, GError **error)
{
	struct tracing tracing = report_tracing(&call->flags);
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GHashTable) warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(sandbox_t) sandbox = open_world(call, &tracing, warnings, error);
	struct console console = {.sandbox = sandbox, .warned = warned};
	char **commands = call->flags.commands;

	for (guint i = 0; i < warnings->len; i++)
		warn_once(&console, warnings->pdata[i]);
	if (!sandbox)
		return EXIT_COULD_NOT_TELL;
	print_outputs(&console);
	fflush(stdout);
	print_warnings(&console);
	for (size_t i = 0; commands && commands[i] && !task_cancelled(call->task); i++)
		run_line(&console, commands[i], "command", i + 1);
	if (!commands && !run_input(&console, call->task, error))
		return EXIT_COULD_NOT_TELL;
	return task_continues(call->task, error) ? (int)console.status : EXIT_COULD_NOT_TELL;
}

const struct subcommand run_command = {
	.name = "run",
	.operands = "[PACK...|MANIFEST]",
	.max_operands = SIZE_MAX,
	.summary = "Load packs in the sandbox world, run commands, and print replies and chat.",
	.flags = FLAG(COMMAND) | FLAG(GAME_VERSION) | FLAG(STRICT) | FLAG(LENIENT) | FLAG(TRACE),
	.run = run_commands,
};
