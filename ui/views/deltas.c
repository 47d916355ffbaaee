/* The Deltas view has a row for each finding, in an order of the user's choice. */
#include "ui/views/finding_list.h"
#include "ui/views/views.h"

#define NUMBER_CELLS 8
#define UUID_CELLS 8
#define DETAIL_LINES 3
#define WIDE_LIST 110 /* from which there is room for both distances, and for places */

struct deltas_state {
	enum rank sort;
	struct finding_list list;
	int index_cells, bar_cells;
	bool shows_position, shows_velocity, shows_place;
};

static void deltas_reset(struct view *view)
{
	finding_list_reset(&((struct deltas_state *)view->state)->list, view);
	view_go_to(view, 0);
}

static void deltas_clear(struct view *view)
{
	finding_list_clear(&((struct deltas_state *)view->state)->list);
}

static size_t deltas_row_count(const struct view *view)
{
	const struct comparison *comparison = session_comparison(view->session);

	return comparison ? comparison->finding_count : 0;
}

static const struct finding *finding_at(const struct view *view, size_t row)
{
	const struct deltas_state *state = view->state;
	uint32_t place = session_ranking(view->session)->rows[state->sort][row];

	return &session_comparison(view->session)->findings[place];
}

static struct row_entity deltas_entity(const struct view *view, size_t row)
{
	return finding_entity(finding_at(view, row));
}

/* Every row is a difference. */
static bool deltas_differs(const struct view *view, size_t row)
{
	return row < deltas_row_count(view);
}

static void draw_distance(const struct view *view, struct row_entity entity, bool velocity,
			  struct pen *pen)
{
	const struct deltas_state *state = view->state;
	const struct comparison *comparison = session_comparison(view->session);
	const struct deltas *deltas = velocity ? &comparison->velocity : &comparison->position;
	bool marked =
		entity.index[A] != NO_INDEX &&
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
	const struct finding *finding = finding_at(view, row);
	struct row_entity entity = finding_entity(finding);
	enum side side = row_entity_side(entity);

	finding_draw_mark(finding, pen);
	pen_column(pen, QUIET, state->index_cells, "%u", entity.index[side]);
	pen_column(pen, PLAIN, -UUID_CELLS, "%.*s", UUID_CELLS,
		   FORK_UUID(session_fork(view->session, side), entity.index[side]));
	finding_list_draw_title(&state->list, finding, view->session, pen);
	if (state->shows_position)
		draw_distance(view, entity, false, pen);
	if (state->shows_velocity)
		draw_distance(view, entity, true, pen);
	finding_list_draw_change(&state->list, finding, state->shows_place, pen);
}

/* Draws A's vector, and B's if that is another. */
static void draw_vectors(const struct view *view, struct row_entity entity, bool velocity,
			 struct pen pen)
{
	enum record_flag which = velocity ? RECORD_HAS_VEL : RECORD_HAS_POS;
	bool differs = session_distance(view->session, entity, velocity) > 0;
	enum side first = row_entity_side(entity), last = differs ? B : first;

	pen_text(&pen, QUIET, velocity ? " velocity " : " position ");
	for (enum side side = first; side <= last; side++) {
		const struct record *record = session_record(view->session, entity, side);
		unsigned style = side == first ? PLAIN : CHANGED;
		struct pen part;

		pen_text(&pen, QUIET, side == first ? "" : " → ");
		part = pen;
		if (side != last)
			part.right -= (pen_room(&pen) + 3) / 2;
		if (record->flags & which && velocity)
			draw_velocity(&part, style, record->vel);
		else if (record->flags & which)
			draw_place(&part, style, record->pos);
		pen.x = part.x;
	}
}

static void draw_title(const struct deltas_state *state, struct pen *pen, enum rank sort, int width,
		       const char *title)
{
	pen_column(pen, state->sort == sort ? ACCENT | BOLD : QUIET, width, "%s%s",
		   state->sort == sort ? "▾" : "", title);
}

static void draw_titles(const struct deltas_state *state, struct pen pen)
{
	pen_take(&pen, 3);
	pen_column(&pen, state->sort == BY_INDEX ? ACCENT | BOLD : QUIET, state->index_cells, "#");
	pen_column(&pen, QUIET, -UUID_CELLS, "uuid");
	pen_column(&pen, QUIET, -state->list.title_cells - 1, "entity");
	if (state->shows_position) {
		draw_title(state, &pen, BY_POSITION, NUMBER_CELLS, "Δpos");
		pen_take(&pen, state->bar_cells + 1);
	}
	if (state->shows_velocity) {
		draw_title(state, &pen, BY_VELOCITY, NUMBER_CELLS, "Δvel");
		pen_take(&pen, state->bar_cells + 1);
	}
	draw_title(state, &pen, BY_FINDING, -pen_room(&pen), "what happened");
}

/* A narrow list has a column of distances only while it is sorted by them. */
static void choose_columns(struct view *view, struct area list)
{
	struct deltas_state *state = view->state;
	const struct comparison *comparison = session_comparison(view->session);
	size_t count = view_count(view), near = MIN(view->cursor, count), page = list.height;
	bool wide = list.width >= WIDE_LIST;

	state->index_cells = index_cells(MAX(comparison->a->count, comparison->b->count));
	state->bar_cells = MIN(list.width / 16, 20);
	state->shows_position = state->sort == BY_POSITION || (wide && comparison->position.count);
	state->shows_velocity = state->sort == BY_VELOCITY || (wide && comparison->velocity.count);
	state->shows_place = wide;
	for (size_t place = near - MIN(near, page); place < MIN(near + page, count); place++)
		finding_list_prepare(&state->list, finding_at(view, view_row_at(view, place)),
				     list.width * 3 / 10);
}

static void deltas_draw(struct view *view, struct area body, struct pen *status)
{
	struct deltas_state *state = view->state;
	const struct comparison *comparison = session_comparison(view->session);
	size_t row = view_row(view);

	if (!comparison) {
		g_autofree char *why = g_strdup_printf(
			"Deltas need two forks: %s opens the browser.", KEY_FOR(DELTAS, BROWSE));

		view_draw_rows(view, body, why);
		return;
	}
	if (row != NO_ROW)
		finding_list_draw_pane(&state->list, finding_at(view, row), &body);
	choose_columns(view, body);
	draw_titles(state, area_line(&body));
	if (row != NO_ROW && body.height > 8) {
		struct area detail = area_bottom(&body, DETAIL_LINES);

		area_rule(&detail, NULL);
		draw_vectors(view, deltas_entity(view, row), false, area_line(&detail));
		draw_vectors(view, deltas_entity(view, row), true, area_line(&detail));
	}
	view_draw_rows(view, body,
		       comparison->awaits_nbt
			       ? "No entity differs so far, but NBT has not been compared."
			       : "No entity differs.");
	descriptions_fetch(state->list.descriptions);
	view_draw_place(view, status);
	pen_printf(status, PLAIN, " %zu in position · %zu in velocity", comparison->position.count,
		   comparison->velocity.count);
	if (comparison->awaits_nbt || comparison->options.no_nbt)
		pen_text(status, PLAIN, " · NBT unread");
	else
		pen_printf(status, PLAIN, " · %zu in NBT", comparison->nbt_count);
	if (comparison->riding_count)
		pen_printf(status, PLAIN, " · %zu in riding", comparison->riding_count);
	if (state->sort == BY_INDEX)
		pen_text(status, ACCENT, " · in tick order");
}

static const enum action deltas_hints[] = {ACTION_OPEN,	  ACTION_SORT,	 ACTION_IGNORE,
					   ACTION_SEARCH, ACTION_FILTER, ACTION_OPTIONS,
					   ACTION_NONE};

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
	return finding_list_path(&((struct deltas_state *)view->state)->list,
				 finding_at(view, row));
}

const struct view_ops deltas_view = {
	.title = "Deltas",
	.key = TAB_DELTAS,
	.scope = SCOPE_DELTAS,
	.state_size = sizeof(struct deltas_state),
	.reset = deltas_reset,
	.clear = deltas_clear,
	.differs = deltas_differs,
	.row_count = deltas_row_count,
	.entity = deltas_entity,
	.draw = deltas_draw,
	.draw_row = deltas_draw_row,
	.fixed_hints = deltas_hints,
	.act = deltas_act,
	.path = deltas_path,
};
