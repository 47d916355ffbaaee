#include "ui/page.h"

#include <string.h>

#define MOST_LINES_A_NOTE 2000

struct page {
	GPtrArray *notes;
	GPtrArray *lines; /* the first `wrapped` notes, broken at `width` */
	guint wrapped;
	int width;
};

static const struct note *line_at(const struct view *view, size_t row)
{
	return ((struct page *)view->state)->lines->pdata[row];
}

static size_t page_row_count(const struct view *view)
{
	return ((struct page *)view->state)->lines->len;
}

static void page_row_text(const struct view *view, size_t row, GString *out)
{
	g_string_append(out, line_at(view, row)->text);
}

static void page_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	pen_text(pen, line_at(view, row)->style, line_at(view, row)->text);
}

static void page_draw(struct view *view, struct area body, struct pen *status)
{
	struct page *page = view->state;

	if (page->width != body.width) {
		g_ptr_array_set_size(page->lines, 0);
		page->wrapped = 0;
		page->width = body.width;
	}
	for (; page->wrapped < page->notes->len; page->wrapped++) {
		const struct note *note = page->notes->pdata[page->wrapped];
		g_autoptr(GPtrArray) lines =
			text_wrap(note->text, body.width - 4, MOST_LINES_A_NOTE);

		for (guint i = 0; i < lines->len; i++)
			notes_add(page->lines, note->style, "%s%s", i ? "  " : "",
				  (char *)lines->pdata[i]);
		view->cursor = page->lines->len;
	}
	view_draw_rows(view, body, "No messages yet.");
	view_draw_place(view, status);
}

static void page_clear(struct view *view)
{
	struct page *page = view->state;

	g_ptr_array_unref(page->notes);
	g_ptr_array_unref(page->lines);
}

static const enum action console_hints[] = {ACTION_CONSOLE, ACTION_SEARCH, ACTION_COPY,
					    ACTION_NONE};

static char *page_copy(const struct view *view, size_t row)
{
	return g_strdup(line_at(view, row)->text);
}

#define PAGE_OPS \
	.state_size = sizeof(struct page), .clear = page_clear, .row_count = page_row_count, \
	.row_text = page_row_text, .draw = page_draw, .draw_row = page_draw_row, .copy = page_copy

const struct view_ops messages_page = {.title = "Messages", PAGE_OPS};
const struct view_ops console_page = {.title = "Console", .fixed_hints = console_hints, PAGE_OPS};

void page_open(struct app *app, const struct view_ops *ops, GPtrArray *notes)
{
	struct page *page;

	if (app_view(app) && app_view(app)->ops == ops)
		return;
	page = app_push(app, ops)->state;
	page->notes = g_ptr_array_ref(notes);
	page->lines = notes_new();
}

GPtrArray *notes_new(void)
{
	return g_ptr_array_new_with_free_func(g_free);
}

void notes_add(GPtrArray *notes, unsigned style, const char *format, ...)
{
	g_autofree char *text = NULL;
	struct note *note;
	size_t size;
	va_list args;

	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	size = strlen(text) + 1;
	note = g_malloc(sizeof(*note) + size);
	note->style = style;
	memcpy(note->text, text, size);
	g_ptr_array_add(notes, note);
}
