/* Prints the trace that --trace asks for. */
#pragma once

#include "options/flags.h"
#include "sandbox/test/trace.h"

/* The trace goes to standard output, or under --json to standard error. It has no coverage yet. */
struct tracing report_tracing(const struct flags *flags);
