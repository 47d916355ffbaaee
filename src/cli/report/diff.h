/* The report of a finished diff. Each of these fails if it is cancelled, or if a file has changed.
 */
#pragma once

#include "cli/report/output.h"
#include "compare/diff_verdict.h"

struct diff_report {
	const struct comparison *entities;     /* NULL if they are out of scope */
	const struct block_comparison *blocks; /* NULL if they were not compared */
	const struct diff_verdict *verdict;
	struct compare_options options; /* as they were asked for */
	size_t top;			/* the most rows of a table, or 0 for all */
};

enum color report_result_color(enum diff_result result);

/* These two print on standard output. */
bool report_diff(const struct diff_report *report, struct task *task, GError **error);
bool report_diff_json(const struct diff_report *report, struct task *task, GError **error);

/* Writes the text report atomically, with no colour. Any thread may call it. */
bool report_diff_to_file(const struct diff_report *report, const char *path, struct task *task,
			 GError **error);
