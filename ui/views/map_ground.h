/* The ground under the Map's cells. A job reads it from the region files, so it may lag behind. */
#pragma once

#include "anvil/surface.h"
#include "ui/term/canvas.h"
#include "ui/views/map_cells.h"

struct ground_plot {
	struct viewport viewport;
	const char *dimension; /* interned */
	struct fork *forks[2]; /* B, which may be NULL, fills in what A has no block for */
	uint8_t *ground;       /* an enum ground for each cell */
};

/* It takes references. Cells that `earlier`, which may be NULL, has too are not read again. */
struct ground_plot *ground_plot_new(struct viewport viewport, const char *dimension, struct fork *a,
				    struct fork *b, const struct ground_plot *earlier);
struct ground_plot *ground_plot_ref(struct ground_plot *plot);
void ground_plot_unref(void *plot);
/* The `work` of a job whose data is a ground plot. */
bool ground_plot_work(void *plot, struct task *task, GError **error);

/* This is GROUND_NONE for a NULL plot, at another scale, and outside the viewport. */
enum ground ground_plot_at(const struct ground_plot *plot, double scale, int64_t column,
			   int64_t line);

void ground_draw(enum ground ground, struct pen *pen);
/* Names each kind of ground that the plot has, or says that it has none. */
void ground_draw_legend(const struct ground_plot *plot, struct pen *pen);
