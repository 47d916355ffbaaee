#include "ui/term/plot.h"

#include <math.h>

#define LOWEST_BAR 0x2581 /* the seven higher ones follow it */
#define BLANK_BRAILLE 0x2800

struct dot {
	int x, y;
};

struct dot_cell {
	uint8_t dots, style;
	bool solid; /* a curve that is not dotted crosses it */
};

struct dots {
	int width, height; /* in cells */
	struct dot_cell *cells;
};

int plot_column_at(double fraction, int width)
{
	return MAX(MIN((int)(fraction * width), width - 1), 0);
}

static void draw_character(struct pen *pen, unsigned style, gunichar c)
{
	char text[8] = {0};

	g_unichar_to_utf8(c, text);
	pen_text(pen, style, text);
}

void plot_bar(struct pen *pen, unsigned style, double fraction)
{
	int level = (int)ceil(CLAMP(fraction, 0, 1) * 7);

	draw_character(pen, style, pen->canvas->ascii ? "_.:-=+*#"[level] : LOWEST_BAR + level);
}

bool plot_range_of(const struct plot_curve *curves, size_t count, struct plot_range *range)
{
	*range = (struct plot_range){INFINITY, -INFINITY};
	for (const struct plot_curve *curve = curves; curve < curves + count; curve++)
		for (size_t i = 0; i < curve->count; i++)
			if (isfinite(curve->points[i].y)) {
				range->low = MIN(range->low, curve->points[i].y);
				range->high = MAX(range->high, curve->points[i].y);
			}
	return range->low <= range->high;
}

static struct dot dot_of(const struct dots *dots, struct plot_point point, struct plot_range range)
{
	/* The halves keep the span of two huge values finite. */
	double span = range.high / 2 - range.low / 2;
	double depth = span > 0 ? (range.high / 2 - point.y / 2) / span : 0.5;

	return (struct dot){plot_column_at(point.x, dots->width * DOTS_ACROSS),
			    (int)lround(CLAMP(depth, 0, 1) * (dots->height * DOTS_DOWN - 1))};
}

uint8_t plot_dot_bit(int x, int y)
{
	static const uint8_t bits[DOTS_DOWN][DOTS_ACROSS] = {
		{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

	return bits[y % DOTS_DOWN][x % DOTS_ACROSS];
}

static void set_dot(struct dots *dots, struct dot dot, const struct plot_curve *curve)
{
	struct dot_cell *cell = &dots->cells[dot.y / DOTS_DOWN * dots->width + dot.x / DOTS_ACROSS];

	cell->style = cell->dots && cell->style != curve->style ? PLAIN : curve->style;
	cell->solid |= !curve->dotted;
	cell->dots |= plot_dot_bit(dot.x, dot.y);
}

/* The end is always set, so that no value is hidden by the gaps of a dotted curve. */
static void join(struct dots *dots, struct dot from, struct dot to, const struct plot_curve *curve)
{
	int across = to.x - from.x, down = to.y - from.y;
	int length = MAX(ABS(across), ABS(down));

	for (int i = 1; i <= length; i++) {
		struct dot dot = {from.x + (int)lround((double)across * i / length),
				  from.y + (int)lround((double)down * i / length)};
		int along = ABS(across) >= ABS(down) ? dot.x : dot.y;

		if (!curve->dotted || along % 2 == 0 || (i == length && down))
			set_dot(dots, dot, curve);
	}
}

static void trace(struct dots *dots, const struct plot_curve *curve, struct plot_range range)
{
	const struct plot_point *points = curve->points;

	for (size_t i = 0; i < curve->count; i++) {
		if (!isfinite(points[i].y))
			continue;
		if (i && isfinite(points[i - 1].y))
			join(dots, dot_of(dots, points[i - 1], range),
			     dot_of(dots, points[i], range), curve);
		else
			set_dot(dots, dot_of(dots, points[i], range), curve);
	}
}

static gunichar character_of(uint8_t dots, bool ascii)
{
	bool upper = dots & 0x1b, lower = dots & 0xe4;

	if (!ascii)
		return BLANK_BRAILLE + dots;
	if (upper && lower)
		return ':';
	return upper ? '\'' : '.';
}

void plot_dots(struct pen *pen, unsigned style, uint8_t dots)
{
	draw_character(pen, style, character_of(dots, pen->canvas->ascii));
}

void plot_curves(struct area area, const struct plot_curve *curves, size_t count,
		 struct plot_range range)
{
	g_autofree struct dot_cell *cells = g_new0(struct dot_cell, area.width * area.height);
	struct dots dots = {area.width, area.height, cells};

	if (!cells)
		return;
	for (size_t i = 0; i < count; i++)
		trace(&dots, &curves[i], range);
	for (const struct dot_cell *cell = cells; area.height > 0;)
		for (struct pen pen = area_line(&area); pen_room(&pen) > 0; cell++)
			if (cell->dots && !cell->solid && area.canvas->ascii)
				pen_text(&pen, cell->style, "+");
			else if (cell->dots)
				plot_dots(&pen, cell->style, cell->dots);
			else
				pen_take(&pen, 1);
}
