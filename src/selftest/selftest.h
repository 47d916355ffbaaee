/* Tries a program's subcommands on sample forks, against a lab inside this process. */
#pragma once

#include "base/task.h"

/* `problem` is NULL for a pass. Both strings are borrowed, for the time of the call. */
typedef void (*selftest_observer)(const char *name, const char *problem, void *data);

/* Fails only if the cases could not all be run. It leaves no file behind. */
bool selftest_run(const char *program, selftest_observer observe, void *data, struct task *task,
		  GError **error);
