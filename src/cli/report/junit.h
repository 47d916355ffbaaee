/* Test results as JUnit XML, for a CI server to show. */
#pragma once

#include "base/error.h"

struct packtest_report;

/* Whether the report may go there. `inputs` is NULL-terminated. */
bool junit_check_path(const char *path, const char *const *inputs, GError **error);

/* `results` is of struct manifest_result: each is one test case. */
bool junit_write(const char *path, const GPtrArray *results, GError **error);
/* An unsupported test is skipped, or if `strict` an error. An optional failure is skipped. */
bool junit_write_packtest(const char *path, const struct packtest_report *report, bool strict,
			  GError **error);
