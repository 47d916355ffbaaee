/* A plot sorts entities into the cells of the Map. A job makes it, as there can be millions. */
#pragma once

#include "compare/blocks.h"
#include "compare/sites.h"
#include "ui/session/matches.h"
#include "ui/views/map_trails.h"

#define PLOT_FINEST (1.0 / 32)
#define PLOT_COARSEST (1 << 21)

struct map_point {
	double x, z;
};

/* A cell is `scale` blocks wide and, being twice as tall, twice that deep. */
struct viewport {
	double scale;
	int64_t left, top; /* in cells from the world's origin */
	int width, height;
};

/* Returns the place of a cell of the world in an array of the viewport's cells, or -1. */
int64_t viewport_place(const struct viewport *viewport, int64_t column, int64_t line);

/* How a plot chooses its viewport's scale and corner. */
enum fit {
	FIT_NONE,
	FIT_BULK, /* to hold all but what lies far from the rest; of saves, where most happened */
	FIT_ALL,
};

/* A cell that holds several kinds shows the one that comes last in this list. */
enum cell_kind {
	CELL_EMPTY,
	CELL_SAME,
	CELL_MOVED_HERE,
	CELL_CHANGED,
	CELL_MOVED,
	CELL_ONLY_A,
	CELL_ONLY_B
};

struct map_cell {
	enum cell_kind kind;
	uint32_t row; /* of the aligned orders */
	uint32_t count;
	const struct changed_chunk *chunk; /* one that reaches into the cell, or NULL */
	const struct site *site;	   /* likewise */
	uint8_t trail[2]; /* the braille dots that the trails of each side pass through */
};

struct plot {
	struct viewport viewport;
	enum fit fit;
	bool focused; /* the fit has chosen `focus` as the place for the cursor */
	struct map_point focus;
	const char *dimension; /* interned; nothing of any other is shown */
	struct fork *fork;
	struct comparison *comparison; /* may be NULL, like `matches` */
	struct matches *matches;
	struct block_comparison *blocks; /* may be NULL */
	struct trails *trails;		 /* may be NULL */
	struct map_cell *cells;
};

/* It takes references. */
struct plot *plot_new(struct viewport viewport, enum fit fit, const char *dimension,
		      struct fork *fork, struct comparison *comparison, struct matches *matches,
		      struct block_comparison *blocks, struct trails *trails);
struct plot *plot_ref(struct plot *plot);
void plot_unref(void *plot);
/* The `work` of a job whose data is a plot. */
bool plot_work(void *plot, struct task *task, GError **error);

int64_t plot_column(double scale, double x);
int64_t plot_line(double scale, double z);

/* Returns the cell at a place in the world, or NULL outside the viewport. */
struct map_cell *plot_cell(const struct plot *plot, int64_t column, int64_t line);

/* Returns where a row's entity stands, in A if it is there, or NULL if it has no position. */
const double *plot_position(const struct plot *plot, size_t row);
/* This also gives NULL for what the filter hides, and for a reordered entity's second row. */
const double *plot_shown_position(const struct plot *plot, size_t row);
size_t plot_row_count(const struct plot *plot);
enum cell_kind plot_kind(const struct plot *plot, size_t row);

/* Returns the next row in this cell that the filter keeps, wrapping around. */
size_t plot_next_in_cell(const struct plot *plot, size_t row, int64_t column, int64_t line);
