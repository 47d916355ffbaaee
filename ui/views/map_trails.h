/* Where entities were in the frames before the open one. A job reads those frames. */
#pragma once

#include "run/run.h"
#include "ui/session/side.h"

#define TRAIL_FRAMES 40
#define TRAIL_RECORD_LIMIT 100000 /* read for one side, so large frames have shorter trails */

/* One entity's move between two frames. Each place is an x and a z. */
struct trail_move {
	struct uuid uuid;
	double from[2], to[2];
};

struct trails {
	struct run_folder *runs[2]; /* B may be NULL */
	int64_t step;		    /* at which they end */
	const char *dimension;	    /* interned */
	GArray *moves[2];	    /* of struct trail_move, once trails_work has run */
};

/* It takes references. */
struct trails *trails_new(struct run_folder *a, struct run_folder *b, int64_t step,
			  const char *dimension);
struct trails *trails_ref(struct trails *trails);
void trails_unref(void *trails);

/* The `work` of a job whose data is a struct trails. They end at a frame that cannot be read. */
bool trails_work(void *trails, struct task *task, GError **error);
