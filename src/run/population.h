/* The births, deaths and counts of one run. It is fed one frame at a time, in order. */
#pragma once

#include "run/divergence.h"

struct population {
	/* Of struct step_result. `differing` counts the births and the deaths. */
	GArray *steps;
	/* Of struct spread_entry: a birth is FINDING_NEW, and a death FINDING_GONE. */
	GArray *events;
	GPtrArray *faults; /* of text: each frame that is invalid or cannot be read */

	/* Private to population.c. */
	struct fork *last; /* the latest sound frame */
	char *select;
	GStringChunk *strings;
};

/* `select` is NULL, or a query that picks the entities that count. */
struct population *population_new(const char *select);
void population_free(struct population *population); /* takes NULL */

/* A frame that is not sound is no failure, but a fault. Nothing is born and nothing dies in it. */
bool population_add(struct population *population, const struct run_frame *frame, struct task *task,
		    GError **error);
