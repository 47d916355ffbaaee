/* The Entity overlay shows one entity's record and NBT, with A beside B. */
#include "base/text.h"
#include "compare/riding.h"
#include "ui/views/tree_rows.h"
#include "ui/views/views.h"

#define PASSENGER_LINES 4 /* the seats of the largest vehicle */

struct entity_state {
	struct row_entity entity;
	enum side side; /* with `uuid`, how to find it again after a reload */
	struct uuid uuid;
	struct tree *tree; /* NULL until it is read */
	char *error;
	struct tree *earlier; /* the tree before the forks changed, or NULL */
	const char *path;     /* the keyed path of the cursor in that tree, or NULL */
	struct tree_columns columns;
};

static size_t entity_row_count(const struct view *view)
{
	const struct entity_state *state = view->state;

	return state->tree ? state->tree->rows->len : 0;
}

static const struct tree_node *node_of(const struct view *view, size_t row)
{
	return tree_row(((struct entity_state *)view->state)->tree, row);
}

static bool entity_differs(const struct view *view, size_t row)
{
	return tree_row_differs(((struct entity_state *)view->state)->tree, row);
}

static void tree_read(void *owner, void *data, const GError *error)
{
	struct view *view = owner;
	struct entity_state *state = view->state;

	if (error) {
		state->error = g_strdup(error->message);
		return;
	}
	state->tree = g_steal_pointer(&((struct tree_request *)data)->tree);
	if (state->earlier)
		tree_copy_folds(state->tree, state->earlier);
	view_go_to(view, state->path ? tree_find(state->tree, state->path)
				     : tree_first_difference(state->tree));
}

static const struct job_ops tree_job = {
	.work = tree_request_work, .done = tree_read, .free = tree_request_free};

static void entity_clear(struct view *view)
{
	struct entity_state *state = view->state;

	jobs_cancel(view->app->jobs, &tree_job);
	g_clear_pointer(&state->tree, tree_free);
	g_clear_pointer(&state->error, g_free);
	g_clear_pointer(&state->earlier, tree_free);
	state->path = NULL;
}

static void show(struct view *view, struct row_entity entity)
{
	struct entity_state *state = view->state;
	struct app *app = view->app;

	entity_clear(view);
	state->entity = entity;
	state->side = row_entity_side(entity);
	if (entity.index[state->side] == NO_INDEX) {
		state->error = g_strdup("This entity is no longer in the fork.");
		return;
	}
	state->uuid = session_record(view->session, entity, state->side)->uuid;
	jobs_start(app->jobs, &tree_job, view, tree_request_new(app->session, entity));
}

static void entity_reset(struct view *view)
{
	struct entity_state *state = view->state;
	size_t row = view_row(view);
	const char *path = row != NO_ROW ? node_of(view, row)->keyed_path : NULL;
	struct tree *earlier = g_steal_pointer(&state->tree);

	/* The last forks lacked the entity, or were replaced before it was read. */
	if (!earlier) {
		earlier = g_steal_pointer(&state->earlier);
		path = state->path;
	}
	show(view, session_find(view->session, state->side, state->uuid));
	state->earlier = earlier;
	state->path = path;
}

static void entity_open(struct view *view, const struct view *under)
{
	show(view, view_entity(under, view_row(under)));
}

static void entity_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct entity_state *state = view->state;

	tree_row_draw(state->tree, row, state->columns, pen);
}

static void entity_row_text(const struct view *view, size_t row, GString *out)
{
	tree_row_text(((struct entity_state *)view->state)->tree, row, out);
}

static void draw_vector(struct area *area, const struct record *record, enum record_flag which,
			bool differs)
{
	const double *vector = record_vector(record, which);
	struct pen pen = area_line(area);

	if (!(record->flags & which))
		return;
	if (which == RECORD_HAS_POS)
		draw_place(&pen, differs ? CHANGED : PLAIN, vector);
	else
		draw_velocity(&pen, differs ? CHANGED : PLAIN, vector);
}

static void draw_side(const struct view *view, enum side side, struct area area)
{
	const struct entity_state *state = view->state;
	const struct fork *fork = session_fork(view->session, side);
	uint32_t index = state->entity.index[side];
	struct pen pen = area_line(&area);

	pen_printf(&pen, side_style(side) | BOLD, "%s ", side_letter(side));
	pen_printf(&pen, QUIET, "#%u ", index);
	pen_text(&pen, BOLD,
		 state->tree ? state->tree->titles[side] : text_short_id(fork_type(fork, index)));
	if (fork->dimensions)
		pen_printf(&pen, PLAIN, " in %s",
			   text_short_id(fork_record_dimension(fork, index)));
	if (session_comparison(view->session) && state->entity.index[!side] == NO_INDEX)
		pen_printf(&pen, BAD | BOLD, "  only in %s", side_letter(side));
	draw_vector(&area, &fork->records[index], RECORD_HAS_POS,
		    session_distance(view->session, state->entity, false) > 0);
	draw_vector(&area, &fork->records[index], RECORD_HAS_VEL,
		    session_distance(view->session, state->entity, true) > 0);
}

static bool role_differs(const struct view *view, enum riding_role role)
{
	const uint32_t *index = ((struct entity_state *)view->state)->entity.index;

	return session_comparison(view->session) && index[A] != NO_INDEX && index[B] != NO_INDEX &&
	       riding_differs(session_comparison(view->session), index[A], role);
}

static size_t count_in_role(const struct view *view, enum side side, enum riding_role role)
{
	uint32_t index = ((struct entity_state *)view->state)->entity.index[side], record;
	size_t count = 0;

	while (index != NO_INDEX &&
	       riding_get(session_fork(view->session, side), index, role, count, &record))
		count++;
	return count;
}

static void draw_in_role(const struct view *view, enum side side, enum riding_role role, size_t nth,
			 struct pen pen)
{
	const struct entity_state *state = view->state;
	const struct fork *fork = session_fork(view->session, side);
	unsigned style = role_differs(view, role) ? CHANGED | BOLD : PLAIN;
	uint32_t record;
	const char *uuid = riding_get(fork, state->entity.index[side], role, nth, &record);

	if (!uuid) {
		pen_text(&pen, QUIET, nth ? "" : "(none)");
	} else if (record == NO_INDEX) {
		pen_text(&pen, style, "player? ");
		pen_text(&pen, style, uuid);
	} else {
		pen_printf(&pen, style, "#%u %s", record, text_short_id(fork_type(fork, record)));
		if (role == RIDING_VEHICLE && side == state->side)
			pen_printf(&pen, QUIET, "; %s opens it", KEY_FOR(ENTITY, VEHICLE));
	}
}

/* Draws a line for each entity in the role, as far as there is room. */
static void draw_role(const struct view *view, enum riding_role role, struct area *body)
{
	const struct entity_state *state = view->state;
	size_t in_a = count_in_role(view, A, role), in_b = count_in_role(view, B, role);
	size_t count = MAX(in_a, in_b), shown = MIN(count, PASSENGER_LINES);

	for (size_t nth = 0; nth < shown; nth++) {
		struct pen pen = area_line(body),
			   label = pen_take(&pen, state->columns.label_cells + 1);

		if (nth == 0)
			pen_text(&label, QUIET, role == RIDING_VEHICLE ? "   rides" : "   carries");
		else if (nth + 1 == shown && shown < count)
			pen_printf(&label, QUIET, "   (%zu more)", count - shown);
		pen_text(&pen, CHANGED | BOLD, nth == 0 && role_differs(view, role) ? "≠ " : "  ");
		for (int side = A; side <= B; side++)
			if (state->entity.index[side] != NO_INDEX) {
				draw_in_role(view, side, role, nth,
					     pen_take(&pen, state->columns.value_cells));
				pen_take(&pen, 3);
			}
	}
}

static void draw_heading(const struct view *view, struct area *body)
{
	static const char *const labels[] = {"record", "position", "velocity"};
	const struct entity_state *state = view->state;
	const struct fork *fork = session_fork(view->session, state->side);
	uint32_t index = state->entity.index[state->side];
	struct area top, margin;

	area_rule(body, FORK_UUID(fork, index));
	top = area_top(body, G_N_ELEMENTS(labels));
	margin = area_left(&top, state->columns.label_cells + 3);
	for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
		struct pen pen = area_line(&margin);

		pen_printf(&pen, QUIET, "   %s", labels[i]);
	}
	for (int side = A; side <= B; side++)
		if (state->entity.index[side] != NO_INDEX) {
			draw_side(view, side, area_left(&top, state->columns.value_cells));
			area_left(&top, 3);
		}
	draw_role(view, RIDING_VEHICLE, body);
	draw_role(view, RIDING_PASSENGERS, body);
	area_rule(body, "NBT");
}

static void entity_draw(struct view *view, struct area body, struct pen *status)
{
	struct entity_state *state = view->state;
	bool both = state->entity.index[A] != NO_INDEX && state->entity.index[B] != NO_INDEX;
	const struct tree *tree = state->tree;
	const char *empty = tree ? "No NBT." : "";

	state->columns = tree_columns_for(body.width, state->entity.index[A] != NO_INDEX,
					  state->entity.index[B] != NO_INDEX);
	if (state->entity.index[state->side] != NO_INDEX)
		draw_heading(view, &body);
	if (tree && tree->problem)
		area_paragraph(&body, BAD, tree->problem);
	view_draw_rows(view, body, state->error ? state->error : empty);
	if (tree && both) {
		size_t count = tree->differences + role_differs(view, RIDING_VEHICLE) +
			       role_differs(view, RIDING_PASSENGERS);

		pen_end(status, count ? CHANGED : GOOD, " %zu %s ", count,
			text_plural(count, "difference", "differences"));
	}
	if (view_row(view) != NO_ROW)
		tree_row_draw_path(tree, view_row(view), status);
}

static uint32_t vehicle_of(const struct view *view)
{
	const struct entity_state *state = view->state;
	uint32_t index = state->entity.index[state->side], vehicle;

	return index != NO_INDEX && fork_vehicle(session_fork(view->session, state->side), index,
						 &vehicle)
		       ? vehicle
		       : NO_INDEX;
}

static bool entity_act(struct view *view, enum action action)
{
	struct entity_state *state = view->state;

	if (action == ACTION_VEHICLE && vehicle_of(view) != NO_INDEX) {
		show(view, session_entity(view->session, state->side, vehicle_of(view)));
		return true;
	}
	return tree_act(state->tree, view, action);
}

static char *entity_copy(const struct view *view, size_t row)
{
	return g_strdup(node_of(view, row)->path);
}

/* NBT that is shown as text has no paths. */
static char *entity_path(const struct view *view, size_t row)
{
	return ((struct entity_state *)view->state)->tree->problem ? NULL : entity_copy(view, row);
}

static const enum action *entity_hints(const struct view *view)
{
	static const enum action hints[] = {ACTION_VEHICLE,    ACTION_OPEN, ACTION_NEXT_DIFFERENCE,
					    ACTION_UNFOLD_ALL, ACTION_COPY, ACTION_SEARCH,
					    ACTION_NONE};

	return hints + (vehicle_of(view) == NO_INDEX);
}

const struct view_ops entity_details_view = {
	.title = "Entity",
	.scope = SCOPE_ENTITY,
	.state_size = sizeof(struct entity_state),
	.open = entity_open,
	.reset = entity_reset,
	.clear = entity_clear,
	.row_count = entity_row_count,
	.row_text = entity_row_text,
	.differs = entity_differs,
	.draw = entity_draw,
	.draw_row = entity_draw_row,
	.hints = entity_hints,
	.act = entity_act,
	.copy = entity_copy,
	.path = entity_path,
};
