#include "ui/views/map.h"

#include "ui/views/block.h"
#include "ui/views/blocks.h"
#include "ui/views/map_draw.h"
#include "ui/views/map_jobs.h"
#include "ui/views/map_places.h"
#include "ui/views/site.h"
#include "ui/views/site_row.h"

static void map_clear(struct view *view)
{
	struct map *map = view->state;

	map_drop_plots(view);
	map_drop_trails(view);
	map_drop_ground(view);
	g_clear_pointer(&map->descriptions, descriptions_free);
}

/* Forgets the viewport, so that the next drawing chooses one. */
static void open_anew(struct view *view)
{
	struct map *map = view->state;

	map_drop_plots(view);
	map_drop_ground(view);
	map->dimension = session_dimension(view->session);
	map->fit = FIT_BULK;
	map->untouched = true;
	map->site = NO_ROW;
	map->on_row = map->on_site = map->waiting = map->anchored = false;
}

/* The Map opens anew in another dimension, and when the sites of saves come in before any key. */
static void follow_session(struct view *view)
{
	const struct map *map = view->state;
	bool sites_came = map->asked && !map->asked->blocks && site_count(view->session) &&
			  session_fork(view->session, A)->is_save;

	if (map->dimension != session_dimension(view->session) || (map->untouched && sites_came))
		open_anew(view);
}

static void map_reset(struct view *view)
{
	struct map *map = view->state;

	map_drop_plots(view);
	g_clear_pointer(&map->descriptions, descriptions_free);
	map->descriptions = descriptions_new(view->app->jobs, view->session);
	map->fit = FIT_NONE;
	map->anchored = true;
	map->on_site = false;
	if (!view->anchor.set || map->viewport.scale <= 0)
		open_anew(view);
	aligned_reset(view);
}

static void centre(struct map *map)
{
	map->viewport.left = cursor_column(map) - map->viewport.width / 2;
	map->viewport.top = cursor_line(map) - map->viewport.height / 2;
}

static bool cursor_in_sight(const struct map *map)
{
	const struct viewport *viewport = &map->viewport;
	int64_t x = cursor_column(map) - viewport->left, y = cursor_line(map) - viewport->top;

	return x >= 0 && x < viewport->width && y >= 0 && y < viewport->height;
}

static void pick(struct view *view, size_t row)
{
	struct map *map = view->state;

	view_go_to(view, row);
	map->row = view_row(view);
	map->on_row = true;
}

/* After the forks change, the cursor follows its entity or stays on the ground where it was. */
static void follow_anchor(struct view *view)
{
	struct map *map = view->state;
	bool follows = map->on_row || map->waiting;

	map->on_row = follows && !view->anchor.missing;
	map->waiting = follows && view->anchor.missing;
	map->row = map->on_row ? NO_ROW : view_row(view);
	map->anchored = false;
}

/* The cursor goes to a row that a search has found; otherwise the row goes to the cursor. */
static void sync_cursor(struct view *view)
{
	struct map *map = view->state;
	size_t row = view_row(view);
	const struct map_cell *cell = cell_at(map, cursor_column(map), cursor_line(map));
	const double *pos;

	if (map->anchored)
		follow_anchor(view);
	pos = row != NO_ROW && row != map->row ? plot_position(map->plot, row) : NULL;
	if (pos) {
		map->x = pos[0];
		map->z = pos[2];
		map->on_site = false;
		pick(view, row);
	} else if (!map->on_row && !map->waiting && !map->on_site && cell) {
		pick(view, cell->row);
	}
	map->on_row = map->on_row && row != NO_ROW;
	if (!cursor_in_sight(map))
		centre(map);
}

static void map_draw(struct view *view, struct area body, struct pen *status)
{
	struct map *map = view->state;
	struct area legend = area_bottom(&body, 2);

	follow_session(view);
	view->area = body;
	map->viewport.width = body.width;
	map->viewport.height = body.height;
	if (map->recentre)
		centre(map);
	map->recentre = false;
	map_ask_for_trails(view);
	if (!map->plot)
		map_ask_for_plot(view);
	if (map->plot && !map->fit)
		sync_cursor(view);
	map_ask_for_plot(view);
	if (map->fit)
		return;
	map_ask_for_ground(view);
	map_draw_plot(view, body, legend, status);
	descriptions_fetch(map->descriptions);
}

static void move(struct map *map, int columns, int lines)
{
	struct viewport *viewport = &map->viewport;

	map->x = ((double)(cursor_column(map) + columns) + 0.5) * viewport->scale;
	map->z = ((double)(cursor_line(map) + lines) + 0.5) * viewport->scale * 2;
	map->on_row = map->on_site = map->waiting = false;
	if (!cursor_in_sight(map)) {
		viewport->left += columns;
		viewport->top += lines;
	}
}

static void pan(struct map *map, int east, int south)
{
	int columns = east * map->viewport.width / 4, lines = south * map->viewport.height / 4;

	map->viewport.left += columns;
	map->viewport.top += lines;
	move(map, columns, lines);
}

static void zoom(struct map *map, double factor)
{
	map->viewport.scale = CLAMP(map->viewport.scale * factor, PLOT_FINEST, PLOT_COARSEST);
	centre(map);
}

static bool open_chunk(struct view *view)
{
	const struct map *map = view->state;
	const struct block_diff *block_diff = session_block_diff(view->session);
	const struct changed_chunk *chunk = chunk_at(map, cursor_column(map), cursor_line(map));

	if (!chunk || !block_diff || block_diff->blocks != map->plot->blocks)
		return false;
	if (site_under_cursor(map) != NO_ROW)
		site_open(view->app, site_at(view->session, site_under_cursor(map)));
	else
		blocks_show(view->app, chunk - block_diff->blocks->changed);
	return true;
}

void map_go_to(struct view *view, struct map_point point, double scale)
{
	struct map *map = view->state;

	follow_session(view);
	map_drop_plots(view);
	map->viewport.scale = scale;
	map->x = point.x;
	map->z = point.z;
	map->row = view_row(view);
	map->fit = FIT_NONE;
	map->on_row = map->on_site = map->waiting = map->anchored = map->untouched = false;
	map->recentre = true;
}

static bool map_act(struct view *view, enum action action)
{
	struct map *map = view->state;
	int east = (action == ACTION_RIGHT || action == ACTION_PAN_RIGHT) -
		   (action == ACTION_LEFT || action == ACTION_PAN_LEFT);
	int south = (action == ACTION_DOWN || action == ACTION_PAN_DOWN) -
		    (action == ACTION_UP || action == ACTION_PAN_UP);

	if (action == ACTION_NEXT_SITE || action == ACTION_PREVIOUS_SITE) {
		map_jump_to_site(view, action == ACTION_NEXT_SITE);
		return true;
	}
	if (!map->plot || map->fit)
		return east || south;
	map->untouched = false;
	sync_cursor(view);
	switch (action) {
	case ACTION_LEFT:
	case ACTION_RIGHT:
	case ACTION_UP:
	case ACTION_DOWN:
		move(map, east, south);
		return true;
	case ACTION_PAN_LEFT:
	case ACTION_PAN_RIGHT:
	case ACTION_PAN_UP:
	case ACTION_PAN_DOWN:
		pan(map, east, south);
		return true;
	case ACTION_ZOOM_IN:
	case ACTION_ZOOM_OUT:
		zoom(map, action == ACTION_ZOOM_IN ? 0.5 : 2);
		return true;
	case ACTION_FIT:
		map->fit = FIT_ALL;
		return true;
	case ACTION_OPEN_BLOCK:
		if (!map->on_row)
			block_ask_at(view->app, map->x, map->z);
		return !map->on_row;
	case ACTION_CYCLE:
		if (map->on_row && cell_at(map, cursor_column(map), cursor_line(map)))
			pick(view, plot_next_in_cell(map->plot, map->row, cursor_column(map),
						     cursor_line(map)));
		return true;
	case ACTION_OPEN:
	case ACTION_COPY:
		if (!map->on_row && (action == ACTION_COPY || !open_chunk(view)))
			app_say(view->app, PLAIN, "There is no entity under the cursor.");
		return !map->on_row;
	default:
		return false;
	}
}

static bool map_click(struct view *view, int x, int y)
{
	struct map *map = view->state;
	int columns, lines;

	if (!map->plot || map->fit || y < view->area.y || y >= view->area.y + view->area.height)
		return false;
	map->untouched = false;
	columns = (int)(map->viewport.left + x - view->area.x - cursor_column(map));
	lines = (int)(map->viewport.top + y - view->area.y - cursor_line(map));
	if (columns || lines)
		move(map, columns, lines);
	return !columns && !lines;
}

static const enum action *map_hints(const struct view *view)
{
	static const enum action hints[] = {
		ACTION_NEXT_DIFFERENCE, ACTION_OPEN, ACTION_ZOOM_IN, ACTION_ZOOM_OUT, ACTION_FIT,
		ACTION_FILTER,		ACTION_NONE};
	static const enum action of_saves[] = {ACTION_NEXT_SITE, ACTION_OPEN, ACTION_ZOOM_IN,
					       ACTION_ZOOM_OUT,	 ACTION_FIT,  ACTION_DIMENSION,
					       ACTION_NONE};

	if (session_fork(view->session, A)->is_save)
		return of_saves + !site_count(view->session);
	return hints + !session_comparison(view->session);
}

const struct view_ops map_view = {
	.title = "Map",
	.key = TAB_MAP,
	.scope = SCOPE_MAP,
	.state_size = sizeof(struct map),
	.reset = map_reset,
	.clear = map_clear,
	.row_count = aligned_count,
	.entity = aligned_entity,
	.differs = aligned_differs,
	.draw = map_draw,
	.draw_row = map_draw_row,
	.hints = map_hints,
	.act = map_act,
	.click = map_click,
};
