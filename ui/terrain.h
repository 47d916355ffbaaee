/* The blocks behind the open forks, compared in the background. */
#pragma once

#include "compare/blocks.h"

/* The changes past this many are counted, but not listed. */
#define TERRAIN_CHANGE_LIMIT 200000

struct app;

struct terrain_change {
	struct block_change change; /* its strings are the terrain's */
	uint32_t chunk;		    /* an index into blocks->changed */
};

/* Once it is the app's, it never changes. */
struct terrain {
	struct block_comparison *blocks; /* NULL if it failed, or if there is no world */
	char *problem;			 /* why, or NULL */
	GArray *changes;		 /* of struct terrain_change, chunk by chunk */
	GStringChunk *strings;
	char *paths[2];
	struct block_options options;
};

/* Starts on the app's forks. With one fork, or with `count_all`, every block is counted. */
void terrain_start(struct app *app, bool count_all);
/* NULL unless they have been read. */
struct block_comparison *terrain_blocks(const struct app *app);
bool terrain_running(const struct app *app);
void terrain_forget(struct app *app);

enum terrain_verdict {
	TERRAIN_ABSENT, /* a side has no world */
	TERRAIN_UNKNOWN,
	TERRAIN_SAME,
	TERRAIN_DIFFERENT,
	TERRAIN_DAMAGED,
};

enum terrain_verdict terrain_verdict(const struct app *app);

/* For the caller to free: "3 blocks, 1 block entity", or "only in A". */
char *chunk_describe(const struct changed_chunk *chunk);
