/* Streams the chunks of some region files, a few at a time, through every core. */
#pragma once

#include "anvil/chunk.h"
#include "anvil/save.h"
#include "base/task.h"

#define DAMAGE_KEPT 10000

/* A file with more damaged chunks than this gets one message for them all. */
#define DAMAGE_NAMED_IN_A_FILE 3

/* The chunks that could not be read. Zero it to start. */
struct damage {
	size_t count;
	GPtrArray *messages; /* at most DAMAGE_KEPT, each with its file and place; or NULL */
	size_t untold;	     /* the chunks that no message covers */
	GHashTable *files;   /* private */
};

/* If the error is about one chunk alone, this moves it into `damage` and returns true. */
bool damage_adopt(struct damage *damage, GError **error);
bool damage_is(const GError *error);
void damage_clear(struct damage *damage);

struct walk {
	struct chunk_range range;
	/*
	 * This may leave *result, which starts as NULL, for `collect`, even if it fails. With no
	 * `collect`, it is called in order and on the caller's thread, and otherwise on any.
	 */
	bool (*visit)(const struct chunk *chunk, void **result, void *data, GError **error);
	/* This receives each result on the caller's thread, in storage order. */
	bool (*collect)(const void *result, void *data, GError **error);
	GDestroyNotify free_result;
	void *data;
	struct damage *damage; /* with NULL, a damaged chunk ends the walk */
	struct task *task;     /* it advances by one a chunk */
};

/* `regions` is from regions_list, for the same range. */
bool walk_regions(const struct walk *walk, const GArray *regions, GError **error);

/*
 * False if the dimension's every chunk is from before 1.13. An upgraded save keeps old chunks
 * where nobody has been since, so it reads as far as the first that is not.
 */
bool walk_check_age(const struct save_dimension *dimension, struct task *task, GError **error);
