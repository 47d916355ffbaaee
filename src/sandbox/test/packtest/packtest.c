/* Finds the tests of the packs, and shares them out among threads that have a sandbox each. */
#include "sandbox/test/packtest/packtest.h"

#include <string.h>

#include "sandbox/command/function.h"
#include "sandbox/command/run.h"
#include "sandbox/datapack/resources.h"
#include "sandbox/test/coverage.h"
#include "sandbox/test/pack_check.h"
#include "sandbox/test/packtest/causes.h"
#include "sandbox/test/packtest/check.h"
#include "sandbox/test/packtest/dummy.h"
#include "sandbox/test/packtest/session.h"

struct suite {
	const struct packtest_options *options;
	struct packtest_report *report;
	struct sandbox **sandboxes; /* by worker; NULL until it has a test to run */
};

bool packtest_is_pack(const char *path)
{
	g_autofree char *mcmeta = g_build_filename(path, "pack.mcmeta", NULL);
	g_autofree char *lower = g_ascii_strdown(path, -1);

	if (g_file_test(path, G_FILE_TEST_IS_DIR))
		return g_file_test(mcmeta, G_FILE_TEST_EXISTS);
	return g_str_has_suffix(lower, ".zip");
}

const char *packtest_status_name(enum packtest_status status)
{
	static const char *const names[] = {"passed", "failed", "unsupported"};

	return names[status];
}

char *packtest_explain(const struct packtest_result *result)
{
	GString *text;

	if (!result->causes->len)
		return g_strdup(result->message);
	text = g_string_new(NULL);
	for (guint i = 0; i < result->causes->len; i++)
		g_string_append_printf(text, "%s%s", i ? "; " : "",
				       (char *)result->causes->pdata[i]);
	if (result->message)
		g_string_append_printf(text, "; without that: %s", result->message);
	return g_string_free(text, FALSE);
}

static struct sandbox *open_sandbox(const struct suite *suite, GPtrArray *warnings, GError **error)
{
	const struct version *version = suite->report->version;
	g_autoptr(sandbox_t) sandbox = sandbox_new(session_world(version), packs_new(version));

	sandbox->task = suite->options->task;
	sandbox->unsupported = UNSUPPORTED_IGNORE;
	sandbox->engine->called = g_hash_table_new(NULL, NULL);
	grammar_add(sandbox->engine->grammar, packtest_check_forms);
	grammar_add(sandbox->engine->grammar, packtest_dummy_forms);
	for (const char *const *path = suite->options->packs; *path; path++)
		if (!packs_add(sandbox->packs, *path, warnings, error))
			return NULL;
	return g_steal_pointer(&sandbox);
}

/* A filter with no wildcard picks the ids that contain it. */
static bool is_picked(const char *filter, const char *id)
{
	if (!filter)
		return true;
	return strpbrk(filter, "*?") ? g_pattern_match_simple(filter, id)
				     : strstr(id, filter) != NULL;
}

static bool find_tests(const struct suite *suite, GError **error)
{
	const struct resources *resources = packs_resources(suite->sandboxes[0]->packs);
	g_autoptr(GPtrArray) ids = resources_list(resources, RESOURCE_TEST);
	g_autofree char *packs = g_strjoinv(", ", (char **)suite->options->packs);
	struct packtest_report *report = suite->report;

	report->results = g_new0(struct packtest_result, ids->len);
	for (guint i = 0; i < ids->len; i++) {
		g_autoptr(GPtrArray) files = NULL;

		if (!is_picked(suite->options->filter, ids->pdata[i]))
			continue;
		files = resources_find(resources, RESOURCE_TEST, ids->pdata[i]);
		if (!files->len)
			continue;
		report->results[report->count++] = (struct packtest_result){
			.id = ids->pdata[i],
			.path = g_strdup(((struct resource *)files->pdata[files->len - 1])->path),
			.causes = g_ptr_array_new_with_free_func(g_free),
			.hints = g_ptr_array_new_with_free_func(g_free),
			.warnings = g_ptr_array_new_with_free_func(g_free)};
	}
	if (!ids->len)
		return fail(error, ERROR_INPUT, "%s: no tests (data/*/test/**/*.mcfunction)",
			    packs);
	return report->count ||
	       fail(error, ERROR_INPUT, "%s: no test matches '%s', of %u such as %s", packs,
		    suite->options->filter, ids->len, (char *)ids->pdata[0]);
}

/* Bad lines and what the load functions lack are told once, whichever tests they affect. */
static bool check_packs(struct sandbox *sandbox, GPtrArray *warnings, GError **error)
{
	g_autoptr(GPtrArray) loads = causes_new_loads();

	if (!function_parse_all(sandbox, warnings, error))
		return false;
	sandbox_set_world(sandbox, session_world(sandbox->world->policy.version));
	if (!pack_check(sandbox, warnings, error))
		return false;
	causes_reset(sandbox);
	if (!causes_load(sandbox, loads, error))
		return false;
	for (guint i = 0; i < loads->len; i++) {
		const struct load_cause *load = loads->pdata[i];

		g_ptr_array_add(warnings, g_strdup(load->cause));
	}
	return true;
}

/* Item 0 checks the packs, beside the first tests. */
static bool run_item(size_t item, unsigned worker, void *data, GError **error)
{
	struct suite *suite = data;
	struct sandbox **sandbox = &suite->sandboxes[worker];
	struct coverage *coverage = suite->options->tracing.coverage;

	if (!*sandbox)
		*sandbox = open_sandbox(suite, NULL, error);
	if (!*sandbox)
		return false;
	if (item == 0 && coverage)
		coverage_add_packs(coverage, (*sandbox)->packs);
	if (item == 0)
		return check_packs(*sandbox, suite->report->warnings, error);
	if (coverage)
		coverage_start(coverage, *sandbox);
	return session_run_test(*sandbox, &suite->options->tracing,
				&suite->report->results[item - 1], error);
}

static bool run_items(struct suite *suite, GError **error)
{
	size_t count = suite->report->count + 1;

	if (!suite->options->tracing.print)
		return task_parallel(suite->options->task, count, run_item, suite, error);
	for (size_t i = 0; i < count; i++)
		if (!run_item(i, 0, suite, error))
			return false;
	return true;
}

static void count_results(struct packtest_report *report)
{
	for (size_t i = 0; i < report->count; i++) {
		const struct packtest_result *result = &report->results[i];

		report->counts[result->status]++;
		report->optional_failures += result->optional && result->status == PACKTEST_FAILED;
	}
}

struct packtest_report *packtest_run(const struct packtest_options *options, GError **error)
{
	g_autoptr(packtest_report_t) report = g_new0(struct packtest_report, 1);
	unsigned workers = task_workers();
	g_autofree struct sandbox **sandboxes = g_new0(struct sandbox *, workers);
	struct suite suite = {.options = options, .report = report, .sandboxes = sandboxes};
	bool ran;

	report->warnings = g_ptr_array_new_with_free_func(g_free);
	report->version = version_find(options->version ?: VERSION_DEFAULT, error);
	if (!report->version)
		return NULL;
	sandboxes[0] = open_sandbox(&suite, report->warnings, error);
	ran = sandboxes[0] && find_tests(&suite, error) && run_items(&suite, error);
	for (unsigned i = 0; i < workers; i++)
		g_clear_pointer(&sandboxes[i], sandbox_free);
	count_results(report);
	return ran ? g_steal_pointer(&report) : NULL;
}

bool packtest_report_passed(const struct packtest_report *report, bool strict)
{
	return report->counts[PACKTEST_PASSED] &&
	       report->counts[PACKTEST_FAILED] == report->optional_failures &&
	       !(strict && report->counts[PACKTEST_UNSUPPORTED]);
}

void packtest_report_free(struct packtest_report *report)
{
	for (size_t i = 0; i < report->count; i++) {
		g_free(report->results[i].path);
		g_free(report->results[i].message);
		g_ptr_array_unref(report->results[i].causes);
		g_ptr_array_unref(report->results[i].hints);
		g_ptr_array_unref(report->results[i].warnings);
	}
	g_free(report->results);
	g_ptr_array_unref(report->warnings);
	g_free(report);
}
