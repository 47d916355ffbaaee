/* `mcfork test` runs manifests, or the PackTest tests of datapacks, in the sandbox. */
#include "base/text.h"
#include "cli/cli.h"
#include "cli/report/json.h"
#include "cli/report/junit.h"
#include "cli/report/manifests.h"
#include "cli/report/output.h"
#include "cli/report/packtest.h"
#include "cli/report/tracing.h"
#include "input/protect.h"
#include "sandbox/command/run.h"
#include "sandbox/test/coverage.h"
#include "sandbox/test/manifest.h"
#include "sandbox/test/manifest_find.h"
#include "sandbox/world/export.h"

struct test_run {
	const struct invocation *call;
	struct tracing tracing;
	GPtrArray *results; /* of struct manifest_result */
	enum manifest_status status;
};

static void add_result(struct test_run *run, struct manifest_result *result)
{
	if (!run->call->flags.out)
		g_clear_pointer(&result->sandbox, sandbox_free);
	g_ptr_array_add(run->results, result);
	run->status = MAX(run->status, result->status);
	if (!run->call->flags.json)
		report_manifest(result);
	report_manifest_warnings(result);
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

/* A pack with manifests in it is tested as a folder of manifests, not as a pack. */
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
		report_manifests_json(results);
	else
		report_manifests_count(results);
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
