/* The changed blocks of one site. There can be millions, so they are read a window at a time. */
#pragma once

#include "ui/session/block_diff.h"

struct changed_block {
	int32_t pos[3];
	const char *states[2]; /* they belong to the window */
};

/* The data of a job that reads one window. The blocks are numbered part by part. */
struct site_window {
	size_t first, most;
	GArray *blocks; /* of struct changed_block, from number `first` on */

	struct block_diff *block_diff; /* which owns the site */
	const struct site *site;
	GStringChunk *states;
	GArray *starts; /* of size_t: the first block's number in each part, as far as is known */
};

/* `earlier` is NULL, or a window of the same site that has been read. It saves counting again. */
struct site_window *site_window_new(const struct block_diff *block_diff, const struct site *site,
				    size_t first, size_t most, const struct site_window *earlier);
struct site_window *site_window_ref(struct site_window *window);
/* These are the `work` and `free` of the job. */
bool site_window_work(void *window, struct task *task, GError **error);
void site_window_unref(void *window);

/* Returns a block by its number within the site, or NULL if it is outside the window. */
const struct changed_block *site_window_block(const struct site_window *window, size_t number);
