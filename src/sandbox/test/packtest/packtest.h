/* Runs the tests that datapacks carry for the PackTest mod: data/NS/test/NAME.mcfunction. */
#pragma once

#include "sandbox/test/trace.h"

enum packtest_status {
	PACKTEST_PASSED,
	PACKTEST_FAILED,
	PACKTEST_UNSUPPORTED, /* the result rests on something missing or not modelled */
	PACKTEST_STATUSES,
};

struct packtest_result {
	const char *id;
	char *path;
	enum packtest_status status;
	bool optional;	     /* its failure does not fail the run */
	unsigned line;	     /* of the failure; 0 if there is none */
	char *message;	     /* what was expected and what was found; NULL if nothing failed */
	GPtrArray *causes;   /* of strings, sorted: why it is unsupported */
	GPtrArray *hints;    /* of strings: commands that failed shortly before the test did */
	GPtrArray *warnings; /* of strings */
	double seconds;
};

struct packtest_options {
	const char *const *packs; /* folders or zips, in load order; NULL-terminated */
	const char *version;	  /* of the game; NULL for the default */
	const char *filter;	  /* a glob for the ids, or NULL */
	struct tracing tracing;	  /* with a trace, the tests run one at a time */
	struct task *task;	  /* may be NULL */
};

struct packtest_report {
	const struct version *version;
	struct packtest_result *results; /* sorted by id */
	size_t count;
	unsigned counts[PACKTEST_STATUSES];
	unsigned optional_failures; /* among counts[PACKTEST_FAILED] */
	GPtrArray *warnings;	    /* of strings, about the packs and their loading */
};

/* Whether the path is a zip file, or a folder with a pack.mcmeta. */
bool packtest_is_pack(const char *path);

/* Runs the tests on every core. It is an error if a pack cannot be read, or if no test is found. */
struct packtest_report *packtest_run(const struct packtest_options *options, GError **error);
void packtest_report_free(struct packtest_report *report);
DEFINE_AUTOPTR(packtest_report, packtest_report_free)

/* Whether a test passed and no required one failed. If `strict`, none may be unsupported. */
bool packtest_report_passed(const struct packtest_report *report, bool strict);

/* Returns "passed", "failed" or "unsupported". */
const char *packtest_status_name(enum packtest_status status);
/* Returns the causes and then any failure, in one line for the caller to free; NULL if it passed.
 */
char *packtest_explain(const struct packtest_result *result);
