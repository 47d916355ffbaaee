/* Notes, while a failed test runs again, the commands of its functions that failed on the way. */
#pragma once

#include "sandbox/sandbox.h"

/*
 * Keeps in `hints`, which owns its strings, the last few failures of the last line of the test that
 * called a function. It must outlive the sandbox's observers. *lacks_output is set if that line
 * looked for the output of a command block, which never runs in the sandbox.
 */
void hints_start(struct sandbox *sandbox, GPtrArray *hints, bool *lacks_output);
