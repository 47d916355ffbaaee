/* The Order view shows the entities in tick order, with A aligned beside B. */
#include "ui/session/descriptions.h"
#include "ui/views/entity_pane.h"
#include "ui/views/views.h"

#define GUTTER_CELLS 3
#define DELTA_CELLS 9
#define DELTA_WIDTH 100 /* from which there is room for that column */

struct order {
	struct record_columns columns;
	int side_cells;
	struct descriptions *descriptions;
	struct entity_pane *pane;
};

static void order_clear(struct view *view)
{
	struct order *order = view->state;

	g_clear_pointer(&order->descriptions, descriptions_free);
	g_clear_pointer(&order->pane, entity_pane_free);
}

static void order_reset(struct view *view)
{
	struct order *order = view->state;

	order_clear(view);
	order->descriptions = descriptions_new(view->app->jobs, view->session);
	order->pane = entity_pane_new(view->app->jobs, view->session);
	aligned_reset(view);
}

static const char *row_mark(const struct view *view, size_t row, unsigned *style)
{
	const struct comparison *comparison = session_comparison(view->session);
	struct row_entity entity = aligned_entity(view, row);

	*style = BAD;
	if (entity.index[A] == NO_INDEX || entity.index[B] == NO_INDEX)
		return entity.index[A] == NO_INDEX ? "+" : "−";
	if (comparison->marks[entity.index[A]] & MARK_REORDERED)
		return "↕";
	*style = comparison->marks[entity.index[A]] ? CHANGED : PLAIN;
	return *style == CHANGED ? "~" : " ";
}

static void draw_gap(const struct view *view, size_t row, enum side side, struct pen pen)
{
	uint32_t elsewhere = aligned_entity(view, row).index[side];

	pen_take(&pen, ((struct order *)view->state)->columns.index + 1);
	if (elsewhere == NO_INDEX)
		pen_printf(&pen, QUIET, "only in %s", side_letter(!side));
	else
		pen_printf(&pen, QUIET, "at %u in %s", elsewhere, side_letter(side));
}

static void order_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct order *order = view->state;
	const struct session *session = view->session;
	const struct comparison *comparison = session_comparison(session);
	unsigned style;
	const char *mark;
	double moved;

	if (!comparison) {
		draw_record(pen, order->columns, session_fork(session, A), row,
			    descriptions_title(order->descriptions, A, row), PLAIN);
		return;
	}
	mark = row_mark(view, row, &style);
	for (int side = A; side <= B; side++) {
		uint32_t index =
			side == A ? comparison->aligned[row].a : comparison->aligned[row].b;
		struct pen half = pen_take(pen, order->side_cells);

		if (index != NO_INDEX) {
			draw_record(&half, order->columns, session_fork(session, side), index,
				    descriptions_title(order->descriptions, side, index), style);
		} else {
			if (row == comparison->first_divergence)
				pen_end(&half, BAD | BOLD, " first divergence ");
			draw_gap(view, row, side, half);
		}
		if (side == A) {
			pen_text(pen, style | BOLD, mark);
			pen_text(pen, QUIET, "│ ");
		}
	}
	moved = session_distance(session, aligned_entity(view, row), false);
	if (moved > comparison->options.tolerance && pen_room(pen) >= DELTA_CELLS) {
		pen_text(pen, CHANGED, "Δ");
		draw_number(pen, CHANGED, 1 - DELTA_CELLS, moved);
	}
}

static void order_draw(struct view *view, struct area body, struct pen *status)
{
	struct order *order = view->state;
	const struct session *session = view->session;
	struct pen titles;
	int room;

	/* Two sides need all the width. */
	if (!session_comparison(session) && view_row(view) != NO_ROW) {
		struct area area = entity_pane_take_area(&body);

		if (area.width)
			entity_pane_draw(order->pane, view_entity(view, view_row(view)),
					 descriptions_title(order->descriptions, A, view_row(view)),
					 NULL, area);
	}
	titles = area_line(&body);
	room = body.width - 1;
	if (session_comparison(session))
		room = (room - GUTTER_CELLS - (body.width >= DELTA_WIDTH ? DELTA_CELLS : 0)) / 2;
	order->side_cells = room;
	order->columns = record_columns(session, room, true);
	pen_take(&titles, 1);
	for (int side = A; side <= B && session_fork(session, side); side++) {
		struct pen half = pen_take(&titles, room);

		draw_record_titles(&half, order->columns, side_letter(side),
				   side_style(side) | BOLD);
		if (side == A && session_comparison(session))
			pen_text(&titles, QUIET, " │ ");
	}
	view_draw_rows(view, body, "No entities.");
	descriptions_fetch(order->descriptions);
	view_draw_place(view, status);
	if (session_comparison(session))
		draw_summary(status, session_comparison(session));
}

static const enum action *order_hints(const struct view *view)
{
	static const enum action hints[] = {ACTION_NEXT_DIFFERENCE, ACTION_OPEN, ACTION_SEARCH,
					    ACTION_FILTER,	    ACTION_COPY, ACTION_NONE};

	return hints + !session_comparison(view->session);
}

const struct view_ops order_view = {
	.title = "Order",
	.key = TAB_ORDER,
	.state_size = sizeof(struct order),
	.reset = order_reset,
	.clear = order_clear,
	.row_count = aligned_count,
	.entity = aligned_entity,
	.differs = aligned_differs,
	.draw = order_draw,
	.draw_row = order_draw_row,
	.hints = order_hints,
};
