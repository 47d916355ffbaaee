#include "cli/report/junit.h"

#include <string.h>

#include "base/text.h"
#include "input/protect.h"
#include "sandbox/test/manifest.h"
#include "sandbox/test/packtest/packtest.h"

static void append_text(GString *xml, const char *text)
{
	g_autofree char *safe = text_safe(text);
	g_autofree char *markup = g_markup_escape_text(safe, -1);
	g_autoptr(GString) escaped = g_string_new(markup);

	/* XML has no way to carry these two. */
	g_string_replace(escaped, "\uFFFE", "\\ufffe", 0);
	g_string_replace(escaped, "\uFFFF", "\\uffff", 0);
	g_string_append(xml, escaped->str);
}

static void append_attribute(GString *xml, const char *name, const char *value)
{
	g_string_append_printf(xml, " %s=\"", name);
	append_text(xml, value);
	g_string_append_c(xml, '"');
}

static void append_time(GString *xml, double seconds)
{
	char text[G_ASCII_DTOSTR_BUF_SIZE];

	append_attribute(xml, "time", g_ascii_formatd(text, sizeof(text), "%.3f", seconds));
}

static void append_line(GString *xml, const char *label, const char *text)
{
	g_string_append(xml, label);
	append_text(xml, text);
	g_string_append_c(xml, '\n');
}

static void append_problems(GString *xml, const struct manifest_result *result)
{
	const char *element = result->status == MANIFEST_FAILED ? "failure" : "error";
	struct manifest_problem **worst = (struct manifest_problem **)result->problems->pdata;

	while ((*worst)->status != result->status)
		worst++;
	g_string_append_printf(xml, "      <%s", element);
	append_attribute(xml, "type", (*worst)->code);
	append_attribute(xml, "message", (*worst)->message);
	g_string_append_c(xml, '>');
	for (guint i = 0; i < result->problems->len; i++) {
		const struct manifest_problem *problem = result->problems->pdata[i];

		if (problem->version && result->versions->len > 1)
			g_string_append_printf(xml, "[%s] ", problem->version);
		append_line(xml, "", problem->message);
	}
	g_string_append_printf(xml, "</%s>\n", element);
}

static void append_case(GString *xml, const struct manifest_result *result)
{
	g_string_append(xml, "    <testcase classname=\"mcfork\"");
	append_attribute(xml, "name", result->path);
	append_time(xml, result->seconds);
	g_string_append(xml, ">\n");
	if (result->status != MANIFEST_PASSED)
		append_problems(xml, result);
	if (result->warnings->len || result->unmodelled->len) {
		g_string_append(xml, "      <system-err>");
		for (guint i = 0; i < result->warnings->len; i++)
			append_line(xml, "warning: ", result->warnings->pdata[i]);
		for (guint i = 0; i < result->unmodelled->len; i++)
			append_line(xml, "not modelled: ", result->unmodelled->pdata[i]);
		g_string_append(xml, "</system-err>\n");
	}
	g_string_append(xml, "    </testcase>\n");
}

static void append_totals(GString *xml, const GPtrArray *results)
{
	unsigned failures = 0, errors = 0;
	double seconds = 0;

	for (guint i = 0; i < results->len; i++) {
		const struct manifest_result *result = results->pdata[i];

		failures += result->status == MANIFEST_FAILED;
		errors += result->status > MANIFEST_FAILED;
		seconds += result->seconds;
	}
	g_string_append_printf(xml, " name=\"mcfork\" tests=\"%u\" failures=\"%u\" errors=\"%u\"",
			       results->len, failures, errors);
	append_time(xml, seconds);
	g_string_append(xml, ">\n");
}

bool junit_check_path(const char *path, const char *const *inputs, GError **error)
{
	return protect_check_report(path, inputs, "<?xml", error);
}

/* `totals` is the end of an opening tag, and `cases` are the test cases. */
static bool write_suite(const char *path, const GString *totals, const GString *cases,
			GError **error)
{
	g_autofree char *dir = g_path_get_dirname(path);
	g_autofree char *xml = g_strconcat(
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", totals->str,
		"  <testsuite", totals->str, cases->str, "  </testsuite>\n</testsuites>\n", NULL);

	if (g_mkdir_with_parents(dir, 0777) != 0)
		return fail_errno(error, dir);
	return g_file_set_contents(path, xml, -1, error);
}

bool junit_write(const char *path, const GPtrArray *results, GError **error)
{
	g_autoptr(GString) totals = g_string_new(NULL);
	g_autoptr(GString) cases = g_string_new(NULL);

	append_totals(totals, results);
	for (guint i = 0; i < results->len; i++)
		append_case(cases, results->pdata[i]);
	return write_suite(path, totals, cases, error);
}

static const char *packtest_element(const struct packtest_result *result, bool strict)
{
	if (result->status == PACKTEST_UNSUPPORTED)
		return strict ? "error" : "skipped";
	return result->optional ? "skipped" : "failure";
}

static void append_packtest(GString *xml, const struct packtest_result *result, bool strict)
{
	g_autofree char *namespace = g_strndup(result->id, strcspn(result->id, ":"));
	g_autofree char *message = packtest_explain(result);

	g_string_append(xml, "    <testcase");
	append_attribute(xml, "classname", namespace);
	append_attribute(xml, "name", result->id);
	append_attribute(xml, "file", result->path);
	if (result->line)
		g_string_append_printf(xml, " line=\"%u\"", result->line);
	append_time(xml, result->seconds);
	g_string_append(xml, ">\n");
	if (message) {
		g_string_append_printf(xml, "      <%s", packtest_element(result, strict));
		append_attribute(xml, "message", message);
		g_string_append(xml, "/>\n");
	}
	g_string_append(xml, "    </testcase>\n");
}

bool junit_write_packtest(const char *path, const struct packtest_report *report, bool strict,
			  GError **error)
{
	g_autoptr(GString) totals = g_string_new(NULL);
	g_autoptr(GString) cases = g_string_new(NULL);
	unsigned unsupported = report->counts[PACKTEST_UNSUPPORTED];
	unsigned errors = strict ? unsupported : 0;
	double seconds = 0;

	for (size_t i = 0; i < report->count; i++) {
		append_packtest(cases, &report->results[i], strict);
		seconds += report->results[i].seconds;
	}
	g_string_printf(
		totals,
		" name=\"mcfork\" tests=\"%zu\" failures=\"%u\" errors=\"%u\" skipped=\"%u\"",
		report->count, report->counts[PACKTEST_FAILED] - report->optional_failures, errors,
		unsupported - errors + report->optional_failures);
	append_time(totals, seconds);
	g_string_append(totals, ">\n");
	return write_suite(path, totals, cases, error);
}
