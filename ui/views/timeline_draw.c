#include "ui/views/timeline_draw.h"

#include <inttypes.h>
#include <math.h>

#include "base/number.h"
#include "ui/columns.h"
#include "ui/term/plot.h"

#define LABEL_CELLS 11
#define NOTE_CELLS 14
/* A narrower screen has no notes at the right. */
#define WIDTH_FOR_NOTES 50

/* Each frame takes the time up to the next, and the last takes as much as the one before it. */
struct time_axis {
	int64_t first, last;
	double frame; /* the time that the last frame takes */
	int width;
};

/* What the frames in one column have, at most. */
struct time_column {
	bool read, invalid, order_differs, blocks_differ;
	bool only_in[2];
	uint32_t differing, entities, births, deaths;
};

static struct time_axis axis_of(const struct timeline *timeline, int screen_width)
{
	struct time_axis axis = {.first = G_MAXINT64, .frame = 1};

	axis.width = screen_width - LABEL_CELLS - (screen_width < WIDTH_FOR_NOTES ? 0 : NOTE_CELLS);
	axis.width = MAX(axis.width, 1);
	for (int side = A; side <= B && timeline->runs[side]; side++) {
		const struct run_folder *run = timeline->runs[side];
		const struct run_frame *last = &run->frames[run->count - 1];

		axis.first = MIN(axis.first, run->frames[0].step);
		axis.last = MAX(axis.last, last->step);
		if (run->count > 1)
			axis.frame = (double)(last->step - last[-1].step);
	}
	return axis;
}

/* `part` says how far into the step's frame the place is, from 0 to 1. */
static double axis_place(struct time_axis axis, int64_t step, double part)
{
	double span = (double)(axis.last - axis.first) + axis.frame;

	return CLAMP(((double)(step - axis.first) + part * axis.frame) / span, 0, 1);
}

/* The first and the last column that show a frame. */
static int first_column(struct time_axis axis, int64_t step)
{
	return plot_column_at(axis_place(axis, step, 0), axis.width);
}

static int last_column(struct time_axis axis, int64_t step, int64_t next)
{
	int end = next > axis.last ? axis.width : first_column(axis, next);

	return MAX(end - 1, first_column(axis, step));
}

static const struct step_result *result_at(const struct timeline *timeline, size_t index)
{
	return &g_array_index(timeline->results, struct step_result, index);
}

static void merge_frame(struct time_column *column, const struct step_result *result,
			uint32_t births)
{
	column->read = true;
	column->invalid |= result->state == STEP_INVALID;
	column->only_in[A] |= result->state == STEP_ONLY_IN_A;
	column->only_in[B] |= result->state == STEP_ONLY_IN_B;
	column->order_differs |= result->order_differs;
	column->blocks_differ |= result->blocks_differ;
	column->differing = MAX(column->differing, result->differing);
	column->entities = MAX(column->entities, result->entities[A]);
	column->births = MAX(column->births, births);
	column->deaths = MAX(column->deaths, result->differing - MIN(births, result->differing));
}

/* What all the frames have. */
struct time_totals {
	struct time_column most;
	uint32_t fewest_entities;
	size_t births;
	int64_t first_order_step, first_block_step;
};

/* Counts the births among the entries of a step, which begin at *next, and moves past them. */
static uint32_t count_births(const GArray *entries, guint *next, int64_t step)
{
	uint32_t births = 0;

	for (; *next < entries->len; ++*next) {
		const struct spread_entry *entry =
			&g_array_index(entries, struct spread_entry, *next);

		if (entry->step > step)
			break;
		births += entry->kind == FINDING_NEW;
	}
	return births;
}

static struct time_totals fill_columns(const struct timeline *timeline, struct time_axis axis,
				       struct time_column *columns)
{
	struct time_totals totals = {.fewest_entities = UINT32_MAX,
				     .first_order_step = NO_STEP,
				     .first_block_step = NO_STEP};
	guint count = timeline->results->len, next_entry = 0;

	for (guint i = 0; i < count; i++) {
		const struct step_result *result = result_at(timeline, i);
		uint32_t births = count_births(timeline->entries, &next_entry, result->step);
		int64_t next = i + 1 < count ? result[1].step : result->step + (int64_t)axis.frame;
		int last = last_column(axis, result->step, next);

		for (int x = first_column(axis, result->step); x <= last; x++)
			merge_frame(&columns[x], result, births);
		if (result->order_differs && !totals.most.order_differs)
			totals.first_order_step = result->step;
		if (result->blocks_differ && !totals.most.blocks_differ)
			totals.first_block_step = result->step;
		if (result->state != STEP_INVALID)
			totals.fewest_entities = MIN(totals.fewest_entities, result->entities[A]);
		totals.births += births;
		merge_frame(&totals.most, result, births);
	}
	return totals;
}

enum strip {
	STRIP_DIFFERING,
	STRIP_ORDER,
	STRIP_BLOCKS,
	STRIP_ENTITIES,
	STRIP_BIRTHS,
	STRIP_DEATHS,
};

static void draw_count(struct pen *pen, unsigned style, uint32_t count, uint32_t most)
{
	plot_bar(pen, count ? style : QUIET, count ? (double)count / most : 0);
}

static void draw_flag(struct pen *pen, bool set)
{
	pen_text(pen, set ? CHANGED | BOLD : QUIET, set ? "━" : "─");
}

static void draw_column(struct pen *pen, enum strip strip, const struct time_column *column,
			const struct time_totals *totals)
{
	const struct time_column *most = &totals->most;
	/* The bars of the entities start just below the fewest, so that a change by one shows. */
	uint32_t base = totals->fewest_entities ? totals->fewest_entities - 1 : 0;
	enum side alone = column->only_in[A] ? A : B;

	if (!column->read)
		pen_take(pen, 1);
	else if (column->invalid)
		pen_text(pen, BAD | BOLD, "✗");
	else if (column->only_in[alone])
		pen_text(pen, side_style(alone), side_letter(alone));
	else if (strip == STRIP_DIFFERING)
		draw_count(pen, CHANGED, column->differing, most->differing);
	else if (strip == STRIP_ORDER)
		draw_flag(pen, column->order_differs);
	else if (strip == STRIP_BLOCKS)
		draw_flag(pen, column->blocks_differ);
	else if (strip == STRIP_ENTITIES)
		draw_count(pen, ACCENT, column->entities - MIN(base, column->entities),
			   MAX(most->entities - base, 2));
	else if (strip == STRIP_BIRTHS)
		draw_count(pen, GOOD, column->births, most->births);
	else
		draw_count(pen, BAD, column->deaths, most->deaths);
}

static void draw_note(struct pen *pen, enum strip strip, const struct time_totals *totals,
		      size_t entries)
{
	uint32_t most = totals->most.entities;

	if (strip == STRIP_DIFFERING && totals->most.differing)
		pen_printf(pen, PLAIN, "%u at most", totals->most.differing);
	else if (strip == STRIP_DIFFERING)
		pen_text(pen, QUIET, "none");
	else if (strip == STRIP_ORDER && totals->first_order_step == NO_STEP)
		pen_text(pen, QUIET, "the same");
	else if (strip == STRIP_ORDER || strip == STRIP_BLOCKS)
		pen_printf(pen, PLAIN, "from %" PRId64,
			   strip == STRIP_ORDER ? totals->first_order_step
						: totals->first_block_step);
	else if (strip == STRIP_ENTITIES && totals->fewest_entities < most)
		pen_printf(pen, PLAIN, "%u to %u", totals->fewest_entities, most);
	else if (strip == STRIP_ENTITIES)
		pen_printf(pen, PLAIN, "%u", most);
	else
		pen_printf(pen, PLAIN, "%zu in all",
			   strip == STRIP_BIRTHS ? totals->births : entries - totals->births);
}

static int middle_column(struct time_axis axis, int64_t step)
{
	double columns = axis.width * (axis_place(axis, step, 1) - axis_place(axis, step, 0));

	return MIN(first_column(axis, step) + (int)(columns / 2), axis.width - 1);
}

static void draw_mark(struct pen line, int column, unsigned style, const char *mark)
{
	pen_take(&line, LABEL_CELLS + column);
	pen_text(&line, style, mark);
}

/* The line has a mark for each command that was sent, and one for the shown step. */
static void draw_marks(const struct session *session, struct time_axis axis, struct pen line)
{
	int64_t step = session_step(session);
	int column = middle_column(axis, step);
	const char *command = NULL;

	for (int side = A; side <= B && session_run(session, side); side++) {
		const struct run_folder *run = session_run(session, side);

		for (size_t i = 0; i < run->command_count; i++) {
			draw_mark(line, middle_column(axis, run->commands[i].step), QUIET, "◆");
			if (run->commands[i].step == step && !command)
				command = run->commands[i].command;
		}
	}
	draw_mark(line, column, ACCENT | BOLD, "▲");
	pen_take(&line, LABEL_CELLS + column + 1);
	if (command)
		pen_printf(&line, QUIET, " then: %s ", command);
}

void timeline_draw_counts(const struct session *session, struct area *area)
{
	static const char *const labels[] = {"differing", "order",  "blocks",
					     "entities",  "births", "deaths"};
	const struct timeline *timeline = session_timeline(session);
	struct time_axis axis = axis_of(timeline, area->width);
	g_autofree struct time_column *columns = g_new0(struct time_column, axis.width);
	struct time_totals totals = fill_columns(timeline, axis, columns);
	enum strip first = STRIP_ENTITIES, last = STRIP_DEATHS;

	if (timeline->runs[B]) {
		first = STRIP_DIFFERING;
		last = totals.most.blocks_differ ? STRIP_BLOCKS : STRIP_ORDER;
	}
	for (enum strip strip = first; strip <= last; strip++) {
		struct pen pen = area_line(area);

		pen_column(&pen, QUIET, 1 - LABEL_CELLS, " %s", labels[strip]);
		for (int x = 0; x < axis.width; x++)
			draw_column(&pen, strip, &columns[x], &totals);
		pen_take(&pen, 1);
		if (totals.most.read)
			draw_note(&pen, strip, &totals, timeline->entries->len);
	}
	draw_marks(session, axis, area_line(area));
}

static void draw_scale(struct area labels, struct plot_range range)
{
	struct pen top, bottom;

	if (range.low == range.high)
		area_top(&labels, labels.height / 2);
	top = area_line(&labels);
	bottom = area_last_line(&labels);
	draw_number(&top, QUIET, LABEL_CELLS - 1, range.high);
	if (range.low != range.high)
		draw_number(&bottom, QUIET, LABEL_CELLS - 1, range.low);
}

/* The shown step is a line behind the curves. */
static void draw_step_line(struct area plot, int column)
{
	area_left(&plot, column);
	while (plot.height > 0) {
		struct pen pen = area_line(&plot);

		pen_text(&pen, QUIET, "│");
	}
}

/* Beside the plot are the values at the shown step, each with a sample of its curve. */
static void draw_key(struct area area, const struct plot_curve *curves, size_t count, double now)
{
	for (size_t side = 0; side < count; side++) {
		struct pen name = area_line(&area), value = area_line(&area);

		pen_printf(&name, curves[side].style | BOLD, " %s ", side_letter(side));
		plot_curves((struct area){name.canvas, name.x, name.y, MIN(pen_room(&name), 3), 1},
			    &(struct plot_curve){(struct plot_point[]){{0, 0}, {1, 0}}, 2,
						 curves[side].style, curves[side].dotted},
			    1, (struct plot_range){0, 0});
		for (size_t i = 0; i < curves[side].count; i++) {
			struct plot_point point = curves[side].points[i];

			if (point.x == now)
				pen_printf(&value, PLAIN, " %s",
					   isnan(point.y) ? "none" : number_brief(point.y).text);
		}
	}
}

/* `points` has an array of struct plot_point for each side. */
static void draw_plot(const struct session *session, struct time_axis axis, GArray *const points[2],
		      const char *empty, struct area area)
{
	size_t count = session_run(session, B) ? 2 : 1;
	struct plot_curve curves[2];
	struct plot_range range;
	struct area plot;

	for (size_t side = 0; side < count; side++)
		curves[side] = (struct plot_curve){.points = (void *)points[side]->data,
						   .count = points[side]->len,
						   .style = side_style(side),
						   .dotted = side == B};
	if (!plot_range_of(curves, count, &range)) {
		area_paragraph(&area, QUIET, empty);
		return;
	}
	draw_scale(area_left(&area, LABEL_CELLS), range);
	plot = area_left(&area, axis.width);
	draw_step_line(plot, middle_column(axis, session_step(session)));
	plot_curves(plot, curves, count, range);
	draw_key(area, curves, count, axis_place(axis, session_step(session), 0.5));
}

static void add_point(GArray *points, struct time_axis axis, int64_t step, double value)
{
	g_array_append_vals(points, &(struct plot_point){axis_place(axis, step, 0.5), value}, 1);
}

void timeline_draw_series(const struct session *session, const struct series *series, int value,
			  const char *subject, struct area area)
{
	struct time_axis axis = axis_of(session_timeline(session), area.width);
	const GArray *samples = series_samples(series);
	g_autoptr(GArray) a = g_array_new(FALSE, FALSE, sizeof(struct plot_point));
	g_autoptr(GArray) b = g_array_new(FALSE, FALSE, sizeof(struct plot_point));
	g_autofree char *name = series_value_name(series, value);
	g_autofree char *title = NULL;
	bool complete = series_is_complete(series);

	for (guint i = 0; i < samples->len; i++) {
		const struct series_sample *sample =
			&g_array_index(samples, struct series_sample, i);

		if (sample->read) {
			add_point(a, axis, sample->step, sample->values[A][value]);
			add_point(b, axis, sample->step, sample->values[B][value]);
		}
	}
	if (a->len)
		title = g_strdup_printf("%s of %s%s%s", name, subject,
					session_run(session, B) ? ", A and B" : "",
					complete ? "" : ", not yet in every frame");
	area_rule(&area, title ? title : subject);
	if (series_problem(series))
		area_paragraph(&area, BAD, series_problem(series));
	else
		draw_plot(session, axis, (GArray *[]){a, b},
			  complete ? "It has no number to plot." : "", area);
}

void timeline_draw_entities(const struct session *session, struct area area)
{
	const struct timeline *timeline = session_timeline(session);
	struct time_axis axis = axis_of(timeline, area.width);
	g_autoptr(GArray) a = g_array_new(FALSE, FALSE, sizeof(struct plot_point));
	g_autoptr(GArray) b = g_array_new(FALSE, FALSE, sizeof(struct plot_point));

	for (guint i = 0; i < timeline->results->len; i++) {
		const struct step_result *result = result_at(timeline, i);
		bool counted = result->state == STEP_SAME || result->state == STEP_DIFFERENT;

		add_point(a, axis, result->step, counted ? (double)result->entities[A] : NAN);
		add_point(b, axis, result->step, counted ? (double)result->entities[B] : NAN);
	}
	area_rule(&area, timeline->runs[B] ? "Entities, A and B" : "Entities");
	draw_plot(session, axis, (GArray *[]){a, b}, "", area);
}
