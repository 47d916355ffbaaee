/* One entity's history as a table, as JSON and as CSV. */
#pragma once

#include "run/history.h"

struct history_report {
	const struct history *history;
	int sides;		  /* 1 or 2 */
	const char *const *paths; /* NULL-ended, as the history was asked for them */
};

/* With two runs, B has a line under A's wherever the two differ. */
void report_history(const struct history_report *report);
void report_history_json(const struct history_report *report);
void report_history_csv(const struct history_report *report);
