/* Checks every frame of a run, on every core. */
#pragma once

#include "run/run.h"

struct run_validation {
	size_t *entities;  /* for each frame; 0 if it cannot be read */
	char **problems;   /* for each frame, what is wrong with it; or NULL */
	size_t count;	   /* of frames */
	GPtrArray *faults; /* of text: the listing's, and then the frames' */
};

/* NULL if it is cancelled. Progress is in frames. */
struct run_validation *run_validate(const struct run_folder *run, struct task *task,
				    GError **error);
void run_validation_free(struct run_validation *validation);
DEFINE_AUTOPTR(run_validation, run_validation_free)
