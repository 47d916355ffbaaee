#include "sandbox/test/manifest.h"

#include <string.h>

#include "base/text.h"
#include "sandbox/command/function.h"
#include "sandbox/command/observer.h"
#include "sandbox/command/run.h"
#include "sandbox/test/document.h"
#include "sandbox/test/fixture/fixture.h"
#include "sandbox/test/step.h"
#include "sandbox/world/output.h"

#define WATCH_LIMIT 8 /* failed assertions of one run whose last writers are looked for */

const char *manifest_error_code(const GError *error)
{
	if (error_is(error, ERROR_COMMAND) || error_is(error, ERROR_LIMIT))
		return "COMMAND_ERROR";
	if (error_is(error, ERROR_NOT_FOUND))
		return "RESOURCE_NOT_FOUND";
	if (error_is(error, ERROR_UNSUPPORTED))
		return "UNSUPPORTED_FEATURE";
	if (error_is(error, ERROR_VERSION))
		return "VERSION_MISMATCH";
	return error_is(error, ERROR_CANCELLED) ? "EXECUTION_INTERRUPTED" : "INPUT_FORMAT";
}

bool manifest_apply_world(struct world *world, json_object *json, const char *path, const char *dir,
			  GPtrArray *warnings, GError **error)
{
	struct reading reading = reading_start(world->policy.strict);
	struct fields fixture = fields_open(&reading, json, "world");

	fixture_apply(world, &fixture, dir);
	return reading_finish(&reading, path, warnings, error);
}

/* Each game version of a manifest runs on a world of its own. */
struct version_run {
	bool keep_imports, lenient;
	struct tracing tracing;
	struct recording recording;
	const struct document *document;
	struct stepper stepper;
	struct assertion_cache *cache; /* once the steps have run */
	GPtrArray *warnings;
	GPtrArray *bad_lines; /* of the packs' functions, but for the last, which is the error */
	/* Failed assertions, each with a watch on what it tested. Only a replay starts those. */
	struct manifest_problem *watched[WATCH_LIMIT];
	struct watch *watches[WATCH_LIMIT];
	size_t watch_count;
	bool replaying;
};

static void version_run_clear(struct version_run *run)
{
	g_clear_pointer(&run->stepper.sandbox, sandbox_free);
	g_clear_pointer(&run->stepper.diagnostics, g_ptr_array_unref);
	g_clear_pointer(&run->bad_lines, g_ptr_array_unref);
	recording_clear(&run->recording);
	assertion_cache_free(run->cache);
	for (size_t i = 0; i < run->watch_count; i++)
		watch_free(run->watches[i]);
}

DEFINE_AUTO(version_run, version_run_clear)

static bool open_sandbox(struct version_run *run, const struct version *version, GError **error)
{
	const struct document *document = run->document;
	struct schema_policy policy = {
		.version = version, .strict = document->strict, .lenient = run->lenient};
	guint first_warning = run->warnings->len;
	struct packs *packs = document_packs(document, version, run->warnings, error);
	struct sandbox *sandbox;

	if (!packs)
		return false;
	sandbox = sandbox_new(step_first_world(&policy, document->seed), packs);
	sandbox->unsupported = document->unsupported;
	for (guint i = first_warning; i < run->warnings->len; i++)
		output_add(sandbox->world, "datapack", "warning", run->warnings->pdata[i], NULL);
	run->stepper = (struct stepper){
		.sandbox = sandbox,
		.seed = document->seed,
		.diagnostics = g_ptr_array_new_with_free_func(diagnostic_free),
		.replaying = run->replaying,
	};
	if (run->tracing.coverage)
		coverage_add_packs(run->tracing.coverage, packs);
	for (size_t i = 0; i < run->watch_count; i++)
		watch_start(run->watches[i], sandbox);
	tracing_start(&run->tracing, sandbox);
	return true;
}

static bool parse_functions(struct version_run *run, GError **error)
{
	g_autofree char *last = NULL;

	run->bad_lines = g_ptr_array_new_with_free_func(g_free);
	if (!function_parse_all(run->stepper.sandbox, run->bad_lines, error))
		return false;
	if (run->bad_lines->len == 0)
		return true;
	last = g_ptr_array_steal_index(run->bad_lines, run->bad_lines->len - 1);
	return fail(error, ERROR_INPUT, "%s", last);
}

/* Hands on what the sandbox noticed while commands ran. */
static void collect_warnings(const struct version_run *run)
{
	const struct sandbox *sandbox = run->stepper.sandbox;

	if (!sandbox)
		return;
	g_ptr_array_extend_and_steal(run->warnings, sandbox_missing_warnings(sandbox));
	for (guint i = 0; i < sandbox->warnings->len; i++)
		g_ptr_array_add(run->warnings, g_strdup(sandbox->warnings->pdata[i]));
	g_ptr_array_set_size(sandbox->warnings, 0);
}

static bool run_steps(struct version_run *run, const struct part *part, GError **error)
{
	struct reading reading = reading_start(run->document->strict);
	struct fields top = fields_open(&reading, part->json, "");
	struct fields steps = fields_array(&top, "steps");

	run->stepper.dir = part->dir;
	for (struct fields step = {0}; fields_next_item(&steps, &step);)
		step_run(&run->stepper, &step);
	return reading_finish(&reading, part->path, run->warnings, error);
}

static bool run_version(struct version_run *run, const struct version *version, struct task *task,
			GError **error)
{
	const GPtrArray *parts = run->document->parts;

	if (!open_sandbox(run, version, error))
		return false;
	run->stepper.sandbox->task = task;
	run->stepper.sandbox->world->keep_imports = run->keep_imports;
	if (!parse_functions(run, error))
		return false;
	for (guint i = 0; i < parts->len; i++) {
		const struct part *part = parts->pdata[i];
		json_object *world = json_get(part->json, "world", json_type_object);

		if (world && !manifest_apply_world(run->stepper.sandbox->world, world, part->path,
						   part->dir, run->warnings, error))
			return false;
	}
	run->recording = recording_start(run->document, run->stepper.sandbox);
	run->stepper.log = run->recording.log;
	for (guint i = 0; i < parts->len; i++)
		if (!run_steps(run, parts->pdata[i], error))
			return false;
	return true;
}

struct sandbox *manifest_sandbox(const char *path, const struct manifest_options *options,
				 GPtrArray *warnings, GError **error)
{
	g_autoptr(GPtrArray) lines =
		warnings ? g_ptr_array_ref(warnings) : g_ptr_array_new_with_free_func(g_free);
	g_autoptr(document_t) document = document_load(path, options->strict, lines, error);
	g_auto(version_run_t) run = {.document = document,
				     .warnings = lines,
				     .keep_imports = options->keep_imports,
				     .tracing = options->tracing,
				     .lenient = options->lenient};

	if (!document || !run_version(&run, document->versions->pdata[0], options->task, error)) {
		for (guint i = run.bad_lines ? run.bad_lines->len : 0; i-- > 0;)
			g_prefix_error(error, "%s; ", (const char *)run.bad_lines->pdata[i]);
		return NULL;
	}
	collect_warnings(&run);
	observers_drop(run.stepper.sandbox);
	tracing_start(&options->tracing, run.stepper.sandbox);
	return g_steal_pointer(&run.stepper.sandbox);
}

/* Takes over the message, and files the problem under the version that is being run. */
static void add_problem(struct manifest_result *result, enum manifest_status status,
			const char *code, char *message)
{
	const GPtrArray *versions = result->versions;
	struct manifest_problem *problem = g_new0(struct manifest_problem, 1);

	problem->status = status;
	problem->code = code;
	problem->version = versions->len ? versions->pdata[versions->len - 1] : NULL;
	problem->message = message;
	g_ptr_array_add(result->problems, problem);
	result->status = MAX(result->status, status);
}

static void add_failure(struct manifest_result *result, const char *place, const char *text)
{
	add_problem(result, MANIFEST_FAILED, "ASSERTION_FAILED",
		    g_strdup_printf("%s: %s", place, text));
}

static void add_error(struct manifest_result *result, const GError *error)
{
	const char *code = manifest_error_code(error);
	bool bad_input = strcmp(code, "INPUT_FORMAT") == 0;

	add_problem(result, bad_input ? MANIFEST_BAD_INPUT : MANIFEST_COMMAND_ERROR, code,
		    g_strdup(error->message));
}

static void check_assertion(struct manifest_result *result, struct version_run *run,
			    const char *dir, const char *place, json_object *assertion)
{
	g_autoptr(watch_t) watch = NULL;
	struct reading reading = reading_start(run->document->strict);
	struct assertion_scope scope = {.sandbox = run->stepper.sandbox,
					.diagnostics = run->stepper.diagnostics,
					.dir = dir,
					.recording = run->recording,
					.cache = run->cache,
					.watch = &watch,
					.warnings = reading.warnings};
	g_autofree char *failure = NULL;
	g_autoptr(GError) error = NULL;

	assertion_check(&scope, assertion, &failure, &reading.error);
	result->assertions++;
	if (!reading_finish(&reading, place, result->warnings, &error)) {
		add_error(result, error);
		return;
	}
	if (failure)
		add_failure(result, place, failure);
	if (failure && watch && run->watch_count < WATCH_LIMIT) {
		run->watched[run->watch_count] = result->problems->pdata[result->problems->len - 1];
		run->watches[run->watch_count++] = g_steal_pointer(&watch);
	}
}

/* The top-level key is an assertion, unless it only has filters. */
static void check_coverage(struct manifest_result *result, struct version_run *run)
{
	json_object *wanted = run->document->coverage;
	g_autoptr(json_object) assertion = json_object_new_object();
	int filters = (json_object_object_get(wanted, "include") != NULL) +
		      (json_object_object_get(wanted, "exclude") != NULL);

	json_set(assertion, "coverage", json_object_get(wanted));
	if (json_object_object_length(wanted) > filters)
		check_assertion(result, run, NULL, result->path, assertion);
}

/* Runs the version again with the watches of its failed assertions, which it takes over. */
static void find_last_writers(struct version_run *run, const struct version *version)
{
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	g_auto(version_run_t) replay = {.document = run->document,
					.warnings = warnings,
					.lenient = run->lenient,
					.watch_count = run->watch_count,
					.replaying = true};
	g_autoptr(GError) error = NULL;

	memcpy(replay.watches, run->watches, sizeof(replay.watches));
	run->watch_count = 0;
	if (!run_version(&replay, version, run->stepper.sandbox->task, &error))
		return;
	for (size_t i = 0; i < replay.watch_count; i++)
		run->watched[i]->message = watch_explain(replay.watches[i], replay.stepper.sandbox,
							 run->watched[i]->message);
}

static void check_assertions(struct manifest_result *result, struct version_run *run)
{
	const struct document *document = run->document;
	const struct sandbox *sandbox = run->stepper.sandbox;
	g_autoptr(GPtrArray) missing =
		document->fail_on_missing ? packs_missing_references(sandbox->packs) : NULL;

	run->cache = assertion_cache_new();
	for (guint i = 0; missing && i < missing->len; i++)
		add_failure(result, result->path, missing->pdata[i]);
	for (guint i = 0; i < document->parts->len; i++) {
		const struct part *part = document->parts->pdata[i];
		json_object *list = json_get(part->json, "assertions", json_type_array);
		size_t count = list ? json_object_array_length(list) : 0;

		for (size_t j = 0; j < count && !task_cancelled(sandbox->task); j++) {
			g_autofree char *place =
				g_strdup_printf("%s: assertions[%zu]", part->path, j);

			check_assertion(result, run, part->dir, place,
					json_object_array_get_idx(list, j));
		}
	}
	if (document->coverage)
		check_coverage(result, run);
}

static void add_name(void *name, void *value G_GNUC_UNUSED, void *names)
{
	g_ptr_array_add(names, g_strdup(name));
}

static void test_version(struct manifest_result *result, const struct document *document,
			 const struct version *version, const struct manifest_options *options)
{
	g_auto(version_run_t) run = {.document = document,
				     .warnings = result->warnings,
				     .tracing = options->tracing,
				     .lenient = options->lenient};
	struct task *task = options->task;
	g_autoptr(GError) error = NULL;
	bool ran;

	g_clear_pointer(&result->sandbox, sandbox_free);
	g_ptr_array_add(result->versions, (void *)version->name);
	ran = run_version(&run, version, task, &error);
	collect_warnings(&run);
	for (guint i = 0; run.bad_lines && i < run.bad_lines->len; i++)
		add_problem(result, MANIFEST_BAD_INPUT, "INPUT_FORMAT",
			    g_strdup(run.bad_lines->pdata[i]));
	if (ran)
		check_assertions(result, &run);
	if (run.watch_count)
		find_last_writers(&run, version);
	if (run.stepper.sandbox) {
		observers_drop(run.stepper.sandbox);
		g_hash_table_foreach(run.stepper.sandbox->unmodelled, add_name, result->unmodelled);
	}
	if (ran && task_continues(task, &error))
		result->sandbox = g_steal_pointer(&run.stepper.sandbox);
	else
		add_error(result, error);
}

static void problem_free(void *data)
{
	struct manifest_problem *problem = data;

	g_free(problem->message);
	g_free(problem);
}

static struct manifest_result *result_new(const char *path)
{
	struct manifest_result result = {
		.path = g_strdup(path),
		.problems = g_ptr_array_new_with_free_func(problem_free),
		.versions = g_ptr_array_new(),
		.warnings = g_ptr_array_new_with_free_func(g_free),
		.unmodelled = g_ptr_array_new_with_free_func(g_free),
	};

	return g_memdup2(&result, sizeof(result));
}

static void drop_repeats(GPtrArray *lines)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	gsize count;
	g_autofree char **all = (char **)g_ptr_array_steal(lines, &count);

	for (size_t i = 0; i < count; i++)
		if (g_hash_table_contains(seen, all[i])) {
			g_free(all[i]);
		} else {
			g_hash_table_add(seen, all[i]);
			g_ptr_array_add(lines, all[i]);
		}
}

struct manifest_result *manifest_test(const char *path, const struct manifest_options *options)
{
	struct manifest_result *result = result_new(path);
	gint64 start = g_get_monotonic_time();
	g_autoptr(GError) error = NULL;
	g_autoptr(document_t) document =
		document_load(path, options->strict, result->warnings, &error);

	if (error)
		add_error(result, error);
	for (guint i = 0; document && i < document->versions->len; i++)
		test_version(result, document, document->versions->pdata[i], options);
	drop_repeats(result->warnings);
	drop_repeats(result->unmodelled);
	g_ptr_array_sort(result->unmodelled, text_compare);
	result->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
	return result;
}

struct manifest_result *manifest_result_of_error(const char *path, const GError *error)
{
	struct manifest_result *result = result_new(path);

	add_error(result, error);
	return result;
}

void manifest_result_free(struct manifest_result *result)
{
	g_clear_pointer(&result->sandbox, sandbox_free);
	g_ptr_array_unref(result->problems);
	g_ptr_array_unref(result->versions);
	g_ptr_array_unref(result->warnings);
	g_ptr_array_unref(result->unmodelled);
	g_free(result->path);
	g_free(result);
}
