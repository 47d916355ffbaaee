#include "ui/views/map_ground.h"

#include <math.h>
#include <string.h>

#include "registry/bounds.h"

/* Each kind has a sign of its own, so that the Map can be read with no colour. */
static const struct {
	const char *sign, *name;
	unsigned style;
} looks[GROUND_COUNT] = {
	[GROUND_WATER] = {"=", "water", WATER},	 [GROUND_GRASS] = {",", "grass", GRASS},
	[GROUND_TREES] = {"\"", "trees", TREES}, [GROUND_SAND] = {":", "sand", SAND},
	[GROUND_SNOW] = {"'", "snow", ROCK},	 [GROUND_ROCK] = {".", "rock", ROCK},
	[GROUND_LAVA] = {"%", "lava", LAVA},	 [GROUND_BUILT] = {"#", "built", BUILT},
};

enum ground ground_plot_at(const struct ground_plot *plot, double scale, int64_t column,
			   int64_t line)
{
	int64_t place = plot && plot->viewport.scale == scale
				? viewport_place(&plot->viewport, column, line)
				: -1;

	return place < 0 ? GROUND_NONE : plot->ground[place];
}

struct ground_plot *ground_plot_new(struct viewport viewport, const char *dimension, struct fork *a,
				    struct fork *b, const struct ground_plot *earlier)
{
	struct ground_plot plot = {.viewport = viewport,
				   .dimension = dimension,
				   .forks = {fork_ref(a), b ? fork_ref(b) : NULL},
				   .ground = g_new0(uint8_t, viewport.width * viewport.height + 1)};

	if (earlier &&
	    (earlier->forks[A] != a || earlier->forks[B] != b || earlier->dimension != dimension))
		earlier = NULL;
	for (int y = 0; y < viewport.height; y++)
		for (int x = 0; x < viewport.width; x++)
			plot.ground[y * viewport.width + x] = ground_plot_at(
				earlier, viewport.scale, viewport.left + x, viewport.top + y);
	return g_atomic_rc_box_dup(sizeof(plot), &plot);
}

struct ground_plot *ground_plot_ref(struct ground_plot *plot)
{
	return g_atomic_rc_box_acquire(plot);
}

static void ground_plot_clear(void *data)
{
	struct ground_plot *plot = data;

	fork_unref(plot->forks[A]);
	g_clear_pointer(&plot->forks[B], fork_unref);
	g_free(plot->ground);
}

void ground_plot_unref(void *plot)
{
	g_atomic_rc_box_release_full(plot, ground_plot_clear);
}

/* Returns the block at the middle of each of `count` cells, for the caller to free. */
static int32_t *middles(int64_t first, int count, double size)
{
	int32_t *blocks = g_new(int32_t, count);

	for (int i = 0; i < count; i++)
		blocks[i] = (int32_t)floor(CLAMP(((double)(first + i) + 0.5) * size,
						 -WORLD_HORIZONTAL_LIMIT, WORLD_HORIZONTAL_LIMIT));
	return blocks;
}

bool ground_plot_work(void *data, struct task *task, GError **error)
{
	struct ground_plot *plot = data;
	const struct viewport *view = &plot->viewport;
	g_autofree int32_t *xs = middles(view->left, view->width, view->scale);
	g_autofree int32_t *zs = middles(view->top, view->height, 2 * view->scale);
	const struct surface_grid grid = {xs, zs, view->width, view->height, plot->ground, NULL};

	for (int side = A; side <= B && plot->forks[side] && xs && zs; side++) {
		g_autoptr(save_t) world = input_world_of(plot->forks[side]);
		const struct save_dimension *dimension = save_dimension(world, plot->dimension);

		if (dimension && !surface_read(dimension, &grid, task, error))
			return false;
	}
	return true;
}

void ground_draw(enum ground ground, struct pen *pen)
{
	pen_text(pen, looks[ground].style, looks[ground].sign);
}

void ground_draw_legend(const struct ground_plot *plot, struct pen *pen)
{
	bool any = false;

	for (int ground = GROUND_NONE + 1; plot && ground < GROUND_COUNT; ground++) {
		if (!memchr(plot->ground, ground, plot->viewport.width * plot->viewport.height))
			continue;
		pen_printf(pen, looks[ground].style, " %s %s", looks[ground].sign,
			   looks[ground].name);
		any = true;
	}
	if (plot && !any)
		pen_text(pen, QUIET, " no ground in sight");
}
