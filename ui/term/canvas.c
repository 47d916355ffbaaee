#include "ui/term/canvas.h"

#include <string.h>

#include "base/text.h"

#define ELLIPSIS 0x2026

/* This lists every glyph that the views use, each followed by its ASCII replacement. */
static const char ascii_pairs[] = "│|─-┼+┬+┴+╭+╮+╰+╯+▶>▸>▾v●*○o•*·.…~✓+✗x≠!↕^Δd→>←<↑^↓v↳>"
				  "█#▉#▊#▋#▌#▍|▎|▏|━=░.▒:▓&◆@−-×x↗/↙/↘\\↖\\▲^";

struct area canvas_reset(struct canvas *canvas, int width, int height)
{
	canvas->width = MAX(width, 0);
	canvas->height = MAX(height, 0);
	canvas->cells = g_renew(struct cell, canvas->cells, canvas->width * canvas->height);
	for (int i = 0; i < canvas->width * canvas->height; i++)
		canvas->cells[i] = (struct cell){.c = ' '};
	return (struct area){.canvas = canvas, .width = canvas->width, .height = canvas->height};
}

void canvas_clear(struct canvas *canvas)
{
	g_clear_pointer(&canvas->cells, g_free);
}

static int char_cells(gunichar c)
{
	if (g_unichar_iszerowidth(c))
		return 0;
	return g_unichar_iswide(c) ? 2 : 1;
}

static int safe_cells(const char *safe)
{
	int cells = 0;

	for (; *safe; safe = g_utf8_next_char(safe))
		cells += char_cells(g_utf8_get_char(safe));
	return cells;
}

int text_cells(const char *text)
{
	g_autofree char *safe = text_safe(text);

	return safe_cells(safe);
}

GPtrArray *text_wrap(const char *text, int width, int most)
{
	GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *safe = text_safe(text);
	const char *start = safe;

	width = MAX(width, 1);
	while (*start && (int)lines->len < most) {
		const char *end = start, *space = NULL;

		for (int used = 0; *end; end = g_utf8_next_char(end)) {
			if (*end == ' ' && used > width / 2)
				space = end;
			used += char_cells(g_utf8_get_char(end));
			if (used > width && end > start)
				break;
		}
		if (*end && space)
			end = space;
		/* The last line allowed keeps a little too much, so that it is drawn as clipped. */
		if ((int)lines->len == most - 1)
			end = g_utf8_offset_to_pointer(start,
						       MIN(g_utf8_strlen(start, -1), width + 1));
		g_ptr_array_add(lines, g_strndup(start, end - start));
		start = end + (*end == ' ');
	}
	return lines;
}

struct area area_top(struct area *area, int height)
{
	struct area part = *area;

	part.height = CLAMP(height, 0, area->height);
	area->y += part.height;
	area->height -= part.height;
	return part;
}

struct area area_bottom(struct area *area, int height)
{
	struct area part = *area;

	*area = area_top(&part, area->height - height);
	return part;
}

struct area area_left(struct area *area, int width)
{
	struct area part = *area;

	part.width = CLAMP(width, 0, area->width);
	area->x += part.width;
	area->width -= part.width;
	return part;
}

static struct pen pen_of(struct area line)
{
	return (struct pen){.canvas = line.canvas,
			    .x = line.x,
			    .y = line.y,
			    .right = line.x + (line.height ? line.width : 0)};
}

struct pen area_line(struct area *area)
{
	return pen_of(area_top(area, 1));
}

struct pen area_last_line(struct area *area)
{
	return pen_of(area_bottom(area, 1));
}

void area_paragraph(struct area *area, unsigned style, const char *text)
{
	g_autoptr(GPtrArray) lines = text_wrap(text, area->width - 2, area->height);

	for (guint i = 0; i < lines->len; i++) {
		struct pen pen = area_line(area);

		pen_take(&pen, 1);
		pen = pen_take(&pen, area->width - 2);
		pen_text(&pen, style, lines->pdata[i]);
	}
}

void area_rule(struct area *area, const char *title)
{
	struct pen pen = area_line(area);

	if (title) {
		pen_text(&pen, QUIET, "─ ");
		pen_printf(&pen, ACCENT | BOLD, "%s ", title);
	}
	pen_fill(&pen, QUIET, "─");
}

int pen_room(const struct pen *pen)
{
	return pen->right - pen->x;
}

struct pen pen_take(struct pen *pen, int width)
{
	struct pen part = *pen;

	pen->x += CLAMP(width, 0, pen_room(pen));
	part.right = pen->x;
	return part;
}

static gunichar ascii_for(gunichar c)
{
	const char *found = g_utf8_strchr(ascii_pairs, -1, c);

	return found ? *g_utf8_next_char(found) : '?';
}

static struct cell *cell_at(const struct pen *pen)
{
	return &pen->canvas->cells[pen->y * pen->canvas->width + pen->x];
}

/* The caller has seen to it that there is room. */
static void put(struct pen *pen, unsigned style, gunichar c)
{
	struct cell *cell = cell_at(pen);
	bool replace = pen->canvas->ascii && c >= 0x80;
	int cells = char_cells(c);

	if (cells == 0) {
		if (pen->x > 0 && !replace)
			cell[-1].accent = c;
		return;
	}
	/* Half a wide character cannot stay. */
	if (!cell->c)
		cell[-1].c = ' ';
	if (pen->x + cells < pen->canvas->width && !cell[cells].c)
		cell[cells].c = ' ';
	cell[0] = (struct cell){.c = replace ? ascii_for(c) : c, .style = style};
	if (cells == 2)
		cell[1] = (struct cell){.c = replace ? '?' : 0, .style = style};
	pen->x += cells;
}

void pen_text(struct pen *pen, unsigned style, const char *text)
{
	g_autofree char *safe = NULL;
	bool clipped;

	if (pen_room(pen) <= 0)
		return;
	safe = text_safe(text);
	clipped = safe_cells(safe) > pen_room(pen);
	for (const char *at = safe; *at; at = g_utf8_next_char(at)) {
		gunichar c = g_utf8_get_char(at);

		if (char_cells(c) > pen_room(pen) - clipped)
			break;
		put(pen, style, c);
	}
	while (clipped && pen_room(pen) > 0)
		put(pen, style, pen_room(pen) == 1 ? ELLIPSIS : ' ');
}

#define FORMAT_INTO(text, format) \
	do { \
		va_list args; \
		va_start(args, format); \
		(text) = g_strdup_vprintf(format, args); \
		va_end(args); \
	} while (0)

void pen_printf(struct pen *pen, unsigned style, const char *format, ...)
{
	g_autofree char *text = NULL;

	FORMAT_INTO(text, format);
	pen_text(pen, style, text);
}

void pen_column(struct pen *pen, unsigned style, int width, const char *format, ...)
{
	struct pen column = pen_take(pen, ABS(width));
	g_autofree char *text = NULL;

	FORMAT_INTO(text, format);
	if (width > 0)
		pen_take(&column, pen_room(&column) - text_cells(text));
	pen_text(&column, style, text);
	pen_take(pen, 1);
}

void pen_end(struct pen *pen, unsigned style, const char *format, ...)
{
	struct pen end = *pen;
	g_autofree char *text = NULL;

	FORMAT_INTO(text, format);
	*pen = pen_take(&end, pen_room(pen) - text_cells(text));
	pen_text(&end, style, text);
}

void pen_fill(struct pen *pen, unsigned style, const char *glyph)
{
	while (pen_room(pen) > 0)
		put(pen, style, g_utf8_get_char(glyph));
}

void pen_bar(struct pen *pen, unsigned style, int width, double fraction)
{
	const gunichar full_block = 0x2588; /* seven eighths down to one follow it */
	struct pen bar = pen_take(pen, width);
	int eighths = fraction > 0 ? (int)MAX(MIN(fraction, 1) * pen_room(&bar) * 8, 1) : 0;

	pen_take(pen, 1);
	if (!eighths || pen_room(&bar) <= 0)
		return;
	/* The blank on either side keeps the bar apart from a highlight of the same colour. */
	if (bar.x > 0 && cell_at(&bar)[-1].c == ' ')
		cell_at(&bar)[-1].style = BAR;
	for (; eighths > 0 && pen_room(&bar) > 0; eighths -= 8)
		put(&bar, style | BAR, full_block + 8 - MIN(eighths, 8));
	bar.right = pen->x;
	pen_fill(&bar, BAR, " ");
}

void pen_paint(struct pen pen, unsigned style)
{
	for (; pen.x < pen.right; pen.x++)
		if (!(cell_at(&pen)->style & BAR))
			cell_at(&pen)->style = style;
}
