/* The pieces of a row that several views draw alike. */
#pragma once

#include "compare/compare.h"
#include "ui/term/canvas.h"
#include "ui/view.h"

const char *side_letter(enum side side);
unsigned side_style(enum side side);

/* Returns how many cells the largest of `count` indexes takes. */
int index_cells(size_t count);

/* The columns that name a record, in cells. A width of 0 leaves one out. */
struct record_columns {
	int index, uuid, type, pos;
};

/* Shares out `room`, the spaces between columns included. */
struct record_columns record_columns(const struct session *session, int room, bool with_pos);
void draw_record_titles(struct pen *pen, struct record_columns columns, const char *title,
			unsigned style);
/* `title` is the record's type, perhaps with its name. It gives way to a long position. */
void draw_record(struct pen *pen, struct record_columns columns, const struct fork *fork,
		 size_t index, const char *title, unsigned style);

/* Draws all three axes with as many decimals as fit, up to six, or none of them. */
void draw_place(struct pen *pen, unsigned style, const double pos[3]);

/* Draws all three axes with as many significant digits as fit, up to six. */
void draw_velocity(struct pen *pen, unsigned style, const double velocity[3]);

/* Draws a column with as many significant digits as fit: six, or all before the point. */
void draw_number(struct pen *pen, unsigned style, int width, double value);

/* Draws a progress bar across the rest of the pen. */
void draw_progress(struct pen *pen, unsigned style, double fraction);

unsigned result_style(enum diff_result result);

/* Returns "3 blocks, 1 block entity" or "only in A", for the caller to free. */
char *chunk_describe(const struct changed_chunk *chunk);

/* Draws "1 reordered · 3 changed · 0 only in A · 1 only in B". */
void draw_summary(struct pen *pen, const struct comparison *comparison);

/* Counts as bars, A beside B. Zero it to start, and add every row before drawing one. */
struct histogram {
	int name_cells;
	size_t largest;
};

void histogram_add(struct histogram *histogram, struct count_row row);

/* With `total` above 0 it shows A alone, as a share of that. */
void histogram_draw(const struct histogram *histogram, struct count_row row, size_t total,
		    struct pen *pen);
