#include "ui/views/histogram.h"

#include <string.h>

#include "base/text.h"
#include "ui/columns.h"

#define FEWEST_NAME_CELLS 8

void histogram_add(struct histogram *histogram, struct count_row row)
{
	histogram->name_cells = MAX(histogram->name_cells, (int)strlen(row.type));
	histogram->largest = MAX(histogram->largest, MAX(row.a, row.b));
}

/* Names are counted as spelled, so the namespace is shown, but quietly. */
static void draw_name(const struct histogram *histogram, const char *name, struct pen *pen)
{
	int wanted = MAX(histogram->name_cells, FEWEST_NAME_CELLS);
	int cells = MIN(wanted, pen_room(pen) * 2 / 5);
	struct pen column = pen_take(pen, cells + 1);
	const char *path = text_short_id(name);

	if (path != name)
		pen_text(&column, QUIET, wanted <= cells ? "minecraft:" : ":");
	pen_text(&column, PLAIN, path);
}

void histogram_draw(const struct histogram *histogram, struct count_row row, size_t total,
		    struct pen *pen)
{
	int sides = total ? 1 : 2, cells = index_cells(histogram->largest) + 1, bar;
	bool differs = !total && row.a != row.b;

	draw_name(histogram, row.type, pen);
	if (total)
		pen_end(pen, QUIET, "%5.1f%% ", 100.0 * row.a / total);
	else if (differs)
		pen_end(pen, CHANGED | BOLD, "%+*zd ", cells, (gssize)(row.b - row.a));
	else
		pen_end(pen, PLAIN, "%*s ", cells, "");
	bar = pen_room(pen) / sides - cells - 2;
	for (int side = A; side < sides; side++) {
		size_t count = side == A ? row.a : row.b;

		pen_column(pen, differs ? CHANGED | BOLD : PLAIN, cells, "%zu", count);
		pen_bar(pen, side_style(side), bar, (double)count / MAX(histogram->largest, 1));
	}
}
