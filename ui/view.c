#include "ui/view.h"

#define SCROLL_MARGIN 2

struct view *view_new(const struct view_ops *ops, struct app *app)
{
	struct view *view = g_new(struct view, 1);

	*view = (struct view){.ops = ops, .app = app, .state = g_malloc0(ops->state_size)};
	return view;
}

void view_free(struct view *view)
{
	if (view->ops->clear)
		view->ops->clear(view);
	g_free(view->state);
	g_free(view);
}

size_t view_row(const struct view *view)
{
	size_t count = view->ops->row_count(view);

	return count ? MIN(view->cursor, count - 1) : NO_ROW;
}

struct subject view_subject(const struct view *view, size_t row)
{
	return view->ops->subject && row != NO_ROW ? view->ops->subject(view, row) : NO_SUBJECT;
}

void view_go_to(struct view *view, size_t row)
{
	view->cursor = row;
	view->centre = row < view->top || row >= view->top + view->page;
}

bool view_go_to_record(struct view *view, enum side side, uint32_t index)
{
	size_t count = view->ops->subject && index != NO_INDEX ? view->ops->row_count(view) : 0;

	for (size_t row = 0; row < count; row++)
		if (view->ops->subject(view, row).index[side] == index) {
			view_go_to(view, row);
			return true;
		}
	return false;
}

static size_t shifted(size_t row, gssize by, size_t last)
{
	return by < 0 ? row - MIN(row, (size_t)-by) : MIN(row + by, last);
}

static bool move_by(struct view *view, gssize rows, bool scroll)
{
	size_t count = view->ops->row_count(view);

	if (count) {
		view->cursor = shifted(view_row(view), rows, count - 1);
		view->top = shifted(view->top, scroll ? rows : 0, count - 1);
	}
	return true;
}

bool view_move(struct view *view, enum action action)
{
	int page = MAX(view->page, 2);

	switch (action) {
	case ACTION_UP:
		return move_by(view, -1, false);
	case ACTION_DOWN:
		return move_by(view, 1, false);
	case ACTION_HALF_UP:
		return move_by(view, -page / 2, true);
	case ACTION_HALF_DOWN:
		return move_by(view, page / 2, true);
	case ACTION_PAGE_UP:
		return move_by(view, -page, true);
	case ACTION_PAGE_DOWN:
		return move_by(view, page, true);
	case ACTION_FIRST:
		return move_by(view, -G_MAXINT, false);
	case ACTION_LAST:
		return move_by(view, G_MAXINT, false);
	default:
		return false;
	}
}

static void scroll_to_cursor(struct view *view, size_t count)
{
	gssize page = view->page, cursor = (gssize)view->cursor, top = (gssize)view->top;
	gssize margin = MIN(SCROLL_MARGIN, (page - 1) / 2);

	if (view->centre)
		top = cursor - page / 2;
	top = CLAMP(top, cursor - page + 1 + margin, cursor - margin);
	top = MIN(top, (gssize)count - page);
	view->top = MAX(top, 0);
	view->centre = false;
}

void view_draw_rows(struct view *view, struct area area, const char *empty)
{
	size_t count = view->ops->row_count(view);

	view->page = area.height;
	if (!count) {
		area_top(&area, area.height / 3);
		area_left(&area, (area.width - text_cells(empty)) / 2 - 1);
		area_paragraph(&area, QUIET, empty);
		return;
	}
	view->cursor = view_row(view);
	scroll_to_cursor(view, count);
	for (size_t row = view->top; row < count && area.height > 0; row++) {
		struct pen line = area_line(&area), pen = line;

		pen_text(&pen, PLAIN, row == view->cursor ? "▶" : " ");
		view->ops->draw_row(view, row, &pen);
		if (row == view->cursor)
			pen_paint(line, REVERSE);
	}
}

void view_draw_place(const struct view *view, struct pen *status)
{
	size_t row = view_row(view);

	if (row != NO_ROW)
		pen_end(status, QUIET, " row %zu of %zu ", row + 1, view->ops->row_count(view));
}
