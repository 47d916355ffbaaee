/* What the parts of the Map share: map.c moves the cursor, map_jobs.c plots, map_draw.c draws. */
#pragma once

#include "ui/session/descriptions.h"
#include "ui/views/map_ground.h"
#include "ui/views/views.h"

/* The Map has the rows of Order, so search and filter work as there. The cursor follows. */
struct map {
	struct viewport viewport;
	const char *dimension; /* that the viewport was chosen for */
	bool untouched;	    /* the viewport is still the opening one, which the sites may replace */
	double x, z;	    /* the cursor, in blocks */
	size_t row;	    /* the view's row when the two last agreed */
	bool on_row;	    /* the cursor is on that row's entity, not on open ground */
	enum fit fit;	    /* how the viewport is still to be chosen */
	bool recentre;	    /* on the cursor, once the viewport's size is known */
	bool anchored;	    /* the forks have changed, and the cursor has not followed yet */
	size_t site;	    /* the last that was jumped to, or NO_ROW */
	bool on_site;	    /* the cursor is still there, though a larger site may share the cell */
	bool waiting;	    /* these forks lack the cursor's entity */
	struct plot *asked; /* the newest plot, perhaps still being made */
	struct plot *plot;  /* the newest that is finished */
	struct trails *trails;			   /* likewise; NULL unless a run is open */
	struct ground_plot *ground_asked, *ground; /* likewise; NULL if there is no world */
	struct descriptions *descriptions;
};

static inline int64_t cursor_column(const struct map *map)
{
	return plot_column(map->viewport.scale, map->x);
}

static inline int64_t cursor_line(const struct map *map)
{
	return plot_line(map->viewport.scale, map->z);
}

static inline const struct map_cell *plotted_at(const struct map *map, int64_t column, int64_t line)
{
	return map->plot && map->plot->viewport.scale == map->viewport.scale
		       ? plot_cell(map->plot, column, line)
		       : NULL;
}

/* These two are NULL where there is no such thing, or it is not plotted yet. */
static inline const struct map_cell *cell_at(const struct map *map, int64_t column, int64_t line)
{
	const struct map_cell *cell = plotted_at(map, column, line);

	return cell && cell->kind != CELL_EMPTY ? cell : NULL;
}

static inline const struct changed_chunk *chunk_at(const struct map *map, int64_t column,
						   int64_t line)
{
	const struct map_cell *cell = plotted_at(map, column, line);

	return cell ? cell->chunk : NULL;
}

static inline const struct site *site_in_cell(const struct map *map, int64_t column, int64_t line)
{
	const struct map_cell *cell = plotted_at(map, column, line);

	return cell ? cell->site : NULL;
}

/* Returns the place among the plot's sites of the one under the cursor, or NO_ROW. */
static inline size_t site_under_cursor(const struct map *map)
{
	const struct site *site = site_in_cell(map, cursor_column(map), cursor_line(map));

	if (site && map->site < map->plot->blocks->sites->len && map->on_site)
		return map->site;
	return site ? (size_t)(site - (struct site *)(void *)map->plot->blocks->sites->data)
		    : NO_ROW;
}

/* Call this only once the viewport has been chosen. */
void map_draw_plot(const struct view *view, struct area body, struct area legend,
		   struct pen *status);
void map_draw_row(const struct view *view, size_t row, struct pen *pen);
