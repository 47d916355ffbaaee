/* `mcfork selftest` tries the program on samples. */
#include "selftest/selftest.h"

#include "cli/cli.h"
#include "cli/report/json.h"
#include "cli/report/output.h"

struct totals {
	size_t passed, failed;
	json_object *checks; /* NULL unless the report is JSON */
};

static void report_check(const char *name, const char *problem, void *data)
{
	struct totals *totals = data;

	totals->passed += problem == NULL;
	totals->failed += problem != NULL;
	if (totals->checks) {
		json_object *check = report_add_object(totals->checks);

		json_set_string(check, "name", name);
		json_set_bool(check, "passed", !problem);
		json_set_string(check, "problem", problem);
	} else if (problem) {
		say("FAIL %s: %s", name, problem);
	} else {
		say("PASS %s", name);
	}
}

static int run(const struct invocation *call, GError **error)
{
	g_autofree char *program = g_file_read_link("/proc/self/exe", error);
	g_autoptr(json_object) report = json_object_new_object();
	struct totals totals = {.checks =
					call->flags.json ? json_set_array(report, "checks") : NULL};

	if (!program || !selftest_run(program, report_check, &totals, call->task, error))
		return EXIT_COULD_NOT_TELL;
	if (call->flags.json) {
		json_set_bool(report, "passed", totals.failed == 0);
		say_json(report);
	} else {
		say("result: %s (%zu of %zu checks passed)", totals.failed ? "FAIL" : "PASS",
		    totals.passed, totals.passed + totals.failed);
	}
	return totals.failed ? EXIT_FINDING : EXIT_YES;
}

const struct subcommand selftest_command = {
	.name = "selftest",
	.operands = "",
	.summary = "Try this program on sample forks and the built-in lab; needs no game.",
	.flags = FLAG(JSON),
	.run = run,
};
