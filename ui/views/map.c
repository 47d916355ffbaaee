#include <math.h>

#include "base/text.h"
#include "ui/cells.h"
#include "ui/plot.h"
#include "ui/terrain.h"
#include "ui/views/views.h"

#define CLOSE_SCALE 1.0 /* at which a place is first shown */
#define GRID_CELLS 8	/* the least distance between two marks of the grid */

/* Its rows are those of Order, so searching and filtering work as there; the cursor follows. */
struct map {
	struct viewport viewport;
	double x, z;	    /* the cursor, in blocks */
	size_t row;	    /* the view's row when the two last agreed */
	bool on_row;	    /* the cursor is on that row's entity, not on open ground */
	bool fit;	    /* the viewport is still to be chosen */
	bool recentre;	    /* on the cursor, once the viewport's size is known */
	struct plot *asked; /* the newest plot, perhaps still being made */
	struct plot *plot;  /* the newest that is finished */
};

static void plot_done(void *owner, void *data, const GError *error)
{
	struct map *map = owner;
	const struct viewport *viewport;

	(void)error;
	g_clear_pointer(&map->plot, plot_unref);
	map->plot = plot_ref(data);
	if (!map->plot->fit)
		return;
	viewport = &map->plot->viewport;
	map->viewport = *viewport;
	map->fit = false;
	map->x = ((double)viewport->left + viewport->width / 2.0) * viewport->scale;
	map->z = ((double)viewport->top + viewport->height / 2.0) * viewport->scale * 2;
	map->row = NO_ROW;
}

static const struct job_ops plot_job = {.work = plot_work, .done = plot_done, .free = plot_unref};

static void map_clear(struct view *view)
{
	struct map *map = view->state;

	jobs_cancel(view->app->jobs, &plot_job);
	g_clear_pointer(&map->asked, plot_unref);
	g_clear_pointer(&map->plot, plot_unref);
}

static void map_reset(struct view *view)
{
	struct map *map = view->state;
	const struct comparison *comparison = view->app->comparison;

	map_clear(view);
	map->fit = !view->anchor.set || map->viewport.scale == 0;
	view_go_to(view, comparison && comparison->first_divergence != NO_INDEX
				 ? comparison->first_divergence
				 : 0);
}

static int64_t cursor_column(const struct map *map)
{
	return plot_column(map->viewport.scale, map->x);
}

static int64_t cursor_line(const struct map *map)
{
	return plot_line(map->viewport.scale, map->z);
}

static const struct spot *plotted_at(const struct map *map, int64_t column, int64_t line)
{
	return map->plot && map->plot->viewport.scale == map->viewport.scale
		       ? plot_spot(map->plot, column, line)
		       : NULL;
}

/* These two are NULL where there is no such thing, or it is not plotted yet. */
static const struct spot *spot_at(const struct map *map, int64_t column, int64_t line)
{
	const struct spot *spot = plotted_at(map, column, line);

	return spot && spot->kind != SPOT_EMPTY ? spot : NULL;
}

static const struct changed_chunk *chunk_at(const struct map *map, int64_t column, int64_t line)
{
	const struct spot *spot = plotted_at(map, column, line);

	return spot ? spot->chunk : NULL;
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

/* The cursor goes to a row that a search has found; otherwise the row goes to the cursor. */
static void agree(struct view *view)
{
	struct map *map = view->state;
	size_t row = view_row(view);
	const double *pos = row != NO_ROW && row != map->row ? plot_position(map->plot, row) : NULL;
	const struct spot *spot = spot_at(map, cursor_column(map), cursor_line(map));

	if (pos) {
		map->x = pos[0];
		map->z = pos[2];
		pick(view, row);
	} else if (!map->on_row && spot) {
		pick(view, spot->row);
	}
	map->on_row = map->on_row && row != NO_ROW;
	if (!cursor_in_sight(map))
		centre(map);
}

static void ask_for_plot(struct view *view)
{
	struct map *map = view->state;
	struct app *app = view->app;
	const struct plot *asked = map->asked;
	struct block_comparison *blocks = app->terrain ? app->terrain->blocks : NULL;

	if (asked && asked->matches == app->filtered && asked->blocks == blocks &&
	    (map->fit ? asked->fit && asked != map->plot
		      : asked->viewport.scale == map->viewport.scale &&
				asked->viewport.left == map->viewport.left &&
				asked->viewport.top == map->viewport.top &&
				asked->viewport.width == map->viewport.width &&
				asked->viewport.height == map->viewport.height))
		return;
	g_clear_pointer(&map->asked, plot_unref);
	map->asked = plot_new(map->viewport, map->fit, app->forks[A], app->comparison,
			      app->filtered, blocks);
	jobs_start(app->jobs, &plot_job, map, plot_ref(map->asked));
}

static const char *arrow(const struct app *app, struct subject subject)
{
	static const char *const arrows[] = {"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"};
	const double *a = app->forks[A]->records[subject.index[A]].pos;
	const double *b = app->forks[B]->records[subject.index[B]].pos;

	if (a[0] == b[0] && a[2] == b[2])
		return "↕";
	return arrows[(lround(atan2(b[2] - a[2], b[0] - a[0]) / G_PI_4) + 8) % 8];
}

static void draw_spot(const struct view *view, const struct spot *spot, struct pen *pen)
{
	struct subject subject = view_subject(view, spot->row);
	char letter = 0;

	switch (spot->kind) {
	case SPOT_EMPTY:
	case SPOT_SAME:
		letter = *text_short_id(fork_type(view->app->forks[A], subject.index[A]));
		pen_printf(pen, PLAIN, "%c", spot->count > 1 ? g_ascii_toupper(letter) : letter);
		break;
	case SPOT_ARRIVED:
		pen_text(pen, SIDE_B | BOLD, "◆");
		break;
	case SPOT_CHANGED:
		pen_text(pen, CHANGED | BOLD, "~");
		break;
	case SPOT_MOVED:
		pen_text(pen, CHANGED | BOLD, arrow(view->app, subject));
		break;
	case SPOT_ONLY_A:
		pen_text(pen, BAD | BOLD, "×");
		break;
	case SPOT_ONLY_B:
		pen_text(pen, GOOD | BOLD, "+");
		break;
	}
}

/* Whether a multiple of `step` lies in the cell. */
static bool on_grid(int64_t cell, double size, double step)
{
	return ceil((double)cell * size / step) * step < (double)(cell + 1) * size;
}

static void draw_ground(const struct view *view, struct area area, double step)
{
	const struct map *map = view->state;
	const struct viewport *viewport = &map->viewport;

	for (int64_t line = viewport->top; area.height > 0; line++) {
		struct pen pen = area_line(&area);

		for (int64_t column = viewport->left; pen_room(&pen) > 0; column++) {
			struct pen cell = pen_take(&pen, 1), ink = cell;
			const struct spot *spot = spot_at(map, column, line);
			const struct changed_chunk *chunk = chunk_at(map, column, line);

			if (spot)
				draw_spot(view, spot, &ink);
			else if (chunk && chunk->tally.changes)
				pen_text(&ink, CHANGED, "▒");
			else if (chunk)
				pen_text(&ink, chunk->in[A] ? BAD : GOOD,
					 chunk->in[A] ? "\\" : "/");
			else if (on_grid(column, viewport->scale, step) &&
				 on_grid(line, 2 * viewport->scale, step))
				pen_text(&ink, QUIET, "·");
			if (column == cursor_column(map) && line == cursor_line(map))
				pen_paint(cell, ACCENT | BOLD | REVERSE);
		}
	}
}

static void draw_legend(const struct view *view, struct pen pen, double step)
{
	bool chunks = terrain_verdict(view->app) >= TERRAIN_DIFFERENT;

	pen_end(&pen, QUIET, chunks ? " · every %.0f ─" : " · every %.0f blocks, north up ─", step);
	pen_text(&pen, QUIET, "─ ");
	if (view->app->comparison) {
		pen_text(&pen, CHANGED, "→ moved ");
		pen_text(&pen, SIDE_B, "◆ to here ");
		pen_text(&pen, CHANGED, "~ changed ");
		pen_text(&pen, CHANGED, chunks ? "▒ blocks " : "");
		pen_text(&pen, BAD, chunks ? "×\\ only A " : "× only A ");
		pen_text(&pen, GOOD, chunks ? "+/ only B " : "+ only B ");
	} else {
		pen_text(&pen, QUIET, "a type's initial, in capitals for several ");
	}
	pen_fill(&pen, QUIET, "─");
}

static void map_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	struct fork *const *forks = view->app->forks;
	struct subject subject = view_subject(view, row);
	enum side side = subject_side(subject);
	double moved = subject_distance(forks, subject, false);

	pen_printf(pen, side_style(side) | BOLD, " %s", side_letter(side));
	pen_printf(pen, PLAIN, " %u %.8s %s", subject.index[side],
		   FORK_UUID(forks[side], subject.index[side]),
		   text_short_id(fork_type(forks[side], subject.index[side])));
	if (moved > 0)
		pen_printf(pen, CHANGED, " moved %.3g", moved);
}

static void map_draw(struct view *view, struct area body, struct pen *status)
{
	struct map *map = view->state;
	struct pen legend = area_last_line(&body);
	const struct spot *spot;
	const struct changed_chunk *chunk;
	double step = CHUNK_SIDE;

	view->area = body;
	map->viewport.width = body.width;
	map->viewport.height = body.height;
	if (map->recentre)
		centre(map);
	map->recentre = false;
	if (map->plot && !map->fit)
		agree(view);
	ask_for_plot(view);
	if (map->fit)
		return;
	while (step < GRID_CELLS * map->viewport.scale)
		step *= 2;
	draw_ground(view, body, step);
	draw_legend(view, legend, step);

	pen_end(status, QUIET, " x %.1f  z %.1f ", map->x, map->z);
	spot = spot_at(map, cursor_column(map), cursor_line(map));
	if (map->on_row && view_row(view) != NO_ROW)
		map_draw_row(view, view_row(view), status);
	if (spot && spot->count > 1)
		pen_printf(status, QUIET, " · %u here (Space)", spot->count);
	chunk = chunk_at(map, cursor_column(map), cursor_line(map));
	if (chunk) {
		g_autofree char *text = chunk_describe(chunk);

		pen_printf(status, CHANGED, " chunk %d,%d: %s", chunk->pos.x, chunk->pos.z, text);
	}
}

static void move(struct map *map, int columns, int lines)
{
	struct viewport *viewport = &map->viewport;

	map->x = ((double)(cursor_column(map) + columns) + 0.5) * viewport->scale;
	map->z = ((double)(cursor_line(map) + lines) + 0.5) * viewport->scale * 2;
	map->on_row = false;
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
	const struct terrain *terrain = view->app->terrain;
	const struct changed_chunk *chunk = chunk_at(map, cursor_column(map), cursor_line(map));

	if (!chunk || !terrain || terrain->blocks != map->plot->blocks)
		return false;
	blocks_show(view->app, chunk - terrain->blocks->changed);
	return true;
}

static bool map_act(struct view *view, enum action action)
{
	struct map *map = view->state;
	int east = (action == ACTION_RIGHT || action == ACTION_PAN_RIGHT) -
		   (action == ACTION_LEFT || action == ACTION_PAN_LEFT);
	int south = (action == ACTION_DOWN || action == ACTION_PAN_DOWN) -
		    (action == ACTION_UP || action == ACTION_PAN_UP);

	if (!map->plot || map->fit)
		return east || south;
	agree(view);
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
		map->fit = true;
		return true;
	case ACTION_CYCLE:
		if (map->on_row && spot_at(map, cursor_column(map), cursor_line(map)))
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

	return hints + !view->app->comparison;
}

void map_show(struct app *app, double x, double z)
{
	struct view *view = app_show(app, &map_view);
	struct map *map = view->state;

	map_clear(view);
	if (map->fit || map->viewport.scale > CHUNK_SIDE)
		map->viewport.scale = CLOSE_SCALE;
	map->x = x;
	map->z = z;
	map->row = view_row(view);
	map->fit = map->on_row = false;
	map->recentre = true;
}

const struct view_ops map_view = {
	.title = "Map",
	.key = '5',
	.scope = SCOPE_MAP,
	.state_size = sizeof(struct map),
	.reset = map_reset,
	.clear = map_clear,
	.row_count = app_order_count,
	.subject = app_order_subject,
	.differs = app_order_differs,
	.draw = map_draw,
	.draw_row = map_draw_row,
	.hints = map_hints,
	.act = map_act,
	.click = map_click,
};
