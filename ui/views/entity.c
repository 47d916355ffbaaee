#include "base/number.h"
#include "base/text.h"
#include "compare/riding.h"
#include "ui/columns.h"
#include "ui/views/entity_tree.h"
#include "ui/views/views.h"

#define PREVIEW_TAGS 200  /* a folded tag that holds more than this is only counted */
#define PASSENGER_LINES 4 /* the seats of the largest vehicle */

struct entity {
	struct subject subject;
	enum side side; /* with `uuid`, how to find it again after a reload */
	struct uuid uuid;
	struct tree *tree; /* NULL until it is read */
	char *error;
	char *path; /* the keyed path of the cursor before a reload */
	int label_cells, value_cells;
};

struct reading {
	struct fork *forks[2];
	struct comparison *comparison;
	struct subject subject;
	struct tree *tree;
};

static bool reading_work(void *data, struct task *task, GError **error)
{
	struct reading *reading = data;

	(void)task;
	reading->tree = tree_new(reading->forks, reading->subject, reading->comparison, error);
	return reading->tree != NULL;
}

static size_t entity_row_count(const struct view *view)
{
	const struct entity *entity = view->state;

	return entity->tree ? entity->tree->rows->len : 0;
}

static const struct node *node_of(const struct view *view, size_t row)
{
	return tree_row(((struct entity *)view->state)->tree, row);
}

static bool entity_differs(const struct view *view, size_t row)
{
	const struct node *node = node_of(view, row);

	return node->differs || (node->holds_difference && !node->open);
}

static void reading_done(void *owner, void *data, const GError *error)
{
	struct view *view = owner;
	struct entity *entity = view->state;

	if (error) {
		entity->error = g_strdup(error->message);
		return;
	}
	entity->tree = g_steal_pointer(&((struct reading *)data)->tree);
	view_go_to(view, entity->path ? tree_find(entity->tree, entity->path) : 0);
	for (size_t row = entity_row_count(view); !entity->path && row-- > 0;)
		if (entity_differs(view, row))
			view_go_to(view, row);
}

static void reading_free(void *data)
{
	struct reading *reading = data;

	for (int side = A; side <= B; side++)
		g_clear_pointer(&reading->forks[side], fork_unref);
	g_clear_pointer(&reading->comparison, comparison_unref);
	g_clear_pointer(&reading->tree, tree_free);
	g_free(reading);
}

static const struct job_ops reading_job = {
	.work = reading_work, .done = reading_done, .free = reading_free};

static void entity_clear(struct view *view)
{
	struct entity *entity = view->state;

	jobs_cancel(view->app->jobs, &reading_job);
	g_clear_pointer(&entity->tree, tree_free);
	g_clear_pointer(&entity->error, g_free);
	g_clear_pointer(&entity->path, g_free);
}

static void show(struct view *view, struct subject subject)
{
	struct entity *entity = view->state;
	struct app *app = view->app;
	struct reading *reading;

	entity_clear(view);
	entity->subject = subject;
	entity->side = subject_side(subject);
	if (subject.index[entity->side] == NO_INDEX) {
		entity->error = g_strdup("This entity is no longer in the fork.");
		return;
	}
	entity->uuid = app->forks[entity->side]->records[subject.index[entity->side]].uuid;
	reading = g_new0(struct reading, 1);
	reading->subject = subject;
	reading->comparison = app->comparison ? comparison_ref(app->comparison) : NULL;
	for (int side = A; side <= B && app->forks[side]; side++)
		reading->forks[side] = fork_ref(app->forks[side]);
	jobs_start(app->jobs, &reading_job, view, reading);
}

static void entity_reset(struct view *view)
{
	struct entity *entity = view->state;
	const struct fork *fork = view->app->forks[entity->side];
	char *path = view_row(view) != NO_ROW ? g_strdup(node_of(view, view_row(view))->keyed_path)
					      : NULL;

	show(view,
	     app_subject(view->app, entity->side, fork ? fork_find(fork, entity->uuid) : NO_INDEX));
	entity->path = path;
}

static bool is_branch(const struct nbt *tag)
{
	return nbt_is(tag, NBT_COMPOUND) || nbt_is_sequence(tag);
}

/* What is left of `budget` after counting the tags within. */
static int weigh(const struct nbt *tag, int budget)
{
	for (size_t i = 0; is_branch(tag) && i < tag->count && budget > 0; i++)
		budget = weigh(nbt_is_sequence(tag) ? tag->items[i] : tag->members[i].value,
			       budget - 1);
	return budget;
}

static void draw_value(const struct node *node, const struct nbt *tag, struct pen pen,
		       unsigned style)
{
	g_autofree char *text = NULL;

	if (!tag) {
		pen_text(&pen, QUIET, "(absent)");
	} else if (is_branch(tag) && (node->open || weigh(tag, PREVIEW_TAGS) <= 0)) {
		pen_printf(&pen, QUIET, "%s of %u", nbt_type_name(tag->type), tag->count);
	} else {
		text = snbt_print(tag);
		pen_text(&pen, style, text);
	}
}

static void entity_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct entity *entity = view->state;
	const struct node *node = node_of(view, row);
	bool differs = entity_differs(view, row);
	unsigned style = differs ? CHANGED | BOLD : PLAIN;
	struct pen label = pen_take(pen, entity->label_cells);

	pen_take(&label, MIN(2 * node->depth, entity->label_cells / 2));
	pen_text(&label, QUIET,
		 !tree_can_fold(entity->tree, row) ? "  "
		 : node->open			   ? "▾ "
						   : "▸ ");
	pen_text(&label, differs || node->holds_difference ? CHANGED : ACCENT, node->label);
	pen_text(pen, style, differs ? "≠ " : "  ");
	for (int side = A; side <= B; side++) {
		if (entity->subject.index[side] == NO_INDEX)
			continue;
		if (side == B && entity->subject.index[A] != NO_INDEX)
			pen_text(pen, QUIET, " │ ");
		draw_value(node, node->tags[side], pen_take(pen, entity->value_cells), style);
	}
}

static void entity_row_text(const struct view *view, size_t row, GString *out)
{
	const struct node *node = node_of(view, row);

	g_string_append(out, node->label);
	for (int side = A; side <= B && !node->open; side++)
		if (node->tags[side])
			snbt_append(g_string_append_c(out, ' '), node->tags[side], SNBT_AS_GAME);
}

static void draw_vector(struct area *area, const struct record *record, enum record_flag which,
			bool differs)
{
	const double *vector = record_vector(record, which);
	struct pen pen = area_line(area);

	for (int axis = 0; axis < 3 && record->flags & which; axis++)
		pen_printf(&pen, differs ? CHANGED : PLAIN, "%s ", number_brief(vector[axis]).text);
}

static void draw_side(const struct view *view, enum side side, struct area area)
{
	const struct entity *entity = view->state;
	struct fork *const *forks = view->app->forks;
	uint32_t index = entity->subject.index[side];
	struct pen pen = area_line(&area);

	pen_printf(&pen, side_style(side) | BOLD, "%s ", side_letter(side));
	pen_printf(&pen, QUIET, "#%u ", index);
	pen_text(&pen, BOLD, text_short_id(fork_type(forks[side], index)));
	if (forks[side]->dimensions)
		pen_printf(&pen, PLAIN, " in %s",
			   text_short_id(fork_record_dimension(forks[side], index)));
	if (forks[B] && entity->subject.index[!side] == NO_INDEX)
		pen_printf(&pen, BAD | BOLD, "  only in %s", side_letter(side));
	draw_vector(&area, &forks[side]->records[index], RECORD_HAS_POS,
		    subject_distance(forks, entity->subject, false) > 0);
	draw_vector(&area, &forks[side]->records[index], RECORD_HAS_VEL,
		    subject_distance(forks, entity->subject, true) > 0);
}

static bool role_differs(const struct view *view, enum riding_role role)
{
	const uint32_t *index = ((struct entity *)view->state)->subject.index;

	return view->app->comparison && index[A] != NO_INDEX && index[B] != NO_INDEX &&
	       riding_differs(view->app->comparison, index[A], role);
}

static size_t count_in_role(const struct view *view, enum side side, enum riding_role role)
{
	uint32_t index = ((struct entity *)view->state)->subject.index[side], record;
	size_t count = 0;

	while (index != NO_INDEX && riding_get(view->app->forks[side], index, role, count, &record))
		count++;
	return count;
}

static void draw_in_role(const struct view *view, enum side side, enum riding_role role, size_t nth,
			 struct pen pen)
{
	const struct entity *entity = view->state;
	const struct fork *fork = view->app->forks[side];
	unsigned style = role_differs(view, role) ? CHANGED | BOLD : PLAIN;
	uint32_t record;
	const char *uuid = riding_get(fork, entity->subject.index[side], role, nth, &record);

	if (!uuid) {
		pen_text(&pen, QUIET, nth ? "" : "(none)");
	} else if (record == NO_INDEX) {
		pen_text(&pen, style, "player? ");
		pen_text(&pen, style, uuid);
	} else {
		pen_printf(&pen, style, "#%u %s", record, text_short_id(fork_type(fork, record)));
		if (role == RIDING_VEHICLE && side == entity->side)
			pen_text(&pen, QUIET, "; v opens it");
	}
}

/* A line for each entity in the role, as far as there is room, and none if there is none. */
static void draw_role(const struct view *view, enum riding_role role, struct area *body)
{
	const struct entity *entity = view->state;
	size_t in_a = count_in_role(view, A, role), in_b = count_in_role(view, B, role);
	size_t count = MAX(in_a, in_b), shown = MIN(count, PASSENGER_LINES);

	for (size_t nth = 0; nth < shown; nth++) {
		struct pen pen = area_line(body), label = pen_take(&pen, entity->label_cells + 1);

		if (nth == 0)
			pen_text(&label, QUIET, role == RIDING_VEHICLE ? "   rides" : "   carries");
		else if (nth + 1 == shown && shown < count)
			pen_printf(&label, QUIET, "   (%zu more)", count - shown);
		pen_text(&pen, CHANGED | BOLD, nth == 0 && role_differs(view, role) ? "≠ " : "  ");
		for (int side = A; side <= B; side++)
			if (entity->subject.index[side] != NO_INDEX) {
				draw_in_role(view, side, role, nth,
					     pen_take(&pen, entity->value_cells));
				pen_take(&pen, 3);
			}
	}
}

static void draw_heading(const struct view *view, struct area *body)
{
	static const char *const labels[] = {"record", "position", "velocity"};
	const struct entity *entity = view->state;
	const struct fork *fork = view->app->forks[entity->side];
	uint32_t index = entity->subject.index[entity->side];
	struct area top, margin;

	area_rule(body, FORK_UUID(fork, index));
	top = area_top(body, G_N_ELEMENTS(labels));
	margin = area_left(&top, entity->label_cells + 3);
	for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
		struct pen pen = area_line(&margin);

		pen_printf(&pen, QUIET, "   %s", labels[i]);
	}
	for (int side = A; side <= B; side++)
		if (entity->subject.index[side] != NO_INDEX) {
			draw_side(view, side, area_left(&top, entity->value_cells));
			area_left(&top, 3);
		}
	draw_role(view, RIDING_VEHICLE, body);
	draw_role(view, RIDING_PASSENGERS, body);
	area_rule(body, "NBT");
}

static void entity_draw(struct view *view, struct area body, struct pen *status)
{
	struct entity *entity = view->state;
	bool both = entity->subject.index[A] != NO_INDEX && entity->subject.index[B] != NO_INDEX;
	const struct tree *tree = entity->tree;

	entity->label_cells = CLAMP(body.width / 4, 8, 40) + (both ? 0 : 6);
	entity->value_cells = (body.width - entity->label_cells - (both ? 6 : 4)) / (both ? 2 : 1);
	if (entity->subject.index[entity->side] != NO_INDEX)
		draw_heading(view, &body);
	if (tree && tree->problem)
		area_paragraph(&body, BAD, tree->problem);
	view_draw_rows(view, body, entity->error ? entity->error : tree ? "No NBT." : "");
	if (tree && both) {
		size_t count = tree->differences + role_differs(view, RIDING_VEHICLE) +
			       role_differs(view, RIDING_PASSENGERS);

		pen_end(status, count ? CHANGED : GOOD, " %zu %s ", count,
			text_plural(count, "difference", "differences"));
	}
	if (view_row(view) != NO_ROW) {
		const struct node *node = node_of(view, view_row(view));

		pen_printf(status, PLAIN, " %s", node->path);
		pen_printf(status, QUIET, "  %s",
			   nbt_type_name(node->tags[node->tags[A] ? A : B]->type));
	}
}

static void fold_or_leave(struct view *view, size_t row)
{
	int depth = node_of(view, row)->depth;

	if (node_of(view, row)->open) {
		tree_fold(((struct entity *)view->state)->tree, row, false);
		return;
	}
	while (depth > 0 && node_of(view, row)->depth >= depth)
		row--;
	view_go_to(view, row);
}

static uint32_t vehicle_of(const struct view *view)
{
	const struct entity *entity = view->state;
	uint32_t index = entity->subject.index[entity->side], vehicle;

	return index != NO_INDEX && fork_vehicle(view->app->forks[entity->side], index, &vehicle)
		       ? vehicle
		       : NO_INDEX;
}

static bool entity_act(struct view *view, enum action action)
{
	struct entity *entity = view->state;
	size_t row = view_row(view);
	const struct node *node = row != NO_ROW ? node_of(view, row) : NULL;
	g_autofree char *value = NULL;

	if (action == ACTION_VEHICLE && vehicle_of(view) != NO_INDEX) {
		show(view, app_subject(view->app, entity->side, vehicle_of(view)));
		return true;
	}
	switch (node ? action : ACTION_NONE) {
	case ACTION_OPEN:
	case ACTION_RIGHT:
		tree_fold(entity->tree, row, action == ACTION_RIGHT || !node->open);
		return true;
	case ACTION_LEFT:
		fold_or_leave(view, row);
		return true;
	case ACTION_UNFOLD_ALL:
	case ACTION_FOLD_ALL:
		tree_fold_all(entity->tree, action == ACTION_UNFOLD_ALL);
		view_go_to(view, tree_find(entity->tree, node->keyed_path));
		return true;
	case ACTION_COPY_VALUE:
		value = snbt_print(node->tags[node->tags[A] ? A : B]);
		app_copy(view->app, value);
		return true;
	default:
		return false;
	}
}

static char *entity_copy(const struct view *view, size_t row)
{
	return g_strdup(node_of(view, row)->path);
}

static const enum action *entity_hints(const struct view *view)
{
	static const enum action hints[] = {ACTION_VEHICLE,    ACTION_OPEN, ACTION_NEXT_DIFFERENCE,
					    ACTION_UNFOLD_ALL, ACTION_COPY, ACTION_SEARCH,
					    ACTION_NONE};

	return hints + (vehicle_of(view) == NO_INDEX);
}

static const struct view_ops entity_view = {
	.title = "Entity",
	.scope = SCOPE_ENTITY,
	.state_size = sizeof(struct entity),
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
};

void entity_open(struct app *app, struct subject subject)
{
	if (subject.index[subject_side(subject)] != NO_INDEX)
		show(app_push(app, &entity_view), subject);
}
