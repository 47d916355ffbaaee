/* Runs one test: makes a world, loads the packs, and then runs the test's lines between ticks. */
#include "sandbox/test/packtest/session.h"

#include <string.h>

#include "base/text.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/observer.h"
#include "sandbox/command/run.h"
#include "sandbox/command/tick.h"
#include "sandbox/datapack/resources.h"
#include "sandbox/test/packtest/area.h"
#include "sandbox/test/packtest/causes.h"
#include "sandbox/test/packtest/check.h"
#include "sandbox/test/packtest/dummy.h"
#include "sandbox/test/packtest/hints.h"

#define DUMMY_NAME "dummy"
/* As on a test server, the area is away from the origin and just above the floor of a flat world.
 */
#define CORNER_XZ 1024
#define CORNER_Y (-58)

struct kept_source source_keep(const struct source *source)
{
	struct kept_source kept = {.source = *source};

	kept.source.store = NULL;
	if (source->self)
		kept.self = source->self->uuid;
	return kept;
}

struct source source_restore(const struct world *world, const struct kept_source *kept)
{
	struct source source = kept->source;

	if (source.self)
		source.self = entity_find(world, kept->self);
	return source;
}

void session_fail(struct test_session *session, const char *format, ...)
{
	va_list args;

	if (session->ended)
		return;
	va_start(args, format);
	session->result->message = g_strdup_vprintf(format, args);
	va_end(args);
	session->result->line = session->line;
	session->ended = true;
}

static void ignore_warning(const char *message G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
}

struct world *session_world(const struct version *version)
{
	const struct schema_policy policy = {
		.version = version, .lenient = true, .warn = ignore_warning};

	return world_new(&policy, 0);
}

/* As in the game, one bad line keeps the whole test from running. */
static bool parse_lines(struct test_session *session, GPtrArray *commands, GError **error)
{
	const struct function_text *text = session->text;

	for (size_t i = 0; i < text->count; i++) {
		struct command *command;

		session->line = text->lines[i].number;
		command = command_parse(session->sandbox->engine->grammar, text->lines[i].text,
					error);
		if (!command)
			return false;
		g_ptr_array_add(commands, command);
		if (!check_syntax(session->sandbox, command, error))
			return false;
	}
	session->line = 0;
	return true;
}

static bool wait_until_over(struct test_session *session, GError **error)
{
	while (!session->ended && !g_queue_is_empty(&session->waits)) {
		session->tick++;
		if (!tick_run(session->sandbox, 1, error) || !check_retry(session, error))
			return false;
	}
	return true;
}

static bool run_lines(struct test_session *session, const GPtrArray *commands, struct source source,
		      GError **error)
{
	const struct kept_source kept = source_keep(&source);

	for (guint i = 0; i < commands->len && !session->ended; i++) {
		session->line = session->text->lines[i].number;
		source = source_restore(session->sandbox->world, &kept);
		if (!sandbox_run_line(session->sandbox, commands->pdata[i],
				      session->text->lines[i].text, session->line, &source, NULL,
				      error) ||
		    !wait_until_over(session, error))
			return false;
	}
	return true;
}

static bool add_dummy(struct test_session *session, struct source *source, GError **error)
{
	struct source at = *source;
	const struct coordinates *where = &session->directives.dummy;

	for (int i = 0; i < 3; i++)
		at.pos[i] = where->value[i] + (where->relative[i] || where->local ? at.pos[i] : 0);
	source->self = dummy_spawn(session->sandbox->world, DUMMY_NAME, &at, error);
	return source->self != NULL;
}

static bool read_directives(struct test_session *session, GError **error)
{
	g_autoptr(GPtrArray) files = resources_find(packs_resources(session->sandbox->packs),
						    RESOURCE_TEST, session->result->id);
	const struct resource *file = files->len ? files->pdata[files->len - 1] : NULL;
	g_autofree char *text = NULL;
	size_t length;

	if (!file)
		return fail(error, ERROR_CHANGED, "%s has gone", session->result->path);
	text = archive_read(file->archive, file->name, &length, error);
	if (!text || !directives_read(text, &session->directives, &session->line, error))
		return false;
	if (session->directives.misspelt)
		g_ptr_array_add(
			session->result->warnings,
			g_strdup_printf(
				"%s: an unknown directive is only a comment; did you mean @%s?",
				file->path, session->directives.misspelt));
	return true;
}

/* The load is the same for every test, so a trace starts after it. */
static void start_trace(const struct test_session *session)
{
	struct tracing trace = {.print = session->tracing->print, .data = session->tracing->data};
	g_autofree char *heading = g_strconcat("test ", session->result->id, NULL);

	if (trace.print)
		trace.print(heading, trace.data);
	tracing_start(&trace, session->sandbox);
}

static bool run_test(struct test_session *session, GError **error)
{
	struct sandbox *sandbox = session->sandbox;
	const struct cell_pos corner = {id_overworld(), CORNER_XZ, CORNER_Y, CORNER_XZ};
	struct source source = {.dimension = corner.dimension,
				.pos = {corner.x, corner.y, corner.z}};
	g_autoptr(GPtrArray) commands =
		g_ptr_array_new_with_free_func((GDestroyNotify)command_free);
	bool read;

	session->corner = corner;
	session->text = packs_read_test(sandbox->packs, session->result->id, error);
	if (!session->text)
		return false;
	read = read_directives(session, error);
	session->result->optional = session->directives.optional;
	if (!read || !parse_lines(session, commands, error) ||
	    !causes_load(sandbox, session->load_causes, error) || !area_prepare(session, error) ||
	    (session->directives.has_dummy && !add_dummy(session, &source, error)))
		return false;
	session->first_output = sandbox->world->outputs->len;
	sandbox->engine->packtest = session;
	start_trace(session);
	if (session->hints)
		hints_start(sandbox, session->hints, &session->lacks_output);
	return run_lines(session, commands, source, error);
}

/* An error that says what the sandbox lacks, or names its limit, is a cause. Any other is the
 * test's failure. */
static void record_error(struct test_session *session, const GError *problem)
{
	if (session->ended)
		return;
	if (error_is(problem, ERROR_UNSUPPORTED) || error_is(problem, ERROR_LIMIT))
		causes_add(session, "%s", problem->message);
	else if (error_is(problem, ERROR_NOT_FOUND))
		causes_add(session, "missing: %s", problem->message);
	session_fail(session, "%s", problem->message);
}

static void run_in_new_world(struct test_session *session)
{
	struct sandbox *sandbox = session->sandbox;
	g_autoptr(GPtrArray) load_causes = causes_new_loads();
	g_autoptr(GError) problem = NULL;

	session->load_causes = load_causes;
	sandbox_set_world(sandbox, session_world(sandbox->world->policy.version));
	causes_reset(sandbox);
	if (session->watch)
		watch_start(session->watch, sandbox);
	if (!run_test(session, &problem))
		record_error(session, problem);
	sandbox->engine->packtest = NULL;
	observers_drop(sandbox);
	g_queue_clear_full(&session->waits, wait_free);
	causes_finish(session);
	g_clear_pointer(&session->text, packs_free_test);
	session->load_causes = NULL;
}

/* The sandbox is deterministic, so a second run can look for what the first did not pay for. */
static void explain_failure(struct test_session *failed)
{
	struct packtest_result *result = failed->result;
	g_autoptr(GPtrArray) causes = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	struct packtest_result again = {
		.id = result->id, .path = result->path, .causes = causes, .warnings = warnings};
	struct test_session session = {.sandbox = failed->sandbox,
				       .tracing = &(struct tracing){0},
				       .result = &again,
				       .watch = failed->watch,
				       .hints = result->hints};

	run_in_new_world(&session);
	if (failed->watch)
		result->message = watch_explain(failed->watch, session.sandbox, result->message);
	if (session.lacks_output)
		causes_add(failed, "not modelled: the output of command blocks");
	watch_free(session.watch);
	g_free(again.message);
}

bool session_run_test(struct sandbox *sandbox, const struct tracing *tracing,
		      struct packtest_result *result, GError **error)
{
	struct test_session session = {.sandbox = sandbox, .tracing = tracing, .result = result};
	gint64 start = g_get_monotonic_time();

	run_in_new_world(&session);
	for (guint i = 0; i < sandbox->warnings->len; i++)
		g_ptr_array_add(result->warnings, g_strdup(sandbox->warnings->pdata[i]));
	if (result->message && !result->causes->len)
		explain_failure(&session);
	else
		watch_free(session.watch);
	if (result->causes->len)
		result->status = PACKTEST_UNSUPPORTED;
	else
		result->status = result->message ? PACKTEST_FAILED : PACKTEST_PASSED;
	result->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
	return task_continues(sandbox->task, error);
}
