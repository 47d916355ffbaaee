/* The results of a PackTest run, as text and as JSON. */
#pragma once

#include "sandbox/test/packtest/packtest.h"

/* Prints the failures, then the unsupported by cause, then the verdict. */
void report_packtest(const struct packtest_report *report, bool strict);
/* Prints the warnings about the packs, on standard error. */
void report_packtest_warnings(const struct packtest_report *report);
/* The caller releases the object. */
struct json_object *report_packtest_json(const struct packtest_report *report, bool strict);
