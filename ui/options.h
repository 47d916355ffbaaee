/* What the command line hands to the explorer. Its strings outlive the explorer. */
#pragma once

#include "compare/diff_verdict.h"
#include "options/flags.h"
#include "run/divergence.h"

/* What a report is made from. Whatever is out of the verdict's scope is NULL. */
struct explorer_report {
	const struct flags *flags;
	const struct comparison *entities;
	const struct block_comparison *blocks;
	const struct diff_verdict *verdict;
	/* With these, the report is of two runs, and the three above are NULL. */
	const struct run_folder *runs[2];
	const struct divergence *divergence;
};

/* Writes the report of `mcfork diff` to a file, atomically. It runs on a job's thread. */
typedef bool (*report_writer)(const char *path, const struct explorer_report *report,
			      struct task *task, GError **error);

struct explorer_options {
	const char *paths[2]; /* of side A, and of side B or NULL */
	const char *folder;   /* to browse, where there are no paths */
	struct flags flags;   /* the explorer edits its own copy */
	report_writer write_report;
};
