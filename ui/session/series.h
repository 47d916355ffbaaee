/*
 * One entity's numbers over the open runs, for a plot. A first job reads frames from all over the
 * runs, so that the shape shows soon, and later ones read the frames between.
 */
#pragma once

#include "ui/session/timeline.h"

/* The numbers are the position, the velocity, and up to three at the entry's own path. */
enum {
	SERIES_POS = 0,
	SERIES_MOTION = 3,
	SERIES_PATH = 6,
	SERIES_VALUES = 9,
};

struct series_sample {
	int64_t step;
	bool read;
	double values[2][SERIES_VALUES]; /* for each side; NaN where there is none */
};

/* It follows the entity of one of the timeline's entries. Free it before the jobs. */
struct series *series_new(struct jobs *jobs, const struct spread_entry *entry);
void series_free(struct series *series);

/* Starts to read more, unless all is read. A view calls this when it draws. */
void series_fetch(struct series *series, const struct timeline *timeline,
		  const struct compare_options *pairing);

/* Of struct series_sample, by step; borrowed. */
const GArray *series_samples(const struct series *series);
bool series_is_complete(const struct series *series);
/* Why nothing more can be read, or NULL. */
const char *series_problem(const struct series *series);

/* For g_free: a value's NBT path, such as Motion[0]. */
char *series_value_name(const struct series *series, int value);
/* The value that shows best how the entity differs, or else what it does. */
int series_telling_value(const struct series *series);
/* The next value that some frame has, after the last of which comes the first. */
int series_next_value(const struct series *series, int value);
