/*
 * A screen's worth of cells, which views draw on and the terminal shows. Any text may be drawn:
 * it is clipped by cells, and its controls are escaped.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A style is one colour role and any attributes. Colour is never the only sign of a meaning. */
enum {
	PLAIN,
	QUIET, /* labels and rules */
	ACCENT,
	SIDE_A,
	SIDE_B,
	GOOD,
	BAD,
	CHANGED,
	WATER, /* the rest are the quiet colours of the ground */
	GRASS,
	TREES,
	SAND,
	ROCK,
	LAVA,
	BUILT,
	ROLE_COUNT,
	ROLE_MASK = 0x0f,
	BOLD = 0x10,
	REVERSE = 0x20,
	BAR = 0x40, /* the cell belongs to a bar, or to the room that the bar could fill */
};

struct cell {
	gunichar c;	 /* 0 in the right half of a wide character */
	gunichar accent; /* a combining mark, or 0 */
	uint8_t style;
};

struct canvas {
	int width, height;
	bool ascii; /* lines and bars are drawn with ASCII stand-ins */
	struct cell *cells;
};

/* A rectangle that is used up from its edges. */
struct area {
	struct canvas *canvas;
	int x, y, width, height;
};

/* A pen draws from left to right on what is left of one line. */
struct pen {
	struct canvas *canvas;
	int x, y, right;
};

/* Blanks the canvas at this size, and returns all of it. */
struct area canvas_reset(struct canvas *canvas, int width, int height);
void canvas_clear(struct canvas *canvas);

/* Returns how many cells `text` takes when it is drawn. */
int text_cells(const char *text);

/*
 * Breaks text into lines of at most `width` cells, at spaces where it can. Stops after `most`.
 * However small the width, even below zero, a line has at least one character.
 */
GPtrArray *text_wrap(const char *text, int width, int most);

/* Each takes a part off the area: as much of it as there is. */
struct area area_top(struct area *area, int height);
struct area area_bottom(struct area *area, int height);
struct area area_left(struct area *area, int width);
struct pen area_line(struct area *area);
struct pen area_last_line(struct area *area);

/* Draws wrapped text, with a margin of one cell, on as many lines as the area allows. */
void area_paragraph(struct area *area, unsigned style, const char *text);

/* Draws a line across the area, with a title that may be NULL. */
void area_rule(struct area *area, const char *title);

int pen_room(const struct pen *pen);
/* Takes the next `width` cells, as a pen of their own. */
struct pen pen_take(struct pen *pen, int width);

void pen_text(struct pen *pen, unsigned style, const char *text);
void pen_printf(struct pen *pen, unsigned style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Draws a column of `width` cells and a space. A negative width aligns to the left. */
void pen_column(struct pen *pen, unsigned style, int width, const char *format, ...)
	G_GNUC_PRINTF(4, 5);
/* Draws at the right end of the pen, which then moves left. */
void pen_end(struct pen *pen, unsigned style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void pen_fill(struct pen *pen, unsigned style, const char *glyph);
/* Draws a bar over a fraction of `width` cells, and a space. Above zero it always shows. */
void pen_bar(struct pen *pen, unsigned style, int width, double fraction);
/* Restyles the pen's cells, except for bars: reverse video would turn one into the background. */
void pen_paint(struct pen pen, unsigned style);
