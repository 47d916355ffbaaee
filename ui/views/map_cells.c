#include "ui/views/map_cells.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "registry/bounds.h"
#include "ui/term/plot.h"

#define ROWS_BETWEEN_CHECKS 65536
#define BULK_SAMPLE 1024
/* The bulk reaches this many times as far from its middle as its nearest two thirds do. */
#define BULK_SPREAD 4
#define BULK_LEAST_REACH 128

struct map_point {
	double x, z;
};

struct plot *plot_new(struct viewport viewport, enum fit fit, struct fork *fork,
		      struct comparison *comparison, struct matches *matches,
		      struct block_comparison *blocks, struct trails *trails)
{
	struct plot plot = {.viewport = viewport,
			    .fit = fit,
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

static size_t row_count(const struct plot *plot)
{
	return plot->comparison ? plot->comparison->aligned_count : plot->fork->count;
}

static const double *position_on(const struct plot *plot, struct row_entity entity, enum side side)
{
	const struct fork *fork = side == A ? plot->fork : plot->comparison->b;
	const struct record *record = &fork->records[entity.index[side]];

	if (fork->dimensions && !g_str_equal(fork_record_dimension(fork, entity.index[side]),
					     fork_first_dimension(plot->fork)))
		return NULL;
	return record->flags & RECORD_HAS_POS ? record->pos : NULL;
}

const double *plot_position(const struct plot *plot, size_t row)
{
	struct row_entity entity = row_entity_at(plot->comparison, row);

	return position_on(plot, entity, row_entity_side(entity));
}

/* This also gives NULL for what the filter hides, and for a reordered entity's second row. */
static const double *shown_position(const struct plot *plot, size_t row)
{
	struct row_entity entity = row_entity_at(plot->comparison, row);

	if (plot->comparison && plot->comparison->aligned[row].a != entity.index[A])
		return NULL;
	if (plot->matches && !matches_entity(plot->matches, entity))
		return NULL;
	return position_on(plot, entity, row_entity_side(entity));
}

static const char *shown_dimension(const struct plot *plot)
{
	g_autofree char *id = text_full_id(fork_first_dimension(plot->fork));

	return g_intern_string(id);
}

static void add_square(GArray *points, double x, double z, double side)
{
	g_array_append_vals(points, (struct map_point[]){{x, z}, {x + side, z + side}}, 2);
}

/* With nothing else to show, the Map opens on the region that stores the most chunks. */
static void add_fullest_region(GArray *points, const struct plot *plot)
{
	const double side = REGION_SIDE * CHUNK_SIDE;
	g_autoptr(save_t) world = input_world_of(plot->fork);
	const struct save_dimension *dimension = save_dimension(world, shown_dimension(plot));
	g_autoptr(GArray) regions =
		dimension ? regions_list(dimension->dirs[SAVE_BLOCKS], &EVERY_CHUNK, NULL) : NULL;
	const struct region_entry *fullest = NULL;

	for (guint i = 0; regions && i < regions->len; i++)
		if (!fullest ||
		    g_array_index(regions, struct region_entry, i).chunks > fullest->chunks)
			fullest = &g_array_index(regions, struct region_entry, i);
	if (fullest)
		add_square(points, fullest->pos.x * side, fullest->pos.z * side, side);
	else
		add_square(points, 0, 0, 0);
}

/* Returns the places that the Map should hold, of which there is at least one. */
static GArray *list_points(const struct plot *plot)
{
	GArray *points = g_array_new(FALSE, FALSE, sizeof(struct map_point));
	const char *dimension = shown_dimension(plot);

	for (size_t row = 0; row < row_count(plot); row++) {
		const double *pos = shown_position(plot, row);

		if (pos)
			g_array_append_vals(points, &(struct map_point){pos[0], pos[2]}, 1);
	}
	for (size_t i = 0; plot->blocks && i < plot->blocks->changed_count; i++) {
		const struct changed_chunk *chunk = &plot->blocks->changed[i];

		if (chunk->dimension == dimension && chunk->tally.changes)
			add_square(points, chunk->pos.x * (double)CHUNK_SIDE,
				   chunk->pos.z * (double)CHUNK_SIDE, CHUNK_SIDE);
	}
	if (!points->len)
		add_fullest_region(points, plot);
	return points;
}

static int ascending(const void *first, const void *second)
{
	const double *a = first, *b = second;

	return (*a > *b) - (*a < *b);
}

static double distance_between(struct map_point a, struct map_point b)
{
	return fmax(fabs(a.x - b.x), fabs(a.z - b.z));
}

/* Returns how far from *middle the bulk of the points reaches, judged by a sample of them. */
static double find_bulk(const GArray *points, struct map_point *middle)
{
	size_t count = MIN(points->len, BULK_SAMPLE);
	const struct map_point *all = (void *)points->data;
	double xs[BULK_SAMPLE], zs[BULK_SAMPLE], distances[BULK_SAMPLE];

	for (size_t i = 0; i < count; i++) {
		xs[i] = all[i * points->len / count].x;
		zs[i] = all[i * points->len / count].z;
	}
	qsort(xs, count, sizeof(double), ascending);
	qsort(zs, count, sizeof(double), ascending);
	*middle = (struct map_point){xs[count / 2], zs[count / 2]};
	for (size_t i = 0; i < count; i++)
		distances[i] = distance_between(all[i * points->len / count], *middle);
	qsort(distances, count, sizeof(double), ascending);
	return MAX(BULK_SPREAD * distances[(count - 1) * 2 / 3], BULK_LEAST_REACH);
}

static void fit(struct plot *plot)
{
	struct viewport *viewport = &plot->viewport;
	double west = INFINITY, east = -INFINITY, north = INFINITY, south = -INFINITY, needed;
	g_autoptr(GArray) points = list_points(plot);
	struct map_point middle;
	double reach = find_bulk(points, &middle);

	for (guint i = 0; i < points->len; i++) {
		struct map_point point = g_array_index(points, struct map_point, i);

		if (plot->fit == FIT_ALL || distance_between(point, middle) <= reach) {
			west = MIN(west, point.x);
			east = MAX(east, point.x);
			north = MIN(north, point.z);
			south = MAX(south, point.z);
		}
	}
	needed = MAX((east - west) / MAX(viewport->width - 2, 1),
		     (south - north) / MAX(viewport->height - 2, 1) / 2);
	/* The scale is a power of √2, which fills the screen well and is round at every other step.
	 */
	viewport->scale = exp2(ceil(2 * log2(CLAMP(needed, 0.25, PLOT_COARSEST))) / 2);
	viewport->left = plot_column(viewport->scale, west / 2 + east / 2) - viewport->width / 2;
	viewport->top = plot_line(viewport->scale, north / 2 + south / 2) - viewport->height / 2;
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

static enum cell_kind kind_of(const struct plot *plot, struct row_entity entity)
{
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

/* Where chunks share a cell, one with changes beats one that a side lacks. */
static void shade(struct plot *plot, const struct changed_chunk *chunk)
{
	const struct viewport *view = &plot->viewport;
	double x = chunk->pos.x * (double)CHUNK_SIDE, z = chunk->pos.z * (double)CHUNK_SIDE;
	double reach = CHUNK_SIDE - PLOT_FINEST / 2;
	int64_t west = MAX(plot_column(view->scale, x), view->left);
	int64_t east = MIN(plot_column(view->scale, x + reach), view->left + view->width - 1);
	int64_t north = MAX(plot_line(view->scale, z), view->top);
	int64_t south = MIN(plot_line(view->scale, z + reach), view->top + view->height - 1);

	for (int64_t line = north; line <= south; line++)
		for (int64_t column = west; column <= east; column++) {
			struct map_cell *cell = plot_cell(plot, column, line);

			if (!cell->chunk || chunk->tally.changes > cell->chunk->tally.changes)
				cell->chunk = chunk;
		}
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
	const char *dimension = shown_dimension(plot);

	if (plot->fit)
		fit(plot);
	for (size_t i = 0; plot->blocks && i < plot->blocks->changed_count; i++)
		if (plot->blocks->changed[i].dimension == dimension)
			shade(plot, &plot->blocks->changed[i]);
	if (plot->trails)
		mark_trails(plot, A, plot->fork);
	if (plot->trails && plot->comparison)
		mark_trails(plot, B, plot->comparison->b);
	for (size_t row = 0; row < row_count(plot); row++) {
		const double *pos = shown_position(plot, row), *in_b;
		enum cell_kind kind;

		if (row % ROWS_BETWEEN_CHECKS == 0 && !task_continues(task, error))
			return false;
		if (!pos)
			continue;
		kind = kind_of(plot, row_entity_at(plot->comparison, row));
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

	for (size_t step = 1; step < row_count(plot); step++) {
		size_t next = (row + step) % row_count(plot);
		const double *pos = shown_position(plot, next);

		if (pos && cell_of(plot, pos) == wanted)
			return next;
	}
	return row;
}
