#include "cli/report/manifests.h"

#include <string.h>

#include "base/text.h"
#include "cli/report/json.h"
#include "cli/report/output.h"

#define WARNINGS_SHOWN 50

/* The line above the message has already named the manifest. */
static const char *without_path(const char *message, const char *path)
{
	size_t length = strlen(path);

	return g_str_has_prefix(message, path) && g_str_has_prefix(message + length, ": ")
		       ? message + length + 2
		       : message;
}

void report_manifest(const struct manifest_result *result)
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

void report_manifest_warnings(const struct manifest_result *result)
{
	const GPtrArray *warnings = result->warnings;

	for (guint i = 0; i < MIN(warnings->len, WARNINGS_SHOWN); i++)
		say_warning("%s", (char *)warnings->pdata[i]);
	if (warnings->len > WARNINGS_SHOWN)
		say_warning("%s: and %u more, which --json lists", result->path,
			    warnings->len - WARNINGS_SHOWN);
}

struct totals {
	unsigned passed, failed, errors;
};

static struct totals count_results(const GPtrArray *results)
{
	struct totals totals = {0};

	for (guint i = 0; i < results->len; i++) {
		const struct manifest_result *result = results->pdata[i];

		if (result->status == MANIFEST_PASSED)
			totals.passed++;
		else if (result->status == MANIFEST_FAILED)
			totals.failed++;
		else
			totals.errors++;
	}
	return totals;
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

void report_manifests_json(const GPtrArray *results)
{
	struct totals totals = count_results(results);
	g_autoptr(json_object) report = json_object_new_object();
	json_object *counts, *manifests;

	json_set_bool(report, "passed", totals.passed == results->len);
	counts = json_set_object(report, "counts");
	json_set_integer(counts, "passed", totals.passed);
	json_set_integer(counts, "failed", totals.failed);
	json_set_integer(counts, "errors", totals.errors);
	manifests = json_set_array(report, "manifests");
	for (guint i = 0; i < results->len; i++)
		json_object_array_add(manifests, result_to_json(results->pdata[i]));
	say_json(report);
}

void report_manifests_count(const GPtrArray *results)
{
	struct totals totals = count_results(results);

	say("%u passed, %u failed, %u %s", totals.passed, totals.failed, totals.errors,
	    text_plural(totals.errors, "error", "errors"));
}
