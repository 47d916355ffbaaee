/* The blocks behind the open forks, compared in the background. */
#pragma once

#include "compare/diff_verdict.h"

/* The changes past this many are counted, but not listed. */
#define LISTED_CHANGE_LIMIT 200000

struct app;

struct listed_change {
	struct block_change change; /* its strings are the terrain's */
	uint32_t chunk;		    /* an index into blocks->changed */
};

/* Once it is the app's, it never changes. */
struct block_diff {
	struct block_comparison *blocks; /* NULL if it failed, or if there is no world */
	char *problem;			 /* why, or NULL */
	GArray *changes;		 /* of struct terrain_change, chunk by chunk */
	GStringChunk *strings;
	char *paths[2];
	struct block_options options;
	struct comparison *comparison; /* which owns the paths that `options` ignores; or NULL */
};

/* Starts on the app's forks. With one fork, or with `count_all`, every block is counted. */
void session_read_blocks(struct app *app, bool count_all);
/* NULL unless they have been read. */
struct block_comparison *session_blocks(const struct app *app);
bool session_is_reading_blocks(const struct app *app);
void block_diff_forget(struct app *app);

/* Judges the app's comparison with the blocks that have been read, if any, into app->verdict. */
void block_diff_judge(struct app *app);

/* The colour in which a result is drawn. */
unsigned result_style(enum diff_result result);

/* For the caller to free: "3 blocks, 1 block entity", or "only in A". */
char *chunk_describe(const struct changed_chunk *chunk);
