#include "ui/views/map_draw.h"

#include <math.h>

#include "base/coordinate.h"
#include "base/text.h"
#include "compare/phrases.h"
#include "ui/term/plot.h"

#define GRID_CELLS 8 /* the least distance between two marks of the grid */
#define SUMMARY_IDS 2
#define CROWD 10
#define LARGE_CROWD 100

static const char *arrow(const struct session *session, struct row_entity entity)
{
	static const char *const arrows[] = {"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"};
	const double *a = session_record(session, entity, A)->pos;
	const double *b = session_record(session, entity, B)->pos;

	if (a[0] == b[0] && a[2] == b[2])
		return "↕";
	return arrows[(lround(atan2(b[2] - a[2], b[0] - a[0]) / G_PI_4) + 8) % 8];
}

static void draw_cell(const struct view *view, const struct map_cell *cell, struct pen *pen)
{
	struct row_entity entity = view_entity(view, cell->row);
	char letter = 0;

	if (cell->kind == CELL_SAME && cell->count >= CROWD) {
		pen_text(pen, PLAIN, cell->count >= LARGE_CROWD ? "█" : "▓");
		return;
	}
	switch (cell->kind) {
	case CELL_EMPTY:
	case CELL_SAME:
		letter = *text_short_id(fork_type(session_fork(view->session, A), entity.index[A]));
		pen_printf(pen, PLAIN | BOLD, "%c",
			   cell->count > 1 ? g_ascii_toupper(letter) : letter);
		break;
	case CELL_MOVED_HERE:
		pen_text(pen, SIDE_B | BOLD, "◆");
		break;
	case CELL_CHANGED:
		pen_text(pen, CHANGED | BOLD, "~");
		break;
	case CELL_MOVED:
		pen_text(pen, CHANGED | BOLD, arrow(view->session, entity));
		break;
	case CELL_ONLY_A:
		pen_text(pen, BAD | BOLD, "×");
		break;
	case CELL_ONLY_B:
		pen_text(pen, GOOD | BOLD, "+");
		break;
	}
}

/* A trail has the colour of its side where the other side has none. */
static void draw_trail(const struct map_cell *cell, struct pen *pen)
{
	unsigned style = QUIET;

	if (!cell->trail[A] || !cell->trail[B])
		style = side_style(cell->trail[A] ? A : B);
	plot_dots(pen, style, cell->trail[A] | cell->trail[B]);
}

/* Tells whether a multiple of `step` lies in the cell. */
static bool on_grid(int64_t square, double size, double step)
{
	return ceil((double)square * size / step) * step < (double)(square + 1) * size;
}

/* A chunk that was only generated is not hatched. */
static bool has_lone_chunk(const struct map_cell *cell)
{
	return cell->chunk && !cell->chunk->generated && cell->chunk->in[A] != cell->chunk->in[B];
}

static bool has_site(const struct map_cell *cell)
{
	return cell->site != NULL;
}

/* Tells whether a cell has something. With `outline`, only the cells at its edge count. */
static bool is_shaded(const struct map *map, int64_t column, int64_t line,
		      bool (*has)(const struct map_cell *cell), bool outline)
{
	static const int sides[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
	const struct map_cell *cell = plotted_at(map, column, line);

	if (!cell || !has(cell))
		return false;
	for (size_t i = 0; outline && i < G_N_ELEMENTS(sides); i++) {
		cell = plotted_at(map, column + sides[i][0], line + sides[i][1]);
		if (cell && !has(cell))
			return true;
	}
	return !outline;
}

static void draw_squares(const struct view *view, struct area area, double step)
{
	const struct map *map = view->state;
	const struct viewport *viewport = &map->viewport;
	/* Shading would hide a run's trails, and hatching all the land that a save has gained. */
	bool in_run = map->trails != NULL, in_save = session_fork(view->session, A)->is_save;

	for (int64_t line = viewport->top; area.height > 0; line++) {
		struct pen pen = area_line(&area);

		for (int64_t column = viewport->left; pen_room(&pen) > 0; column++) {
			struct pen square = pen_take(&pen, 1), ink = square;
			const struct map_cell *cell = cell_at(map, column, line);
			bool site = is_shaded(map, column, line, has_site, in_run);
			const struct map_cell *plotted = plotted_at(map, column, line);
			enum ground ground =
				ground_plot_at(map->ground, viewport->scale, column, line);

			if (cell && !(site && in_save && cell->kind == CELL_SAME))
				draw_cell(view, cell, &ink);
			else if (plotted && (plotted->trail[A] || plotted->trail[B]))
				draw_trail(plotted, &ink);
			else if (site)
				pen_text(&ink, CHANGED | BOLD, "▒");
			else if (is_shaded(map, column, line, has_lone_chunk, in_run || in_save))
				pen_text(&ink, plotted->chunk->in[A] ? BAD : GOOD,
					 plotted->chunk->in[A] ? "\\" : "/");
			else if (ground)
				ground_draw(ground, &ink);
			else if (on_grid(column, viewport->scale, step) &&
				 on_grid(line, 2 * viewport->scale, step))
				pen_text(&ink, QUIET, "·");
			if (column == cursor_column(map) && line == cursor_line(map))
				pen_paint(square, ACCENT | BOLD | REVERSE);
		}
	}
}

static void draw_legend(const struct view *view, struct pen pen, double step)
{
	const struct map *map = view->state;
	const struct block_comparison *blocks = session_blocks(view->session);
	bool sites = blocks && blocks->sites->len;
	bool lone = blocks && (blocks->only_in[A] || blocks->only_in[B]), chunks = sites || lone;

	/* The longer the legend, the less room there is to explain the grid. */
	if (chunks != (map->trails != NULL))
		pen_end(&pen, QUIET, " · every %.0f ─", step);
	else if (!chunks)
		pen_end(&pen, QUIET, " · every %.0f blocks, north up ─", step);
	pen_text(&pen, QUIET, "─ ");
	if (session_comparison(view->session)) {
		pen_text(&pen, CHANGED, sites ? "▒ site " : "");
		pen_text(&pen, CHANGED, "→ moved ");
		pen_text(&pen, SIDE_B, "◆ to here ");
		pen_text(&pen, CHANGED, "~ changed ");
		pen_text(&pen, BAD, lone ? "×\\ only A " : "× only A ");
		pen_text(&pen, GOOD, lone ? "+/ only B " : "+ only B ");
	} else {
		pen_text(&pen, QUIET, "a type's initial, in capitals for several ");
	}
	if (map->trails) {
		plot_dots(&pen, QUIET, plot_dot_bit(0, 1) | plot_dot_bit(1, 1));
		pen_text(&pen, QUIET, " trail ");
	}
	pen_fill(&pen, QUIET, "─");
}

void map_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct map *map = view->state;
	struct row_entity entity = view_entity(view, row);
	enum side side = row_entity_side(entity);
	const struct fork *fork = session_fork(view->session, side);
	double moved = session_distance(view->session, entity, false);

	pen_printf(pen, side_style(side) | BOLD, " %s", side_letter(side));
	pen_printf(pen, PLAIN, " %u %.8s %s", entity.index[side],
		   FORK_UUID(fork, entity.index[side]),
		   descriptions_title(map->descriptions, side, entity.index[side]));
	if (moved > 0) {
		g_autofree char *phrase = phrase_of_move(moved);

		pen_printf(pen, CHANGED, " %s", phrase);
	}
}

static void draw_site(const GArray *sites, size_t index, struct pen *status)
{
	g_autofree char *summary =
		site_summary(&g_array_index(sites, struct site, index), SUMMARY_IDS);

	pen_printf(status, CHANGED | BOLD, " site %zu of %u:", index + 1, sites->len);
	pen_printf(status, CHANGED, " %s", summary);
}

void map_draw_plot(const struct view *view, struct area body, struct area legend,
		   struct pen *status)
{
	const struct map *map = view->state;
	const struct map_cell *cell;
	const struct changed_chunk *chunk;
	double step = CHUNK_SIDE;
	struct pen kinds;

	while (step < GRID_CELLS * map->viewport.scale)
		step *= 2;
	draw_squares(view, body, step);
	draw_legend(view, area_line(&legend), step);
	kinds = area_line(&legend);
	pen_end(&kinds, QUIET, " ▓ %d+ █ %d+ entities ", CROWD, LARGE_CROWD);
	ground_draw_legend(map->ground, &kinds);

	pen_end(status, QUIET, " x %s  z %s ", coordinate_text(map->x, 1).text,
		coordinate_text(map->z, 1).text);
	cell = cell_at(map, cursor_column(map), cursor_line(map));
	if (map->on_row && view_row(view) != NO_ROW)
		map_draw_row(view, view_row(view), status);
	if (cell && cell->count > 1)
		pen_printf(status, QUIET, " · %u here (%s)", cell->count, KEY_FOR(MAP, CYCLE));
	chunk = chunk_at(map, cursor_column(map), cursor_line(map));
	if (site_under_cursor(map) != NO_ROW) {
		draw_site(map->plot->blocks->sites, site_under_cursor(map), status);
	} else if (chunk) {
		g_autofree char *text = chunk_describe(chunk);

		pen_printf(status, chunk->generated ? QUIET : CHANGED, " chunk %d,%d: %s",
			   chunk->pos.x, chunk->pos.z, text);
	}
}
