/* The Timeline lists each entity where two runs first differ in it, or one run's births and deaths.
 */
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "ui/stepping.h"
#include "ui/views/timeline_draw.h"
#include "ui/views/views.h"

#define AWAY " away"
#define AWAY_CELLS ((int)sizeof(AWAY) - 1)
#define UUID_CELLS 8
#define FEWEST_TITLE_CELLS 6
#define HEIGHT_FOR_PLOT 9 /* with less below the counts, the list has it all */
#define MOST_PLOT_LINES 17
#define TELLING_VALUE (-1)

struct timeline_state {
	unsigned reading; /* the session_run_readings that the rest is about */
	struct series *series;
	size_t series_row;
	int value;	 /* the one that is plotted, or TELLING_VALUE */
	size_t measured; /* how many rows `title_cells` and `near_cells` allow for */
	int title_cells, near_cells;
	int step_cells, shown_title_cells, shown_near_cells; /* as last drawn */
	bool opens; /* the entity under the cursor is to be opened when its step has arrived */
};

static const struct spread_entry *entry_at(const struct view *view, size_t row)
{
	return &g_array_index(session_timeline(view->session)->entries, struct spread_entry, row);
}

static size_t timeline_row_count(const struct view *view)
{
	const struct timeline *timeline = session_timeline(view->session);

	return timeline ? timeline->entries->len : 0;
}

static struct row_entity timeline_entity(const struct view *view, size_t row)
{
	return session_find(view->session, A, entry_at(view, row)->id);
}

static void timeline_row_text(const struct view *view, size_t row, GString *out)
{
	const struct spread_entry *entry = entry_at(view, row);

	g_string_append_printf(out, "%s %s %s", entry->uuid, entry->title, entry->change);
}

/* The first row of each step is a stop for the keys that go from difference to difference. */
static bool timeline_differs(const struct view *view, size_t row)
{
	return !row || entry_at(view, row - 1)->step != entry_at(view, row)->step;
}

static char *timeline_copy(const struct view *view, size_t row)
{
	return g_strdup(entry_at(view, row)->uuid);
}

static char *timeline_path(const struct view *view, size_t row)
{
	return g_strdup(entry_at(view, row)->path);
}

/* For g_free: ", 0.4", or nothing where the distance is not known. */
static char *describe_distance(double distance)
{
	if (!(distance >= 0))
		return g_strdup("");
	return g_strdup_printf(distance < 100 ? ", %.1f" : ", %.0f", distance);
}

/* Draws the start of `text` that fits and leaves `kept` cells. */
static void draw_leaving(struct pen *pen, unsigned style, const char *text, int kept)
{
	struct pen part = pen_take(pen, MIN(text_cells(text), pen_room(pen) - kept));

	pen_text(&part, style, text);
}

static void draw_near(const struct view *view, const struct spread_entry *entry, struct pen pen)
{
	g_autofree char *distance = describe_distance(entry->distance);
	const struct spread_entry *near = entry_at(view, entry->near);
	bool fits = text_cells(near->title) + text_cells(distance) + AWAY_CELLS <= pen_room(&pen);

	draw_leaving(&pen, PLAIN, fits ? near->title : text_short_id(near->type),
		     text_cells(distance));
	pen_text(&pen, QUIET, distance);
	if (*distance && pen_room(&pen) >= AWAY_CELLS)
		pen_text(&pen, QUIET, AWAY);
}

/* A name says more than a type, so the type is cut first. */
static void draw_title(const struct spread_entry *entry, unsigned style, struct pen pen)
{
	const char *type = text_short_id(entry->type);
	const char *name = entry->title;

	if (g_str_has_prefix(name, type)) {
		name += strlen(type);
		draw_leaving(&pen, style, type,
			     MIN(text_cells(name), pen_room(&pen) - FEWEST_TITLE_CELLS));
	}
	pen_text(&pen, style, name);
}

static unsigned change_style(enum finding_kind kind)
{
	if (kind == FINDING_GONE)
		return BAD;
	return kind == FINDING_NEW ? GOOD : CHANGED;
}

static void timeline_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct timeline_state *state = view->state;
	const struct spread_entry *entry = entry_at(view, row);
	bool now = entry->step == session_step(view->session);
	int near_cells = entry->near != NO_INDEX ? state->shown_near_cells : 0;
	struct pen change;

	pen_column(pen, now ? ACCENT | BOLD : PLAIN, state->step_cells, "%" PRId64, entry->step);
	pen_column(pen, QUIET, -UUID_CELLS, "%.*s", UUID_CELLS, entry->uuid);
	draw_title(entry, now ? BOLD : PLAIN, pen_take(pen, state->shown_title_cells));
	pen_take(pen, 2);
	change = pen_take(pen, pen_room(pen) - near_cells - 1);
	pen_text(&change, change_style(entry->kind), entry->change);
	pen_take(pen, 1);
	if (near_cells)
		draw_near(view, entry, *pen);
}

/* The columns allow for every row, so that they keep still in scrolling. */
static void fit_columns(struct view *view, int width)
{
	struct timeline_state *state = view->state;
	gint64 deadline = g_get_monotonic_time() + APP_SLICE_MICROSECONDS;

	while (state->measured < timeline_row_count(view) && g_get_monotonic_time() < deadline) {
		const struct spread_entry *entry = entry_at(view, state->measured++);
		g_autofree char *distance = describe_distance(entry->distance);

		state->title_cells = MAX(state->title_cells, text_cells(entry->title));
		if (entry->near != NO_INDEX)
			state->near_cells = MAX(state->near_cells,
						text_cells(entry_at(view, entry->near)->title) +
							text_cells(distance) + AWAY_CELLS);
	}
	state->step_cells =
		MAX(index_cells(timeline_last_step(session_timeline(view->session)) + 1), 4);
	state->shown_title_cells = MAX(MIN(state->title_cells, width * 9 / 40), FEWEST_TITLE_CELLS);
	state->shown_near_cells = MIN(state->near_cells, width / 4);
}

static void draw_titles(const struct view *view, struct pen pen)
{
	const struct timeline_state *state = view->state;

	pen_column(&pen, QUIET, state->step_cells + 1, "step");
	pen_column(&pen, QUIET, -(UUID_CELLS + state->shown_title_cells + 2), "entity");
	if (state->shown_near_cells)
		pen_end(&pen, QUIET, "%-*s", state->shown_near_cells, "near");
	pen_text(&pen, QUIET,
		 session_run(view->session, B) ? "first difference" : "birth or death");
}

static int plotted_value(const struct timeline_state *state)
{
	return state->value == TELLING_VALUE ? series_telling_value(state->series) : state->value;
}

static void draw_plot(struct view *view, struct area area)
{
	struct timeline_state *state = view->state;
	struct compare_options pairing = flags_compare(&view->app->options.flags);
	size_t row = view_row(view);
	g_autofree char *subject = NULL;

	if (row == NO_ROW || row != state->series_row)
		g_clear_pointer(&state->series, series_free);
	if (row == NO_ROW) {
		timeline_draw_entities(view->session, area);
		return;
	}
	if (!state->series) {
		state->series = series_new(view->app->jobs, entry_at(view, row));
		state->series_row = row;
		state->value = TELLING_VALUE;
	}
	series_fetch(state->series, session_timeline(view->session), &pairing);
	subject = g_strdup_printf("%.*s", UUID_CELLS, entry_at(view, row)->uuid);
	timeline_draw_series(view->session, state->series, plotted_value(state), subject, area);
}

static const char *empty_text(const struct timeline *timeline)
{
	if (timeline->reading)
		return timeline->runs[B] ? "No entity differs so far."
					 : "No birth or death so far.";
	if (!timeline->runs[B])
		return "No birth or death was found.";
	if (timeline->result == DIFF_IDENTICAL)
		return "✓ No entity differs at any step.";
	return "No entity differs in the frames that could be compared.";
}

/* The verdict takes the status line, and the lines above it if it is long. */
static void draw_verdict(const struct view *view, struct area *body, struct pen *status)
{
	const struct timeline *timeline = session_timeline(view->session);
	unsigned style =
		timeline->result == DIFF_DIFFERENT ? PLAIN : result_style(timeline->result);
	g_autoptr(GPtrArray) lines = text_wrap(timeline->sentence, body->width - 2, 3);
	guint read = timeline->results->len;
	struct area above;

	if (timeline->reading)
		pen_end(status, BOLD, " %s… %u%% ", timeline->runs[B] ? "comparing" : "reading",
			(unsigned)MIN(100.0 * read / timeline->steps->len, 99));
	if (text_cells(timeline->sentence) < pen_room(status) || !status->canvas) {
		pen_printf(status, style, " %s", timeline->sentence);
	} else {
		above = area_bottom(body, (int)lines->len);
		area_paragraph(&above, style, timeline->sentence);
	}
	if (pen_room(status) > (int)sizeof(" row 1000 of 1000 "))
		view_draw_place(view, status);
}

static void timeline_clear(struct view *view)
{
	struct timeline_state *state = view->state;

	g_clear_pointer(&state->series, series_free);
	*state = (struct timeline_state){0};
}

/* Another reading has other rows, so the cursor goes back to where the runs part. */
static void notice_new_reading(struct view *view)
{
	struct timeline_state *state = view->state;
	const struct timeline *timeline = session_timeline(view->session);
	unsigned reading = timeline ? session_run_readings(view->session) : 0;

	if (reading == state->reading)
		return;
	timeline_clear(view);
	state->reading = reading;
	view->anchor = (struct anchor){0};
	view_relist(view, 0);
}

static void timeline_draw(struct view *view, struct area body, struct pen *status)
{
	notice_new_reading(view);
	fit_columns(view, body.width);
	draw_verdict(view, &body, status);
	timeline_draw_counts(view->session, &body);
	if (body.height >= HEIGHT_FOR_PLOT)
		draw_plot(view, area_bottom(&body, MIN(body.height * 4 / 9, MOST_PLOT_LINES)));
	if (view_count(view))
		draw_titles(view, area_line(&body));
	view_draw_rows(view, body, empty_text(session_timeline(view->session)));
}

/* The rows do not depend on the frame, and two of them may be about one entity. */
static void timeline_reset(struct view *view)
{
	view->anchor.on_record = false;
}

static bool timeline_update_view(struct view *view)
{
	struct timeline_state *state = view->state;
	struct row_entity entity;

	notice_new_reading(view);
	if (!state->opens || session_is_stepping(view->session))
		return false;
	state->opens = false;
	if (app_view(view->app) != view)
		return false;
	entity = view_entity(view, view_row(view));
	if (entity.index[row_entity_side(entity)] != NO_INDEX)
		app_push(view->app, &entity_details_view);
	return false;
}

/* An entity that has died is last seen in the frame before. */
static int64_t step_to_open(const struct view *view, const struct spread_entry *entry)
{
	const struct timeline *timeline = session_timeline(view->session);
	size_t place = timeline_place(timeline, entry->step);

	if (!timeline->runs[B] && entry->kind == FINDING_GONE && place)
		return timeline_step_at(timeline, place - 1);
	return entry->step;
}

static bool timeline_act(struct view *view, enum action action)
{
	struct timeline_state *state = view->state;
	size_t row = view_row(view);

	if (row == NO_ROW)
		return false;
	if (action == ACTION_OPEN)
		state->opens = stepping_go_to(view->app, step_to_open(view, entry_at(view, row)));
	else if (action == ACTION_SHOW_STEP)
		stepping_go_to(view->app, entry_at(view, row)->step);
	else if (action == ACTION_NEXT_VALUE && state->series)
		state->value = series_next_value(state->series, plotted_value(state));
	else
		return false;
	return true;
}

static const enum action *timeline_hints(const struct view *view)
{
	static const enum action empty[] = {ACTION_PREVIOUS_FRAME, ACTION_NEXT_FRAME, ACTION_PLAY,
					    ACTION_NONE};
	static const enum action one[] = {
		ACTION_PREVIOUS_FRAME, ACTION_NEXT_FRAME, ACTION_PLAY, ACTION_OPEN,
		ACTION_NEXT_VALUE,     ACTION_SHOW_STEP,  ACTION_NONE};
	static const enum action two[] = {ACTION_PREVIOUS_FRAME, ACTION_NEXT_FRAME, ACTION_PLAY,
					  ACTION_OPEN,		 ACTION_NEXT_VALUE, ACTION_IGNORE,
					  ACTION_SHOW_STEP,	 ACTION_NONE};

	if (!view_count(view))
		return empty;
	return session_run(view->session, B) ? two : one;
}

const struct view_ops timeline_view = {
	.title = "Timeline",
	.key = TAB_TIMELINE,
	.scope = SCOPE_TIMELINE,
	.state_size = sizeof(struct timeline_state),
	.reset = timeline_reset,
	.clear = timeline_clear,
	.update = timeline_update_view,
	.row_count = timeline_row_count,
	.entity = timeline_entity,
	.row_text = timeline_row_text,
	.differs = timeline_differs,
	.draw = timeline_draw,
	.draw_row = timeline_draw_row,
	.hints = timeline_hints,
	.act = timeline_act,
	.copy = timeline_copy,
	.path = timeline_path,
};
