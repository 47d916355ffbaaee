/* The verdict on two runs, decided and worded for the command line and the explorer alike. */
#pragma once

#include "run/divergence.h"

struct run_verdict {
	enum diff_result result;
	const char *word;    /* such as "IDENTICAL" */
	char *brief;	     /* for a title bar: "PARTS AT 45", or the word */
	char *sentence;	     /* the finding, with no full stop */
	char *line;	     /* the word, and in brackets whatever qualifies it */
	GPtrArray *narrowed; /* of text: each way in which less was compared than given */
	GPtrArray *unpaired; /* of text: the steps that only one run has */
};

/* It covers the steps that have been added so far. */
struct run_verdict *run_verdict_new(const struct divergence *divergence);
void run_verdict_free(struct run_verdict *verdict);
DEFINE_AUTOPTR(run_verdict, run_verdict_free)

/* "order", "state", "orderAndState", "rounding" or "blocks"; NULL for ORIGIN_NONE. */
const char *run_verdict_origin_key(enum origin_kind kind);
