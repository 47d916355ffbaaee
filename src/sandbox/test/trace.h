/* What --trace and --coverage ask of each sandbox that a run makes. */
#pragma once

#include "sandbox/sandbox.h"

/* Zero it for neither. */
struct tracing {
	/* Gets a line for each command as it runs, on the thread that runs it. It may be NULL. */
	void (*print)(const char *line, void *data);
	void *data;
	struct coverage *coverage; /* sandbox/test/coverage.h; may be NULL */
};

/* Traces the sandbox from now on. The coverage must outlive the sandbox's last command. */
void tracing_start(const struct tracing *tracing, struct sandbox *sandbox);
