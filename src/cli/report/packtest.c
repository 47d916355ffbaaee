#include "cli/report/packtest.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/report/json.h"
#include "cli/report/output.h"

#define WARNINGS_SHOWN 10
#define IDS_SHOWN 4

static void print_failure(const struct packtest_result *result)
{
	say_colored(result->optional ? COLOR_CAUTION : COLOR_BAD, "FAIL", " %s%s", result->id,
		    result->optional ? " (optional)" : "");
	if (result->line)
		say("  %s: line %u", result->path, result->line);
	say("  %s", result->message);
	for (guint i = 0; i < result->hints->len; i++)
		say("  failed on the way: %s", (char *)result->hints->pdata[i]);
	for (guint i = 0; i < result->warnings->len; i++)
		say("  warning: %s", (char *)result->warnings->pdata[i]);
}

static int print_cause(void *cause, void *tests, void *data G_GNUC_UNUSED)
{
	const GPtrArray *ids = tests;

	say_colored(COLOR_CAUTION, "UNSUPPORTED", " %s", (char *)cause);
	for (guint i = 0; i < MIN(ids->len, IDS_SHOWN); i++)
		say("  %s", (char *)ids->pdata[i]);
	if (ids->len > IDS_SHOWN)
		say("  and %u more, which --json lists", ids->len - IDS_SHOWN);
	return FALSE;
}

/* A test with several causes is listed under each. */
static void print_unsupported(const struct packtest_report *report)
{
	g_autoptr(GTree) causes = g_tree_new_full((GCompareDataFunc)(void (*)(void))strcmp, NULL,
						  NULL, (GDestroyNotify)g_ptr_array_unref);

	for (size_t i = 0; i < report->count; i++) {
		const struct packtest_result *result = &report->results[i];

		for (guint j = 0; j < result->causes->len; j++) {
			char *cause = result->causes->pdata[j];

			if (!g_tree_lookup(causes, cause))
				g_tree_insert(causes, cause, g_ptr_array_new());
			g_ptr_array_add(g_tree_lookup(causes, cause), (char *)result->id);
		}
	}
	g_tree_foreach(causes, print_cause, NULL);
}

static void print_verdict(const struct packtest_report *report, bool strict)
{
	const unsigned *counts = report->counts;
	bool failed = counts[PACKTEST_FAILED] > report->optional_failures ||
		      (strict && counts[PACKTEST_UNSUPPORTED]);
	g_autoptr(GString) line = g_string_new(NULL);

	g_string_printf(line, " %u passed, %u failed", counts[PACKTEST_PASSED],
			counts[PACKTEST_FAILED]);
	if (report->optional_failures)
		g_string_append_printf(line, " (%u optional)", report->optional_failures);
	g_string_append_printf(line, ", %u unsupported, of %zu %s", counts[PACKTEST_UNSUPPORTED],
			       report->count, text_plural(report->count, "test", "tests"));
	if (failed)
		say_colored(COLOR_BAD, "FAIL:", "%s", line->str);
	else if (counts[PACKTEST_UNSUPPORTED] || !counts[PACKTEST_PASSED])
		say_colored(COLOR_CAUTION, "INCOMPLETE:", "%s", line->str);
	else
		say_colored(COLOR_GOOD, "PASS:", "%s", line->str);
}

void report_packtest(const struct packtest_report *report, bool strict)
{
	for (size_t i = 0; i < report->count; i++)
		if (report->results[i].status == PACKTEST_FAILED)
			print_failure(&report->results[i]);
	print_unsupported(report);
	print_verdict(report, strict);
}

void report_packtest_warnings(const struct packtest_report *report)
{
	g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

	for (guint i = 0; i < report->warnings->len; i++)
		g_ptr_array_add(lines, g_strdup(report->warnings->pdata[i]));
	for (size_t i = 0; i < report->count; i++) {
		const struct packtest_result *result = &report->results[i];

		for (guint j = 0; result->status == PACKTEST_PASSED && j < result->warnings->len;
		     j++)
			g_ptr_array_add(lines, g_strdup_printf("%s: %s", result->id,
							       (char *)result->warnings->pdata[j]));
	}
	for (guint i = 0; i < MIN(lines->len, WARNINGS_SHOWN); i++)
		say_warning("%s", (char *)lines->pdata[i]);
	if (lines->len > WARNINGS_SHOWN)
		say_warning("and %u more, which --json lists", lines->len - WARNINGS_SHOWN);
}

static void add_test(json_object *tests, const struct packtest_result *result)
{
	json_object *item = report_add_object(tests);
	g_autofree char *message = packtest_explain(result);

	json_set_string(item, "id", result->id);
	json_set_string(item, "status", packtest_status_name(result->status));
	json_set(item, "line", result->line ? json_object_new_int64(result->line) : NULL);
	json_set_string(item, "message", message);
	json_set_string(item, "path", result->path);
	json_set_bool(item, "optional", result->optional);
	json_set(item, "causes", json_new_strings(result->causes));
	json_set(item, "hints", json_new_strings(result->hints));
	json_set(item, "warnings", json_new_strings(result->warnings));
}

struct json_object *report_packtest_json(const struct packtest_report *report, bool strict)
{
	json_object *root = json_object_new_object();
	json_object *counts, *tests;

	json_set_bool(root, "passed", packtest_report_passed(report, strict));
	json_set_string(root, "version", report->version->name);
	counts = json_set_object(root, "counts");
	for (int i = 0; i < PACKTEST_STATUSES; i++)
		json_set_integer(counts, packtest_status_name(i), report->counts[i]);
	tests = json_set_array(root, "tests");
	for (size_t i = 0; i < report->count; i++)
		add_test(tests, &report->results[i]);
	json_set(root, "warnings", json_new_strings(report->warnings));
	return root;
}
