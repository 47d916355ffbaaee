/* Series of numbers as pictures: a line of bars, and curves of braille dots. */
#pragma once

#include "ui/term/canvas.h"

/* Returns which of `width` columns shows the place `fraction`, which is from 0 to 1. */
int plot_column_at(double fraction, int width);

/* Draws one bar of a line of bars. Zero has the lowest bar, and anything above it a higher one. */
void plot_bar(struct pen *pen, unsigned style, double fraction);

/* A cell has this many dots. */
#define DOTS_ACROSS 2
#define DOTS_DOWN 4

/* Returns the bit that a dot has in its cell. Both coordinates count dots, from 0. */
uint8_t plot_dot_bit(int x, int y);
/* Draws one cell with these bits. */
void plot_dots(struct pen *pen, unsigned style, uint8_t dots);

/* `x` is from 0 to 1. A `y` that is not finite is a gap in the curve. */
struct plot_point {
	double x, y;
};

struct plot_curve {
	const struct plot_point *points; /* from left to right */
	size_t count;
	unsigned style;
	bool dotted; /* every second dot is left out, so that it is known without its colour */
};

struct plot_range {
	double low, high;
};

/* Finds the lowest and the highest value. Returns false if the curves have none. */
bool plot_range_of(const struct plot_curve *curves, size_t count, struct plot_range *range);

/* Fills the area with the curves. A cell that several cross is drawn in the plain style. */
void plot_curves(struct area area, const struct plot_curve *curves, size_t count,
		 struct plot_range range);
