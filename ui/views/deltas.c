#include "ui/cells.h"
#include "ui/views/views.h"

#define NUMBER_CELLS 8

enum sort {
	BY_POSITION,
	BY_VELOCITY,
	SORT_COUNT
};

struct deltas_state {
	enum sort sort;
	struct record_columns columns;
};

static const struct deltas *shown(const struct view *view)
{
	static const struct deltas none;
	const struct comparison *comparison = view->app->comparison;
	const struct deltas_state *state = view->state;

	if (!comparison)
		return &none;
	return state->sort == BY_POSITION ? &comparison->position : &comparison->velocity;
}

static size_t deltas_row_count(const struct view *view)
{
	return shown(view)->count;
}

static struct subject deltas_subject(const struct view *view, size_t row)
{
	return app_subject(view->app, A, shown(view)->items[row].a);
}

static void deltas_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct deltas_state *state = view->state;
	const struct delta *delta = &shown(view)->items[row];
	const struct record *a = &view->app->forks[A]->records[delta->a];
	const struct record *b = &view->app->forks[B]->records[delta->b];

	draw_record(pen, state->columns, view->app->forks[A], delta->a, PLAIN);
	draw_number(pen, CHANGED | BOLD, NUMBER_CELLS, delta->size);
	for (int axis = 0; axis < 3; axis++)
		draw_number(pen, PLAIN, NUMBER_CELLS,
			    state->sort == BY_POSITION ? b->pos[axis] - a->pos[axis]
						       : b->vel[axis] - a->vel[axis]);
	pen_bar(pen, CHANGED, pen_room(pen) - 1, delta->size / shown(view)->items[0].size);
}

static void deltas_draw(struct view *view, struct area body, struct pen *status)
{
	struct deltas_state *state = view->state;
	const struct comparison *comparison = view->app->comparison;
	struct pen titles = area_line(&body);

	if (!comparison) {
		view_draw_rows(view, body, "Deltas need two forks: mcfork A B");
		return;
	}
	state->columns =
		record_columns(view->app->forks, body.width - 5 * (NUMBER_CELLS + 1), false);
	pen_take(&titles, 1);
	draw_record_titles(&titles, state->columns, "uuid", QUIET);
	pen_column(&titles, ACCENT | BOLD, NUMBER_CELLS,
		   state->sort == BY_POSITION ? "▾Δpos" : "▾Δvel");
	for (int axis = 0; axis < 3; axis++)
		pen_column(&titles, QUIET, NUMBER_CELLS, "Δ%c", "xyz"[axis]);
	view_draw_rows(view, body,
		       shown(view)->compared ? "No entity differs in this."
					     : "Nothing to compare.");
	view_draw_place(view, status);
	pen_printf(status, PLAIN, " %zu positions and %zu velocities differ",
		   comparison->position.count, comparison->velocity.count);
}

static const enum action *deltas_hints(const struct view *view)
{
	static const enum action hints[] = {ACTION_OPEN, ACTION_SORT, ACTION_SEARCH, ACTION_NONE};

	(void)view;
	return hints;
}

static bool deltas_act(struct view *view, enum action action)
{
	struct deltas_state *state = view->state;

	if (action != ACTION_SORT)
		return false;
	state->sort = (state->sort + 1) % SORT_COUNT;
	view_go_to(view, 0);
	return true;
}

const struct view_ops deltas_view = {
	.title = "Deltas",
	.key = '3',
	.scope = SCOPE_DELTAS,
	.state_size = sizeof(struct deltas_state),
	.row_count = deltas_row_count,
	.subject = deltas_subject,
	.draw = deltas_draw,
	.draw_row = deltas_draw_row,
	.hints = deltas_hints,
	.act = deltas_act,
};
