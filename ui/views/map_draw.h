/* What the two halves of the Map share: map.c moves the cursor, and map_draw.c draws. */
#pragma once

#include "ui/session/descriptions.h"
#include "ui/views/map_ground.h"
#include "ui/views/views.h"

/* The Map has the rows of Order, so search and filter work as there. The cursor follows. */
struct map {
	struct viewport viewport;
	double x, z;	       /* the cursor, in blocks */
	size_t row;	       /* the view's row when the two last agreed */
	bool on_row;	       /* the cursor is on that row's entity, not on open ground */
	enum fit fit;	       /* how the viewport is still to be chosen */
	bool recentre;	       /* on the cursor, once the viewport's size is known */
	bool anchored;	       /* the forks have changed, and the cursor has not followed yet */
	bool waiting;	       /* these forks lack the cursor's entity */
	struct plot *asked;    /* the newest plot, perhaps still being made */
	struct plot *plot;     /* the newest that is finished */
	struct trails *trails; /* likewise; NULL unless a run is open */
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

/* Call this only once the viewport has been chosen. */
void map_draw_plot(const struct view *view, struct area body, struct area legend,
		   struct pen *status);
void map_draw_row(const struct view *view, size_t row, struct pen *pen);
