/* A manifest's steps. Private to this folder. */
#pragma once

#include "sandbox/test/assertion.h"
#include "sandbox/test/fields.h"

struct stepper {
	struct sandbox *sandbox;
	const char *dir;	/* of the file that the step is in */
	int64_t seed;		/* that a reset goes back to */
	size_t count;		/* of the steps so far */
	GPtrArray *diagnostics; /* of struct diagnostic, with diagnostic_free */
};

/* Leaves an error with the reader, unless the step allows it. A malformed step never does. */
void step_run(struct stepper *stepper, struct fields *step);

void diagnostic_free(void *diagnostic);

/* A void, with Steve in it. */
struct world *step_first_world(const struct schema_policy *policy, int64_t seed);
