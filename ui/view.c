#include "ui/view.h"

#define SCROLL_MARGIN 2
#define WHEEL_ROWS 3

struct view *view_new(const struct view_ops *ops, struct app *app, struct session *session)
{
	struct view *view = g_new(struct view, 1);

	*view = (struct view){
		.ops = ops, .app = app, .session = session, .state = g_malloc0(ops->state_size)};
	return view;
}

void view_free(struct view *view)
{
	if (view->ops->clear)
		view->ops->clear(view);
	g_clear_pointer(&view->kept, g_array_unref);
	g_free(view->state);
	g_free(view);
}

bool view_is_filtering(const struct view *view)
{
	return view->kept && view->tried < view->kept_of;
}

size_t view_count(const struct view *view)
{
	size_t rows = view->ops->row_count(view);

	/* If the rows have changed since the filter ran, none is shown until it runs again. */
	if (!view->kept)
		return rows;
	return rows == view->kept_of ? view->kept->len : 0;
}

size_t view_row_at(const struct view *view, size_t place)
{
	return view->kept ? g_array_index(view->kept, uint32_t, place) : place;
}

size_t view_row(const struct view *view)
{
	size_t count = view_count(view);

	return count ? view_row_at(view, MIN(view->cursor, count - 1)) : NO_ROW;
}

struct row_entity view_entity(const struct view *view, size_t row)
{
	return view->ops->entity && row != NO_ROW ? view->ops->entity(view, row) : NO_ENTITY;
}

void view_go_to(struct view *view, size_t row)
{
	size_t low = view->kept ? 0 : row, high = view->kept ? view->kept->len : row;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (view_row_at(view, middle) < row)
			low = middle + 1;
		else
			high = middle;
	}
	view->awaited = view_is_filtering(view) ? row : NO_ROW;
	view->cursor = low;
	view->centre = low < view->top || low >= view->top + view->area.height;
}

void view_relist(struct view *view, size_t row)
{
	g_clear_pointer(&view->kept, g_array_unref);
	view->filter_stale = true;
	view_go_to(view, row);
}

void view_set_anchor(struct view *view)
{
	size_t row =
		view_is_filtering(view) && view->awaited != NO_ROW ? view->awaited : view_row(view);
	struct row_entity entity = view_entity(view, row);
	enum side side = row_entity_side(entity);
	const struct record *record = session_record(view->session, entity, side);

	/* An entity that one frame lacks is looked for in the next, unless the cursor has moved. */
	if (!view->anchor.missing || view->anchor.other_row != row)
		view->anchor = (struct anchor){.on_record = record,
					       .side = side,
					       .uuid = record ? record->uuid : (struct uuid){0},
					       .row = row};
	view->anchor.set = true;
}

static size_t find_anchor(const struct view *view)
{
	struct row_entity entity =
		session_find(view->session, view->anchor.side, view->anchor.uuid);
	enum side side = row_entity_side(entity);
	size_t count = entity.index[side] != NO_INDEX ? view_count(view) : 0;

	for (size_t row = 0; row < count; row++)
		if (view_entity(view, row).index[side] == entity.index[side])
			return row;
	return NO_ROW;
}

void view_reset(struct view *view)
{
	struct anchor *anchor = &view->anchor;
	size_t row;

	view->stale = false;
	view->filter_stale = true;
	g_clear_pointer(&view->kept, g_array_unref);
	if (view->ops->reset)
		view->ops->reset(view);
	if (anchor->set && anchor->row != NO_ROW) {
		row = anchor->on_record ? find_anchor(view) : anchor->row;
		anchor->missing = row == NO_ROW || !view_count(view);
		view_go_to(view, row != NO_ROW ? row : anchor->row);
		anchor->other_row = view_row(view);
	}
	anchor->set = false;
}

size_t aligned_count(const struct view *view)
{
	const struct comparison *comparison = session_comparison(view->session);

	return comparison ? comparison->aligned_count : session_fork(view->session, A)->count;
}

struct row_entity aligned_entity(const struct view *view, size_t row)
{
	return row_entity_at(session_comparison(view->session), row);
}

void aligned_reset(struct view *view)
{
	const struct comparison *comparison = session_comparison(view->session);
	bool diverges = comparison && comparison->first_divergence != NO_INDEX;

	/* Up to the first divergence, rows and indexes are the same. */
	view_go_to(view, diverges ? comparison->first_divergence : 0);
	view->centre = true;
}

bool aligned_differs(const struct view *view, size_t row)
{
	const struct comparison *comparison = session_comparison(view->session);
	const struct pair *pair = comparison ? &comparison->aligned[row] : NULL;

	return pair && (pair->a == NO_INDEX || pair->b == NO_INDEX || comparison->marks[pair->a]);
}

static size_t shifted(size_t row, gssize by, size_t last)
{
	return by < 0 ? row - MIN(row, (size_t)-by) : MIN(row + by, last);
}

void view_move(struct view *view, enum action action)
{
	int page = MAX(view->area.height, 2);
	const struct {
		enum action up, down;
		int rows;
		bool scrolls;
	} moves[] = {
		{ACTION_UP, ACTION_DOWN, 1, false},
		{ACTION_SCROLL_UP, ACTION_SCROLL_DOWN, WHEEL_ROWS, true},
		{ACTION_HALF_UP, ACTION_HALF_DOWN, page / 2, true},
		{ACTION_PAGE_UP, ACTION_PAGE_DOWN, page, true},
		{ACTION_FIRST, ACTION_LAST, G_MAXINT, false},
	};
	size_t count = view_count(view);

	for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
		gssize rows = moves[i].rows * ((action == moves[i].down) - (action == moves[i].up));

		if (rows)
			view->awaited = NO_ROW;
		if (rows && count) {
			view->cursor = shifted(MIN(view->cursor, count - 1), rows, count - 1);
			view->top = shifted(view->top, moves[i].scrolls ? rows : 0, count - 1);
		}
	}
}

bool view_click_section(struct view *view, const struct view_section *section, int x, int y)
{
	struct area area = section->area;
	size_t place = section->top + (y - area.y), before = view->cursor;

	if (y < area.y || y >= area.y + area.height || x >= area.x + area.width ||
	    place >= section->end)
		return false;
	view->cursor = place;
	view->top = section->top;
	return place == before;
}

bool view_click(struct view *view, int x, int y)
{
	struct view_section all = {.area = view->area, .end = view_count(view), .top = view->top};

	return view->ops->click ? view->ops->click(view, x, y)
				: view_click_section(view, &all, x, y);
}

static void scroll_to_cursor(struct view *view, size_t first, size_t end)
{
	gssize page = view->area.height, cursor = (gssize)view->cursor, top = (gssize)view->top;
	gssize margin = MIN(SCROLL_MARGIN, (page - 1) / 2);

	if (view->centre)
		top = cursor - page / 2;
	top = CLAMP(top, cursor - page + 1 + margin, cursor - margin);
	top = MIN(top, (gssize)end - page);
	view->top = MAX(top, (gssize)first);
	view->centre = false;
}

void view_draw_section(struct view *view, struct view_section *section)
{
	struct area area = section->area;

	view->cursor = MIN(view->cursor, view_count(view) - 1);
	section->top = section->first;
	if (view->cursor >= section->first && view->cursor < section->end) {
		view->area = area;
		scroll_to_cursor(view, section->first, section->end);
		section->top = view->top;
	}
	for (size_t place = section->top; place < section->end && area.height > 0; place++) {
		struct pen line = area_line(&area), pen = line;

		pen_text(&pen, PLAIN, place == view->cursor ? "▶" : " ");
		view->ops->draw_row(view, view_row_at(view, place), &pen);
		if (place == view->cursor)
			pen_paint(line, REVERSE);
	}
}

void view_draw_rows(struct view *view, struct area area, const char *empty)
{
	size_t count = view_count(view);

	view->area = area;
	if (!count) {
		g_autofree char *no_match =
			g_strdup_printf("Nothing here matches the filter: %s clears it.",
					KEY_FOR(EVERYWHERE, UNFILTER));

		if (view->kept && view->kept_of)
			empty = view_is_filtering(view) ? "" : no_match;
		area_top(&area, area.height / 3);
		area_left(&area, (area.width - text_cells(empty)) / 2 - 1);
		area_paragraph(&area, QUIET, empty);
		return;
	}
	view_draw_section(view, &(struct view_section){.area = area, .end = count});
}

void view_draw_place(const struct view *view, struct pen *status)
{
	size_t count = view_count(view);

	if (count)
		pen_end(status, QUIET, " row %zu of %zu%s ", MIN(view->cursor + 1, count), count,
			view_is_filtering(view) ? "…" : "");
}
