#include "selftest/selftest.h"

#include <glib/gstdio.h>

#include "base/json.h"
#include "selftest/cases.h"
#include "tests/support/program.h"

SCRATCH_SUITE(selftest);

Test(selftest, passes_and_leaves_nothing_behind)
{
	g_autofree char *here = g_get_current_dir();
	g_autoptr(run_t) run = NULL;
	g_autoptr(GDir) dir = NULL;

	g_setenv("TMPDIR", here, TRUE);
	g_setenv("MC_AGENT_DAEMON_ADDR", "not an address", TRUE);
	run = program_run(0, "selftest");
	assert_contains(run->out, "PASS the order method\n");
	assert_contains(run->out, "result: PASS");
	assert_lacks(run->out, "FAIL");
	dir = g_dir_open(".", 0, NULL);
	cr_assert_null(g_dir_read_name(dir));
}

Test(selftest, reports_as_json)
{
	g_autoptr(run_t) run = program_run(0, "selftest --json");
	g_autoptr(json_object) report = json_document_parse(run->out, strlen(run->out), "", NULL);

	cr_assert(json_object_get_boolean(json_get(report, "passed", json_type_boolean)));
	cr_assert_eq(json_object_array_length(json_get(report, "checks", json_type_array)),
		     selftest_case_count);
}

static void expect_failure(const char *name, const char *problem, void *data)
{
	size_t *seen = data;

	cr_assert(problem || selftest_cases[(*seen)].call, "an impostor passed '%s'", name);
	++*seen;
}

Test(selftest, no_exit_status_alone_passes_a_check)
{
	g_autofree char *impostor = g_canonicalize_filename("impostor", NULL);

	for (int status = 0; status <= 2; status++) {
		g_autofree char *script = g_strdup_printf("#!/bin/sh\nexit %d\n", status);
		size_t seen = 0;

		scratch_write(impostor, script);
		cr_assert_eq(g_chmod(impostor, 0700), 0);
		cr_assert(selftest_run(impostor, expect_failure, &seen, NULL, NULL));
		cr_assert_eq(seen, selftest_case_count);
	}
}
