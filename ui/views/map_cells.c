#include "ui/views/map_cells.h"

#include <math.h>

#include "registry/bounds.h"
#include "ui/term/plot.h"
#include "ui/views/map_fit.h"

#define ROWS_BETWEEN_CHECKS 65536

struct plot *plot_new(struct viewport viewport, enum fit fit, const char *dimension,
		      struct fork *fork, struct comparison *comparison, struct matches *matches,
		      struct block_comparison *blocks, struct trails *trails)
{
	struct plot plot = {.viewport = viewport,
			    .fit = fit,
			    .dimension = dimension,
			    .fork = fork_ref(fork),
			    .comparison = comparison ? comparison_ref(comparison) : NULL,
			    .matches = matches ? matches_ref(matches) : NULL,
			    .blocks = blocks ? block_comparison_ref(blocks) : NULL,
			    .trails = trails ? trails_ref(trails) : NULL,
			    .cells = g_new0(struct map_cell, viewport.width * viewport.height)};

	return g_atomic_rc_box_dup(sizeof(plot), &plot);
}

struct plot *plot_ref(struct plot *plot)
{
	return g_atomic_rc_box_acquire(plot);
}

static void plot_clear(void *data)
{
	struct plot *plot = data;

	fork_unref(plot->fork);
	g_clear_pointer(&plot->comparison, comparison_unref);
	g_clear_pointer(&plot->matches, matches_unref);
	block_comparison_unref(plot->blocks);
	g_clear_pointer(&plot->trails, trails_unref);
	g_free(plot->cells);
}

void plot_unref(void *plot)
{
	g_atomic_rc_box_release_full(plot, plot_clear);
}

int64_t plot_column(double scale, double x)
{
	return (int64_t)floor(CLAMP(x, -WORLD_HORIZONTAL_LIMIT, WORLD_HORIZONTAL_LIMIT) / scale);
}

int64_t plot_line(double scale, double z)
{
	return plot_column(2 * scale, z);
}

int64_t viewport_place(const struct viewport *viewport, int64_t column, int64_t line)
{
	int64_t x = column - viewport->left, y = line - viewport->top;

	if (x < 0 || x >= viewport->width || y < 0 || y >= viewport->height)
		return -1;
	return y * viewport->width + x;
}

struct map_cell *plot_cell(const struct plot *plot, int64_t column, int64_t line)
{
	int64_t place = viewport_place(&plot->viewport, column, line);

	return place < 0 ? NULL : &plot->cells[place];
}

size_t plot_row_count(const struct plot *plot)
{
	return plot->comparison ? plot->comparison->aligned_count : plot->fork->count;
}

static const double *position_on(const struct plot *plot, struct row_entity entity, enum side side)
{
	const struct fork *fork = side == A ? plot->fork : plot->comparison->b;
	const struct record *record = &fork->records[entity.index[side]];

	if (fork->dimensions &&
	    !g_str_equal(fork_record_dimension(fork, entity.index[side]), plot->dimension))
		return NULL;
	return record->flags & RECORD_HAS_POS ? record->pos : NULL;
}

const double *plot_position(const struct plot *plot, size_t row)
{
	struct row_entity entity = row_entity_at(plot->comparison, row);

	return position_on(plot, entity, row_entity_side(entity));
}

const double *plot_shown_position(const struct plot *plot, size_t row)
{
	struct row_entity entity = row_entity_at(plot->comparison, row);

	if (plot->comparison && plot->comparison->aligned[row].a != entity.index[A])
		return NULL;
	if (plot->matches && !matches_entity(plot->matches, entity))
		return NULL;
	return position_on(plot, entity, row_entity_side(entity));
}

static struct map_cell *cell_of(const struct plot *plot, const double *pos)
{
	double scale = plot->viewport.scale;

	return plot_cell(plot, plot_column(scale, pos[0]), plot_line(scale, pos[2]));
}

static void mark(struct map_cell *cell, enum cell_kind kind, size_t row)
{
	if (!cell)
		return;
	cell->count++;
	if (kind > cell->kind) {
		cell->kind = kind;
		cell->row = row;
	}
}

enum cell_kind plot_kind(const struct plot *plot, size_t row)
{
	struct row_entity entity = row_entity_at(plot->comparison, row);
	unsigned marks;

	if (!plot->comparison)
		return CELL_SAME;
	if (entity.index[A] == NO_INDEX || entity.index[B] == NO_INDEX)
		return entity.index[A] == NO_INDEX ? CELL_ONLY_B : CELL_ONLY_A;
	marks = plot->comparison->marks[entity.index[A]];
	if (marks & MARK_POSITION)
		return CELL_MOVED;
	return marks ? CELL_CHANGED : CELL_SAME;
}

/* The cells of the viewport that some blocks reach into, inclusive. */
struct cell_range {
	int64_t west, east, north, south;
};

/* The range is that of `width` by `depth` blocks, from the one at x and z. */
static struct cell_range cells_over(const struct viewport *view, double x, double z, double width,
				    double depth)
{
	double east = x + width - PLOT_FINEST / 2, south = z + depth - PLOT_FINEST / 2;

	return (struct cell_range){
		.west = MAX(plot_column(view->scale, x), view->left),
		.east = MIN(plot_column(view->scale, east), view->left + view->width - 1),
		.north = MAX(plot_line(view->scale, z), view->top),
		.south = MIN(plot_line(view->scale, south), view->top + view->height - 1)};
}

/* Where chunks share a cell, one with changes beats one that a side lacks, and that a generated
 * one. */
static void mark_chunk(struct plot *plot, const struct changed_chunk *chunk)
{
	struct cell_range range =
		cells_over(&plot->viewport, chunk->pos.x * (double)CHUNK_SIDE,
			   chunk->pos.z * (double)CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE);

	for (int64_t line = range.north; line <= range.south; line++)
		for (int64_t column = range.west; column <= range.east; column++) {
			struct map_cell *cell = plot_cell(plot, column, line);

			if (!cell->chunk || cell->chunk->generated ||
			    chunk->tally.changes > cell->chunk->tally.changes)
				cell->chunk = chunk;
		}
}

/* A site is marked part by part, since the box of a long road is mostly untouched ground. */
static void mark_site(struct plot *plot, const struct site *site)
{
	for (guint i = 0; i < site->parts->len; i++) {
		const struct site_box *box = &g_array_index(site->parts, struct site_part, i).box;
		struct cell_range range = cells_over(&plot->viewport, box->from[0], box->from[2],
						     1.0 + box->to[0] - box->from[0],
						     1.0 + box->to[2] - box->from[2]);

		for (int64_t line = range.north; line <= range.south; line++)
			for (int64_t column = range.west; column <= range.east; column++)
				plot_cell(plot, column, line)->site = site;
	}
}

static void mark_blocks(struct plot *plot, const struct block_comparison *blocks)
{
	for (size_t i = 0; i < blocks->changed_count; i++)
		if (blocks->changed[i].dimension == plot->dimension)
			mark_chunk(plot, &blocks->changed[i]);
	/* The largest site is marked last, so that it keeps a cell that it shares. */
	for (guint i = blocks->sites->len; i-- > 0;)
		if (g_array_index(blocks->sites, struct site, i).dimension == plot->dimension)
			mark_site(plot, &g_array_index(blocks->sites, struct site, i));
}

/* Converts a place to dots from the viewport's corner. A dot is as wide as it is deep. */
static void to_dots(const struct viewport *viewport, const double place[2], double dots[2])
{
	double x = CLAMP(place[0], -WORLD_HORIZONTAL_LIMIT, WORLD_HORIZONTAL_LIMIT);
	double z = CLAMP(place[1], -WORLD_HORIZONTAL_LIMIT, WORLD_HORIZONTAL_LIMIT);

	dots[0] = (x / viewport->scale - (double)viewport->left) * DOTS_ACROSS;
	dots[1] = (z / viewport->scale / 2 - (double)viewport->top) * DOTS_DOWN;
}

static void mark_trail(struct plot *plot, enum side side, const struct trail_move *move)
{
	const struct viewport *viewport = &plot->viewport;
	const double size[2] = {viewport->width * DOTS_ACROSS, viewport->height * DOTS_DOWN};
	double from[2], to[2], first = 0, last = 1, length = 0;
	int parts;

	to_dots(viewport, move->from, from);
	to_dots(viewport, move->to, to);
	/* Only the part of the move that is in sight is walked, since a teleport can go far. */
	for (int axis = 0; axis < 2; axis++) {
		double span = to[axis] - from[axis];

		if (span == 0)
			continue;
		first = MAX(first, MIN(-from[axis] / span, (size[axis] - from[axis]) / span));
		last = MIN(last, MAX(-from[axis] / span, (size[axis] - from[axis]) / span));
		length = MAX(length, fabs(span));
	}
	if (first > last)
		return;
	parts = (int)(length * (last - first)) + 1;
	for (int part = 0; part <= parts; part++) {
		double along = first + (last - first) * part / parts;
		double x = from[0] + (to[0] - from[0]) * along;
		double y = from[1] + (to[1] - from[1]) * along;

		if (x >= 0 && x < size[0] && y >= 0 && y < size[1])
			plot->cells[(int)y / DOTS_DOWN * viewport->width + (int)x / DOTS_ACROSS]
				.trail[side] |= plot_dot_bit((int)x, (int)y);
	}
}

/* An entity has a trail only while it is in the open frame, and the filter keeps it. */
static void mark_trails(struct plot *plot, enum side side, const struct fork *fork)
{
	const GArray *moves = plot->trails->moves[side];

	for (guint i = 0; i < moves->len; i++) {
		const struct trail_move *move = &g_array_index(moves, struct trail_move, i);
		struct row_entity entity = {{NO_INDEX, NO_INDEX}};

		entity.index[side] = fork_find(fork, move->uuid);
		if (entity.index[side] != NO_INDEX &&
		    (!plot->matches || matches_entity(plot->matches, entity)))
			mark_trail(plot, side, move);
	}
}

bool plot_work(void *data, struct task *task, GError **error)
{
	struct plot *plot = data;

	if (plot->fit)
		plot_fit(plot);
	if (plot->blocks)
		mark_blocks(plot, plot->blocks);
	if (plot->trails)
		mark_trails(plot, A, plot->fork);
	if (plot->trails && plot->comparison)
		mark_trails(plot, B, plot->comparison->b);
	for (size_t row = 0; row < plot_row_count(plot); row++) {
		const double *pos = plot_shown_position(plot, row), *in_b;
		enum cell_kind kind;

		if (row % ROWS_BETWEEN_CHECKS == 0 && !task_continues(task, error))
			return false;
		if (!pos)
			continue;
		kind = plot_kind(plot, row);
		mark(cell_of(plot, pos), kind, row);
		in_b = kind == CELL_MOVED
			       ? position_on(plot, row_entity_at(plot->comparison, row), B)
			       : NULL;
		if (in_b && cell_of(plot, in_b) != cell_of(plot, pos))
			mark(cell_of(plot, in_b), CELL_MOVED_HERE, row);
	}
	return true;
}

size_t plot_next_in_cell(const struct plot *plot, size_t row, int64_t column, int64_t line)
{
	const struct map_cell *wanted = plot_cell(plot, column, line);

	for (size_t step = 1; step < plot_row_count(plot); step++) {
		size_t next = (row + step) % plot_row_count(plot);
		const double *pos = plot_shown_position(plot, next);

		if (pos && cell_of(plot, pos) == wanted)
			return next;
	}
	return row;
}
