/* Runs a manifest's steps. */
#pragma once

#include "sandbox/test/assertion.h"
#include "sandbox/test/fields.h"

struct stepper {
	struct sandbox *sandbox;
	const char *dir;	 /* of the file that the step is in */
	int64_t seed;		 /* that a reset goes back to */
	size_t count;		 /* of the steps so far */
	GPtrArray *diagnostics;	 /* of struct diagnostic, with diagnostic_free */
	struct command_log *log; /* set if the manifest has a `trace` step */
	bool replaying;		 /* the steps have run before, so they write no files */
};

/* Leaves any error in the reader. `allowFailure` excuses a failed action, not a malformed step. */
void step_run(struct stepper *stepper, struct fields *step);

void diagnostic_free(void *diagnostic);

/* Makes the world that a manifest starts with, which is empty but for the player Steve. */
struct world *step_first_world(const struct schema_policy *policy, int64_t seed);
