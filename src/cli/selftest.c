#include "selftest/selftest.h"

#include "base/json.h"
#include "cli/cli.h"
#include "cli/report/output.h"

struct tally {
	size_t passed, failed;
	json_object *checks; /* NULL unless the report is JSON */
};

static void report_check(const char *name, const char *problem, void *data)
{
	struct tally *tally = data;

	tally->passed += problem == NULL;
	tally->failed += problem != NULL;
	if (tally->checks) {
		json_object *check = json_object_new_object();

		json_set_string(check, "name", name);
		json_set_bool(check, "passed", !problem);
		json_set_string(check, "problem", problem);
		json_object_array_add(tally->checks, check);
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
	struct tally tally = {.checks = call->flags.json ? json_set_array(report, "checks") : NULL};

	if (!program || !selftest_run(program, report_check, &tally, call->task, error))
		return EXIT_COULD_NOT_TELL;
	if (call->flags.json) {
		json_set_bool(report, "passed", tally.failed == 0);
		say_json(report);
	} else {
		say("result: %s (%zu of %zu checks passed)", tally.failed ? "FAIL" : "PASS",
		    tally.passed, tally.passed + tally.failed);
	}
	return tally.failed ? EXIT_FINDING : EXIT_YES;
}

const struct subcommand selftest_command = {
	.name = "selftest",
	.operands = "",
	.summary = "Try this program on sample forks and the built-in lab; needs no game.",
	.flags = FLAG(JSON),
	.run = run,
};
