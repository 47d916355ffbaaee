/* The explorer on a terminal: one poll loop over keys, signals and finished work. */
#pragma once

#include "ui/options.h"

struct explorer_exit {
	bool interrupted;      /* by a signal, or because the terminal went away */
	GPtrArray *exit_lines; /* lines to print now; the caller frees them */
};

/* False, with error set, if the terminal or the forks cannot be opened. */
bool explorer_run(const struct explorer_options *options, struct explorer_exit *ending,
		  GError **error);
