#include "ui/views/map_fit.h"

#include <math.h>
#include <stdlib.h>

#define BULK_SAMPLE 1024
/* The bulk reaches this many times as far from its middle as its nearest two thirds do. */
#define BULK_SPREAD 4
#define BULK_LEAST_REACH 128
/* A save opens no farther out than this, since beyond it entities hide all of the ground. */
#define SAVE_OPENING_SCALE 4.0
#define SITE_MARGIN 1.5 /* the screen is at least this many times as large as a site */

static void add_square(GArray *points, double x, double z, double side)
{
	g_array_append_vals(points, (struct map_point[]){{x, z}, {x + side, z + side}}, 2);
}

static void add_stored_chunks(GArray *points, const struct region_entry *entry)
{
	g_autoptr(region_t) region = region_open(entry, &EVERY_CHUNK, NULL);

	for (int z = 0; z < REGION_SIDE; z++)
		for (int x = 0; x < REGION_SIDE; x++) {
			struct grid_pos pos = {entry->pos.x * REGION_SIDE + x,
					       entry->pos.z * REGION_SIDE + z};

			if (region_has(region, region_slot_of(pos)))
				add_square(points, pos.x * (double)CHUNK_SIDE,
					   pos.z * (double)CHUNK_SIDE, CHUNK_SIDE);
		}
}

/* With nothing else to show, the Map opens on the region that stores the most chunks. */
static void add_fullest_region(GArray *points, const struct plot *plot)
{
	g_autoptr(save_t) world = input_world_of(plot->fork);
	const struct save_dimension *dimension = save_dimension(world, plot->dimension);
	g_autoptr(GArray) regions =
		dimension ? regions_list(dimension->dirs[SAVE_BLOCKS], &EVERY_CHUNK, NULL) : NULL;
	const struct region_entry *fullest = NULL;

	for (guint i = 0; regions && i < regions->len; i++)
		if (!fullest ||
		    g_array_index(regions, struct region_entry, i).chunks > fullest->chunks)
			fullest = &g_array_index(regions, struct region_entry, i);
	if (fullest)
		add_stored_chunks(points, fullest);
	if (!points->len)
		add_square(points, 0, 0, 0);
}

/* Returns the places that the Map should hold. */
static GArray *list_points(const struct plot *plot)
{
	GArray *points = g_array_new(FALSE, FALSE, sizeof(struct map_point));
	const char *dimension = plot->dimension;

	for (size_t row = 0; row < plot_row_count(plot); row++) {
		const double *pos = plot_shown_position(plot, row);

		if (pos)
			g_array_append_vals(points, &(struct map_point){pos[0], pos[2]}, 1);
	}
	for (size_t i = 0; plot->blocks && i < plot->blocks->changed_count; i++) {
		const struct changed_chunk *chunk = &plot->blocks->changed[i];

		if (chunk->dimension == dimension && chunk->tally.changes)
			add_square(points, chunk->pos.x * (double)CHUNK_SIDE,
				   chunk->pos.z * (double)CHUNK_SIDE, CHUNK_SIDE);
	}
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

/* The scale is a power of √2, which fills the screen well and is round at every other step. */
static double scale_to_hold(const struct viewport *viewport, double width, double depth)
{
	double needed =
		MAX(width / MAX(viewport->width - 2, 1), depth / MAX(viewport->height - 2, 1) / 2);

	return exp2(ceil(2 * log2(CLAMP(needed, 0.25, PLOT_COARSEST))) / 2);
}

static void centre_on(struct viewport *viewport, struct map_point point)
{
	viewport->left = plot_column(viewport->scale, point.x) - viewport->width / 2;
	viewport->top = plot_line(viewport->scale, point.z) - viewport->height / 2;
}

static void fit_points(struct plot *plot, const GArray *points)
{
	struct viewport *viewport = &plot->viewport;
	double west = INFINITY, east = -INFINITY, north = INFINITY, south = -INFINITY;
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
	viewport->scale = scale_to_hold(viewport, east - west, south - north);
	centre_on(viewport, (struct map_point){west / 2 + east / 2, north / 2 + south / 2});
}

static void focus_on(struct plot *plot, struct map_point point, double scale)
{
	plot->focused = true;
	plot->focus = point;
	plot->viewport.scale = scale;
	centre_on(&plot->viewport, point);
}

static struct map_point middle_of(const struct site_box *box)
{
	return (struct map_point){(1.0 + box->from[0] + box->to[0]) / 2,
				  (1.0 + box->from[2] + box->to[2]) / 2};
}

struct map_point site_point(const struct site *site)
{
	struct map_point middle = middle_of(&site->box), nearest = {INFINITY, INFINITY};

	for (guint i = 0; i < site->parts->len; i++) {
		struct map_point point =
			middle_of(&g_array_index(site->parts, struct site_part, i).box);

		if (distance_between(point, middle) < distance_between(nearest, middle))
			nearest = point;
	}
	return nearest;
}

double site_scale(const struct site *site, const struct viewport *viewport)
{
	struct map_point point = site_point(site);
	const struct site_box *box = &site->box;
	double width = 2 * MAX(point.x - box->from[0], box->to[0] + 1.0 - point.x);
	double depth = 2 * MAX(point.z - box->from[2], box->to[2] + 1.0 - point.z);

	return MAX(scale_to_hold(viewport, SITE_MARGIN * width, SITE_MARGIN * depth), 1);
}

static const struct site *largest_site(const struct plot *plot)
{
	for (guint i = 0; plot->blocks && i < plot->blocks->sites->len; i++)
		if (g_array_index(plot->blocks->sites, struct site, i).dimension == plot->dimension)
			return &g_array_index(plot->blocks->sites, struct site, i);
	return NULL;
}

static GArray *list_findings(const struct plot *plot)
{
	GArray *points = g_array_new(FALSE, FALSE, sizeof(struct map_point));

	for (size_t row = 0; plot->comparison && row < plot_row_count(plot); row++) {
		const double *pos = plot_shown_position(plot, row);

		if (pos && plot_kind(plot, row) != CELL_SAME)
			g_array_append_vals(points, &(struct map_point){pos[0], pos[2]}, 1);
	}
	return points;
}

/* Returns the point that has the most others within `reach`, judged by a sample of them. */
static struct map_point find_densest(const GArray *points, double reach)
{
	size_t count = MIN(points->len, BULK_SAMPLE), most = 0;
	const struct map_point *all = (void *)points->data;
	struct map_point densest = all[0];

	for (size_t i = 0; i < count; i++) {
		struct map_point point = all[i * points->len / count];
		size_t near = 0;

		for (size_t other = 0; other < count; other++)
			near += distance_between(point, all[other * points->len / count]) <= reach;
		if (near > most) {
			most = near;
			densest = point;
		}
	}
	return densest;
}

void plot_fit(struct plot *plot)
{
	bool opens_save = plot->fit == FIT_BULK && plot->fork->is_save;
	const struct site *site = opens_save && !plot->matches ? largest_site(plot) : NULL;
	g_autoptr(GArray) points = NULL, findings = NULL;

	if (site) {
		focus_on(plot, site_point(site), site_scale(site, &plot->viewport));
		return;
	}
	points = list_points(plot);
	if (!points->len)
		add_fullest_region(points, plot);
	fit_points(plot, points);
	if (!opens_save || plot->viewport.scale <= SAVE_OPENING_SCALE)
		return;
	findings = list_findings(plot);
	focus_on(plot,
		 find_densest(findings->len ? findings : points,
			      SAVE_OPENING_SCALE * plot->viewport.height),
		 SAVE_OPENING_SCALE);
}
