/* The verdict of a diff, decided and worded for the command line and the explorer alike. */
#pragma once

#include "compare/diff_scope.h"

enum diff_result {
	DIFF_IDENTICAL,
	DIFF_UNDECIDED,	 /* blocks or NBT have yet to be compared, or nothing is selected */
	DIFF_INCOMPLETE, /* something was not read, which may explain any difference */
	DIFF_DIFFERENT,
	DIFF_INVALID, /* a side has an issue or a damaged chunk */
};

/* The result for the entities, or for the blocks. */
struct diff_part {
	enum diff_result result;
	char *sentence; /* with no full stop; NULL if this part is out of scope */
};

struct diff_verdict {
	enum diff_result result;
	const char *word;  /* such as "IDENTICAL" */
	const char *cause; /* what to put before the word where room is short; or NULL */
	char *line;	   /* the word, and in brackets whatever qualifies it */
	struct diff_part entities, blocks;
	GArray *changed_dimension; /* of uint32_t: the records of A that B has in another one */
	GPtrArray *narrowed;	   /* of text: each way in which less was compared than given */
	GPtrArray *unread;	   /* of text: world data that was not read */
	const char *never_read;	   /* the parts of a save that are never read; or NULL */
};

/* `entities` may be NULL if they are out of scope, and `blocks` also until they are compared. */
struct diff_verdict *diff_verdict_new(const struct diff_scope *scope,
				      const struct comparison *entities,
				      const struct block_comparison *blocks);
void diff_verdict_free(struct diff_verdict *verdict);
DEFINE_AUTOPTR(diff_verdict, diff_verdict_free)

/* Such as "IDENTICAL". */
const char *diff_result_word(enum diff_result result);

/* Appends a text for each option that leaves out NBT, small changes or uuids. */
void diff_verdict_list_options(GPtrArray *narrowed, const struct diff_scope *scope);
