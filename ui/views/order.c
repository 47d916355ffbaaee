#include <string.h>

#include "base/number.h"
#include "ui/cells.h"
#include "ui/views/views.h"

#define GUTTER_CELLS 3
#define DELTA_CELLS 9
#define DELTA_WIDTH 100 /* from which there is room for that column */

struct order {
	struct record_columns columns;
	int side_cells;
};

static size_t order_row_count(const struct view *view)
{
	struct fork *const *forks = view->app->forks;

	return MAX(forks[A]->count, forks[B] ? forks[B]->count : 0);
}

static struct subject order_subject(const struct view *view, size_t row)
{
	struct subject subject = NO_SUBJECT;

	for (int side = A; side <= B && view->app->forks[side]; side++)
		if (row < view->app->forks[side]->count)
			subject.index[side] = row;
	return subject;
}

static bool same_entity(const struct view *view, struct subject subject)
{
	return subject.index[A] != NO_INDEX && subject.index[B] != NO_INDEX &&
	       view->app->comparison->in_b[subject.index[A]] == subject.index[B];
}

static bool order_differs(const struct view *view, size_t row)
{
	struct fork *const *forks = view->app->forks;
	struct subject subject = order_subject(view, row);

	return forks[B] &&
	       (!same_entity(view, subject) || subject_distance(forks, subject, false) > 0 ||
		subject_distance(forks, subject, true) > 0 ||
		strcmp(fork_type(forks[A], row), fork_type(forks[B], row)) != 0);
}

static void order_reset(struct view *view)
{
	const struct comparison *comparison = view->app->comparison;

	view_go_to(view, comparison && comparison->first_divergence != NO_INDEX
				 ? comparison->first_divergence
				 : 0);
	view->centre = true;
}

static void order_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct order *order = view->state;
	const struct app *app = view->app;
	struct subject subject = order_subject(view, row);
	bool same = !app->comparison || same_entity(view, subject);
	bool first = app->comparison && row == app->comparison->first_divergence;
	unsigned style = !same			    ? BAD | (first ? BOLD : 0)
			 : order_differs(view, row) ? CHANGED
						    : PLAIN;
	double moved = same ? subject_distance(app->forks, subject, false) : 0;

	for (int side = A; side <= B && app->forks[side]; side++) {
		struct pen half = pen_take(pen, order->side_cells);

		if (subject.index[side] != NO_INDEX)
			draw_record(&half, order->columns, app->forks[side], subject.index[side],
				    style);
		if (side == A && app->comparison) {
			pen_text(pen, style | BOLD, !same ? "≠" : style == CHANGED ? "~" : " ");
			pen_text(pen, QUIET, "│ ");
		}
	}
	if (moved > 0 && pen_room(pen) >= DELTA_CELLS) {
		pen_text(pen, CHANGED, "Δ");
		draw_number(pen, CHANGED, 1 - DELTA_CELLS, moved);
	}
}

static void order_draw(struct view *view, struct area body, struct pen *status)
{
	struct order *order = view->state;
	const struct app *app = view->app;
	struct pen titles = area_line(&body);
	int room = body.width - 1;

	if (app->comparison)
		room = (room - GUTTER_CELLS - (body.width >= DELTA_WIDTH ? DELTA_CELLS : 0)) / 2;
	order->side_cells = room;
	order->columns = record_columns(app->forks, room, true);
	pen_take(&titles, 1);
	for (int side = A; side <= B && app->forks[side]; side++) {
		struct pen half = pen_take(&titles, room);

		draw_record_titles(&half, order->columns, side_letter(side),
				   side_style(side) | BOLD);
		if (side == A && app->comparison)
			pen_text(&titles, QUIET, " │ ");
	}
	view_draw_rows(view, body, "No entities.");
	if (!app->comparison) {
		view_draw_place(view, status);
		return;
	}
	if (app->comparison->first_divergence != NO_INDEX)
		pen_end(status, BAD | BOLD, " first divergence %u ",
			app->comparison->first_divergence);
	draw_summary(status, app->comparison);
}

static const enum action *order_hints(const struct view *view)
{
	static const enum action hints[] = {ACTION_NEXT_DIFFERENCE, ACTION_SEARCH, ACTION_NEXT_VIEW,
					    ACTION_NONE};

	return hints + !view->app->comparison;
}

const struct view_ops order_view = {
	.title = "Order",
	.key = '2',
	.state_size = sizeof(struct order),
	.reset = order_reset,
	.row_count = order_row_count,
	.subject = order_subject,
	.differs = order_differs,
	.draw = order_draw,
	.draw_row = order_draw_row,
	.hints = order_hints,
};
