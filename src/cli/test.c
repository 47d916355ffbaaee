/* `mcfork test` runs manifests, or the PackTest tests of datapacks, in the sandbox. */
#include <string.h>

#include "base/text.h"
#include "cli/cli.h"
#include "cli/report/json.h"
#include "cli/report/junit.h"
#include "cli/report/output.h"
#include "cli/report/packtest.h"
#include "cli/report/tracing.h"
#include "input/protect.h"
#include "sandbox/command/run.h"
#include "sandbox/test/coverage.h"
#include "sandbox/test/manifest.h"
#include "sandbox/test/manifest_find.h"
#include "sandbox/world/export.h"

#define WARNINGS_SHOWN 50

struct test_run {
	const struct invocation *call;
	struct tracing tracing;
	GPtrArray *results; /* of struct manifest_result */
	unsigned counts[MANIFEST_COMMAND_ERROR + 1];
	enum manifest_status status;
};

/* The line above the message has already named the manifest. */
static const char *without_path(const char *message, const char *path)
{
	size_t length = strlen(path);

	return g_str_has_prefix(message, path) && g_str_has_prefix(message + length, ": ")
		       ? message + length + 2
		       : message;
}

static void print_result(const struct manifest_result *result)
{
	say("%s %s", result->status == MANIFEST_PASSED ? "PASS" : "FAIL", result->path);
	for (guint i = 0; i < result->problems->len; i++) {
		const struct manifest_problem *problem = result->problems->pdata[i];
		g_autoptr(GString) label = g_string_new(NULL);

		if (problem->version && result->versions->len > 1)
			g_string_append_printf(label, "[%s] ", problem->version);
		if (problem->status != MANIFEST_FAILED)
			g_string_append_printf(label, "%s: ", problem->code);
		say("  - %s%s", label->str, without_path(problem->message, result->path));
	}
	for (guint i = 0; i < result->unmodelled->len; i++)
		say("  not modelled: %s", (char *)result->unmodelled->pdata[i]);
}

static void print_warnings(const struct manifest_result *result)
{
	const GPtrArray *warnings = result->warnings;

	for (guint i = 0; i < MIN(warnings->len, WARNINGS_SHOWN); i++)
		say_warning("%s", (char *)warnings->pdata[i]);
	if (warnings->len > WARNINGS_SHOWN)
		say_warning("%s: and %u more, which --json lists", result->path,
			    warnings->len - WARNINGS_SHOWN);
}

static void add_result(struct test_run *run, struct manifest_result *result)
{
	if (!run->call->flags.out)
		g_clear_pointer(&result->sandbox, sandbox_free);
	g_ptr_array_add(run->results, result);
	run->counts[result->status]++;
	run->status = MAX(run->status, result->status);
	if (!run->call->flags.json)
		print_result(result);
	print_warnings(result);
}

static bool test_operand(struct test_run *run, const char *operand, GError **error)
{
	const struct invocation *call = run->call;
	struct manifest_options options = {.strict = call->flags.strict,
					   .lenient = call->flags.lenient,
					   .task = call->task,
					   .tracing = run->tracing};
	g_autoptr(GError) problem = NULL;
	g_autoptr(GPtrArray) paths = manifest_find(operand, &problem);

	if (!paths)
		add_result(run, manifest_result_of_error(operand, problem));
	else if (call->flags.out && (call->operand_count > 1 || paths->len > 1))
		return fail(error, ERROR_INPUT,
			    "--out takes the world of one manifest, not several");
	for (guint i = 0; paths && i < paths->len && !task_cancelled(call->task); i++)
		add_result(run, manifest_test(paths->pdata[i], &options));
	return task_continues(call->task, error);
}

static unsigned count_errors(const struct test_run *run)
{
	return run->counts[MANIFEST_BAD_INPUT] + run->counts[MANIFEST_COMMAND_ERROR];
}

static json_object *result_to_json(const struct manifest_result *result)
{
	json_object *item = json_object_new_object();
	json_object *problems;

	json_set_string(item, "path", result->path);
	json_set_bool(item, "passed", result->status == MANIFEST_PASSED);
	json_set_integer(item, "status", result->status);
	json_set(item, "versions", json_new_strings(result->versions));
	json_set_integer(item, "assertions", (int64_t)result->assertions);
	problems = json_set_array(item, "problems");
	for (guint i = 0; i < result->problems->len; i++) {
		const struct manifest_problem *problem = result->problems->pdata[i];
		json_object *entry = report_add_object(problems);

		json_set_string(entry, "code", problem->code);
		json_set_string(entry, "version", problem->version);
		json_set_string(entry, "message", problem->message);
	}
	json_set(item, "warnings", json_new_strings(result->warnings));
	json_set(item, "unmodelled", json_new_strings(result->unmodelled));
	return item;
}

static void print_json(const struct test_run *run)
{
	g_autoptr(json_object) report = json_object_new_object();
	json_object *counts, *manifests;

	json_set_bool(report, "passed", run->status == MANIFEST_PASSED);
	counts = json_set_object(report, "counts");
	json_set_integer(counts, "passed", run->counts[MANIFEST_PASSED]);
	json_set_integer(counts, "failed", run->counts[MANIFEST_FAILED]);
	json_set_integer(counts, "errors", count_errors(run));
	manifests = json_set_array(report, "manifests");
	for (guint i = 0; i < run->results->len; i++)
		json_object_array_add(manifests, result_to_json(run->results->pdata[i]));
	say_json(report);
}

static void print_count(const struct test_run *run)
{
	say("%u passed, %u failed, %u %s", run->counts[MANIFEST_PASSED],
	    run->counts[MANIFEST_FAILED], count_errors(run),
	    text_plural(count_errors(run), "error", "errors"));
}

/* A fork has one dimension: the overworld, unless all the entities are elsewhere. */
static const char *choose_dimension(struct world *world, size_t *total)
{
	const GPtrArray *entities = entities_all(world);
	const char *chosen = NULL;

	*total = 0;
	for (guint i = 0; i < entities->len; i++) {
		const struct entity *entity = entities->pdata[i];

		if (entity->player)
			continue;
		++*total;
		if (!chosen || entity->dimension == id_overworld())
			chosen = entity->dimension;
	}
	return chosen ?: id_overworld();
}

static bool write_fork(const struct manifest_result *result, const char *dir, GError **error)
{
	struct fork_meta meta = {0};
	const char *dimension;
	size_t total, count;

	if (!result->sandbox) {
		say_warning("no fork is written to %s, since the steps did not finish", dir);
		return true;
	}
	dimension = choose_dimension(result->sandbox->world, &total);
	if (!fork_check_vacant(dir, error) ||
	    !world_export(result->sandbox->world, dimension, dir, &meta, NULL, &count, error))
		return false;
	say_aside("wrote %s: %zu %s in %s, version %s", dir, count,
		  text_plural(count, "entity", "entities"), dimension,
		  result->sandbox->world->policy.version->name);
	if (count < total)
		say_warning("a fork has one dimension, so it lacks %zu %s", total - count,
			    text_plural(total - count, "entity", "entities"));
	return true;
}

static bool check_outputs(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;

	if (flags->out &&
	    !(fork_check_vacant(flags->out, error) && protect_check_path(flags->out, error)))
		return false;
	if (flags->coverage &&
	    !coverage_check_path(flags->coverage, (const char *const *)call->operands, error))
		return false;
	return !flags->junit ||
	       junit_check_path(flags->junit, (const char *const *)call->operands, error);
}

/* A pack that has manifests in it is a folder of manifests. */
static bool is_pack(const char *path)
{
	g_autoptr(GPtrArray) manifests = NULL;

	if (!packtest_is_pack(path))
		return false;
	if (g_file_test(path, G_FILE_TEST_IS_DIR))
		manifests = manifest_find(path, NULL);
	return !manifests;
}

/* Manifests have no ids to filter, so with --filter every operand is a pack. */
static bool choose_packs(const struct invocation *call, bool *packs, GError **error)
{
	const char *pack = NULL, *manifest = NULL;

	for (size_t i = 0; i < call->operand_count; i++) {
		const char *path = call->operands[i];

		if (call->flags.filter || is_pack(path))
			pack = path;
		else if (!packtest_is_pack(path))
			manifest = path;
	}
	*packs = pack != NULL;
	if (!pack && call->flags.game_version)
		return fail(error, ERROR_INPUT,
			    "--game-version is for packs; a manifest names its own version");
	if (pack && manifest)
		return fail(error, ERROR_INPUT,
			    "%s is a datapack and %s is not; test packs and manifests separately",
			    pack, manifest);
	return !pack || !call->flags.out ||
	       fail(error, ERROR_INPUT,
		    "--out takes the world of a manifest, not of a pack's tests");
}

static int test_packs(const struct invocation *call, struct tracing tracing, GError **error)
{
	const struct flags *flags = &call->flags;
	const struct packtest_options options = {.packs = (const char *const *)call->operands,
						 .version = flags->game_version,
						 .filter = flags->filter,
						 .tracing = tracing,
						 .task = call->task};
	g_autoptr(packtest_report_t) report = packtest_run(&options, error);

	if (!report)
		return EXIT_COULD_NOT_TELL;
	report_packtest_warnings(report);
	if (flags->json) {
		g_autoptr(json_object) json = report_packtest_json(report, flags->strict);

		say_json(json);
	} else {
		report_packtest(report, flags->strict);
	}
	if (flags->junit && !junit_write_packtest(flags->junit, report, flags->strict, error))
		return EXIT_COULD_NOT_TELL;
	if (tracing.coverage && !coverage_write(tracing.coverage, flags->coverage, error))
		return EXIT_COULD_NOT_TELL;
	return packtest_report_passed(report, flags->strict) ? EXIT_YES : EXIT_FINDING;
}

static int run_test(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	g_autoptr(GPtrArray) results =
		g_ptr_array_new_with_free_func((GDestroyNotify)manifest_result_free);
	g_autoptr(coverage_t) coverage = flags->coverage ? coverage_new() : NULL;
	struct test_run run = {.call = call, .results = results, .tracing = report_tracing(flags)};
	bool packs;

	run.tracing.coverage = coverage;
	if (!choose_packs(call, &packs, error) || !check_outputs(call, error))
		return EXIT_COULD_NOT_TELL;
	if (packs)
		return test_packs(call, run.tracing, error);
	for (size_t i = 0; i < call->operand_count; i++)
		if (!test_operand(&run, call->operands[i], error))
			return EXIT_COULD_NOT_TELL;
	if (flags->json)
		print_json(&run);
	else
		print_count(&run);
	if (flags->junit && !junit_write(flags->junit, results, error))
		return EXIT_COULD_NOT_TELL;
	if (coverage && !coverage_write(coverage, flags->coverage, error))
		return EXIT_COULD_NOT_TELL;
	if (flags->out && !write_fork(results->pdata[0], flags->out, error))
		return EXIT_COULD_NOT_TELL;
	return (int)run.status;
}

const struct subcommand test_command = {
	.name = "test",
	.operands = "PACK|MANIFEST|FOLDER...",
	.min_operands = 1,
	.max_operands = SIZE_MAX,
	.flags = FLAG(GAME_VERSION) | FLAG(FILTER) | FLAG(STRICT) | FLAG(LENIENT) | FLAG(TRACE) |
		 FLAG(COVERAGE) | FLAG(JUNIT) | FLAG(OUT) | FLAG(JSON),
	.summary = "Run datapacks' PackTest tests, or .dps.json manifests, in the sandbox world.",
	.run = run_test,
};
