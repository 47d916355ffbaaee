/* The results of manifests, as text and as JSON. */
#pragma once

#include "sandbox/test/manifest.h"

/* Prints PASS or FAIL, then the problems, and then what was not modelled. */
void report_manifest(const struct manifest_result *result);
/* Prints the manifest's warnings, on standard error. */
void report_manifest_warnings(const struct manifest_result *result);

/* Both take an array of struct manifest_result. The first prints the line that ends the text. */
void report_manifests_count(const GPtrArray *results);
void report_manifests_json(const GPtrArray *results);
