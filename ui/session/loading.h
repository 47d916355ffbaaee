/* The work of the jobs that load and compare the two sides. */
#pragma once

#include "fork/crowds.h"
#include "run/divergence.h"
#include "ui/session/ranking.h"
#include "ui/session/side.h"

/* With this many entities on each side, a load leaves the NBT to loading_add_nbt. */
#define NBT_FOLLOWS_FROM 20000

/* How much of the screen stays as it is when other forks come in. */
enum keep {
	KEEP_NOTHING,
	KEEP_TAB,
	KEEP_PLACES, /* also each cursor's entity, the folds and the Map's viewport */
};

/* It owns what it points to, except for `dimension` and the strings of `options`. */
struct loading {
	char *paths[2];
	const char *dimension;
	struct compare_options options;
	enum keep keep;
	struct run_folder *runs[2]; /* NULL unless the forks are frames */
	int64_t step;		    /* of those frames */
	struct fork *forks[2];
	struct comparison *comparison;
	struct ranking *ranking;
	struct crowds *crowds; /* of B, or of A if it is alone; NULL for frames */
	GPtrArray *dimensions; /* from dimensions_list */
	bool changed[2];
};

/* These are `job_ops` members for a struct loading. */
void loading_free(void *data);
/* Loads `paths`. Of runs it loads the first readable frames from `step` on. */
bool loading_open(void *data, struct task *task, GError **error);
/* Loads the frames that `runs` have at `step`. */
bool loading_open_frames(void *data, struct task *task, GError **error);
/* Selects from `forks`, compares and surveys them. The two above end with this. */
bool loading_compare(void *data, struct task *task, GError **error);
/* Replaces a `comparison` that awaits its NBT by the whole one, and ranks that. */
bool loading_add_nbt(void *data, struct task *task, GError **error);
/* Sets `changed` for `forks`. */
bool loading_check(void *data, struct task *task, GError **error);
