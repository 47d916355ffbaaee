/* The Timeline's pictures. They share one axis of time, so a step has the same column in each. */
#pragma once

#include "ui/session/series.h"
#include "ui/view.h"

/* Takes lines off the top of `area` for the counts over time, and a mark at the shown step. */
void timeline_draw_counts(const struct session *session, struct area *area);

/* Plots one of the series' values for each side, under a rule that names `subject`. */
void timeline_draw_series(const struct session *session, const struct series *series, int value,
			  const char *subject, struct area area);

/* Plots how many entities there are. */
void timeline_draw_entities(const struct session *session, struct area area);
