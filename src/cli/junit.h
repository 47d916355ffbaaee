/* Manifest results as JUnit XML, for a CI server to show. */
#pragma once

#include "base/error.h"

/* `results` is of struct manifest_result: each is one test case. */
bool junit_write(const char *path, const GPtrArray *results, GError **error);
