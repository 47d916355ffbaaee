/* The Deltas view has a row for each entity that has changed, in an order of the user's choice. */
#include "base/number.h"
#include "base/text.h"
#include "compare/riding.h"
#include "ui/views/views.h"

#define NUMBER_CELLS 8

struct deltas_state {
	enum rank sort;
	struct record_columns columns;
	int bar_cells;
};

static void deltas_reset(struct view *view)
{
	view_go_to(view, 0);
}

static size_t deltas_row_count(const struct view *view)
{
	const struct comparison *comparison = session_comparison(view->session);

	return comparison ? comparison->changed_count : 0;
}

static struct row_entity deltas_entity(const struct view *view, size_t row)
{
	const struct deltas_state *state = view->state;

	return session_entity(view->session, A,
			      session_ranking(view->session)->rows[state->sort][row]);
}

static void draw_distance(const struct view *view, struct row_entity entity, bool velocity,
			  struct pen *pen)
{
	const struct deltas_state *state = view->state;
	const struct comparison *comparison = session_comparison(view->session);
	const struct deltas *deltas = velocity ? &comparison->velocity : &comparison->position;
	bool marked =
		comparison->marks[entity.index[A]] & (velocity ? MARK_VELOCITY : MARK_POSITION);
	double distance = session_distance(view->session, entity, velocity);

	if (marked)
		draw_number(pen, PLAIN, NUMBER_CELLS, distance);
	else
		pen_column(pen, QUIET, NUMBER_CELLS, "·");
	pen_bar(pen, velocity ? ACCENT : CHANGED, state->bar_cells,
		marked ? distance / deltas->items[0].size : 0);
}

static void deltas_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct deltas_state *state = view->state;
	const struct comparison *comparison = session_comparison(view->session);
	struct row_entity entity = deltas_entity(view, row);
	uint32_t index = entity.index[A];

	draw_record(pen, state->columns, comparison->a, index, PLAIN);
	draw_distance(view, entity, false, pen);
	draw_distance(view, entity, true, pen);
	if (comparison->marks[index] & MARK_RETYPED)
		pen_printf(pen, BAD, "now %s ",
			   text_short_id(fork_type(comparison->b, entity.index[B])));
	for (enum riding_role role = 0; role < RIDING_ROLE_COUNT; role++)
		if (riding_differs(comparison, index, role))
			pen_printf(pen, BAD, "%s ", riding_role_name(role));
	if (comparison->marks[index] & MARK_NBT) {
		const struct nbt_delta *nbt =
			&comparison->nbt[session_ranking(view->session)->nbt_of[index]];

		pen_text(pen, CHANGED, nbt->path && *nbt->path ? nbt->path : "(as text)");
		if (nbt->changes > 1)
			pen_printf(pen, QUIET, " +%u", nbt->changes - 1);
	}
}

static void draw_change(const struct view *view, struct row_entity entity, enum record_flag which,
			struct pen pen)
{
	const struct record *a = session_record(view->session, entity, A);
	const struct record *b = session_record(view->session, entity, B);
	int cells = MIN((pen_room(&pen) - 10) / 3, 30);

	pen_text(&pen, QUIET, which == RECORD_HAS_POS ? " position " : " velocity ");
	for (int axis = 0; axis < 3 && a->flags & b->flags & which; axis++) {
		struct pen column = pen_take(&pen, cells);
		double from = record_vector(a, which)[axis],
		       by = record_vector(b, which)[axis] - from;

		pen_printf(&column, PLAIN, "%s ", number_brief(from).text);
		if (by != 0)
			pen_printf(&column, CHANGED, "%+.6g", by);
	}
}

static void draw_title(const struct deltas_state *state, struct pen *pen, enum rank sort, int width,
		       const char *title)
{
	pen_column(pen, state->sort == sort ? ACCENT | BOLD : QUIET, width, "%s%s",
		   state->sort == sort ? "▾" : "", title);
}

static void deltas_draw(struct view *view, struct area body, struct pen *status)
{
	struct deltas_state *state = view->state;
	const struct comparison *comparison = session_comparison(view->session);
	struct pen titles = area_line(&body);

	if (!comparison) {
		g_autofree char *why = g_strdup_printf(
			"Deltas need two forks: %s opens the browser.", KEY_FOR(DELTAS, BROWSE));

		view_draw_rows(view, body, why);
		return;
	}
	state->columns = record_columns(view->session, body.width * 2 / 5, false);
	state->bar_cells = body.width * body.width / 1400;
	state->bar_cells = MIN(state->bar_cells, 20);
	pen_take(&titles, 1);
	draw_record_titles(&titles, state->columns, "uuid", QUIET);
	draw_title(state, &titles, BY_POSITION, NUMBER_CELLS, "Δpos");
	pen_take(&titles, state->bar_cells + 1);
	draw_title(state, &titles, BY_VELOCITY, NUMBER_CELLS, "Δvel");
	pen_take(&titles, state->bar_cells + 1);
	draw_title(state, &titles, BY_NBT, -NUMBER_CELLS, "NBT");
	if (view_row(view) != NO_ROW && body.height > 8) {
		struct area detail = area_bottom(&body, 3);

		area_rule(&detail, "From A, and the change in B");
		draw_change(view, view_entity(view, view_row(view)), RECORD_HAS_POS,
			    area_line(&detail));
		draw_change(view, view_entity(view, view_row(view)), RECORD_HAS_VEL,
			    area_line(&detail));
	}
	view_draw_rows(view, body, "No entity that is in both runs has changed.");
	view_draw_place(view, status);
	pen_printf(status, PLAIN, " %zu in position · %zu in velocity · %zu in NBT",
		   comparison->position.count, comparison->velocity.count, comparison->nbt_count);
	if (comparison->riding_count)
		pen_printf(status, PLAIN, " · %zu in riding", comparison->riding_count);
	if (state->sort == BY_INDEX)
		pen_text(status, ACCENT, " · in tick order");
}

static const enum action deltas_hints[] = {ACTION_OPEN,	  ACTION_SORT,	  ACTION_SEARCH,
					   ACTION_FILTER, ACTION_OPTIONS, ACTION_NONE};

static bool deltas_act(struct view *view, enum action action)
{
	struct deltas_state *state = view->state;

	if (action != ACTION_SORT || !session_comparison(view->session))
		return false;
	state->sort = (state->sort + 1) % RANK_COUNT;
	view_relist(view, 0);
	return true;
}

static char *deltas_path(const struct view *view, size_t row)
{
	const struct comparison *comparison = session_comparison(view->session);
	uint32_t index = deltas_entity(view, row).index[A];

	if (!(comparison->marks[index] & MARK_NBT))
		return NULL;
	return g_strdup(comparison->nbt[session_ranking(view->session)->nbt_of[index]].path);
}

const struct view_ops deltas_view = {
	.title = "Deltas",
	.key = TAB_DELTAS,
	.scope = SCOPE_DELTAS,
	.state_size = sizeof(struct deltas_state),
	.reset = deltas_reset,
	.row_count = deltas_row_count,
	.entity = deltas_entity,
	.draw = deltas_draw,
	.draw_row = deltas_draw_row,
	.fixed_hints = deltas_hints,
	.act = deltas_act,
	.path = deltas_path,
};
