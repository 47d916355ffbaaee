#include "ui/views/site.h"

#include <inttypes.h>

#include "base/text.h"
#include "compare/site_details.h"
#include "ui/session/site_changes.h"
#include "ui/views/block.h"
#include "ui/views/blocks.h"
#include "ui/views/changed_block.h"
#include "ui/views/finding_list.h"
#include "ui/views/map_places.h"
#include "ui/views/site_row.h"
#include "ui/views/views.h"

#define WINDOW_BLOCKS 100000 /* that are in memory at once */
#define WINDOW_MARGIN 1000   /* the next window is read when the cursor is this near an end */
#define MOST_DETAILS 10000   /* of the containers, and of the entities */
#define SUMMARY_IDS 6
#define SUMMARY_LINES 3
#define IN_FULL_LINES 3

/* The rows are the details, and then the blocks. */
struct site_state {
	const char *dimension; /* with `box`, how to find the site again after a new comparison */
	struct site_box box;
	struct block_diff *block_diff; /* which owns `site` */
	const struct site *site;       /* NULL while the blocks are compared, or if it is gone */
	GArray *details;	       /* of struct site_detail; NULL until they are read */
	struct site_window *window;    /* or NULL */
	char *error;
	struct view_section sections[2]; /* as last drawn */
};

static size_t detail_count(const struct view *view)
{
	const struct site_state *state = view->state;

	return state->details ? state->details->len : 0;
}

static size_t site_row_count(const struct view *view)
{
	const struct site_state *state = view->state;

	return state->details && !state->error ? detail_count(view) + state->site->blocks : 0;
}

/* Returns NULL for the row of a block, and for NO_ROW. */
static const struct site_detail *detail_at(const struct view *view, size_t row)
{
	const struct site_state *state = view->state;

	return row < detail_count(view) ? &g_array_index(state->details, struct site_detail, row)
					: NULL;
}

/* Returns NULL unless the row is that of a block, and has been read. */
static const struct changed_block *block_in_row(const struct view *view, size_t row)
{
	const struct site_state *state = view->state;

	if (!state->window || row == NO_ROW || detail_at(view, row))
		return NULL;
	return site_window_block(state->window, row - detail_count(view));
}

/* Returns the coordinates of a row's block or container, or NULL. */
static const int32_t *pos_at(const struct view *view, size_t row)
{
	const struct site_detail *detail = detail_at(view, row);

	if (detail)
		return detail->is_block_entity ? detail->pos : NULL;
	return block_in_row(view, row) ? block_in_row(view, row)->pos : NULL;
}

static void note_error(struct site_state *state, const GError *error)
{
	g_free(state->error);
	state->error = g_strdup_printf("%s (%s reloads)", error->message, KEY_FOR(SITE, RELOAD));
}

struct details_request {
	struct block_diff *block_diff;
	const struct site *site;
	GArray *details;
};

static bool details_work(void *data, struct task *task, GError **error)
{
	struct details_request *request = data;

	(void)task;
	request->details = site_details_list(request->block_diff->blocks, request->site,
					     request->block_diff->comparison, MOST_DETAILS, error);
	return request->details != NULL;
}

static void details_done(void *owner, void *data, const GError *error)
{
	struct site_state *state = owner;

	if (error)
		note_error(state, error);
	else
		state->details = g_steal_pointer(&((struct details_request *)data)->details);
}

static void details_free(void *data)
{
	struct details_request *request = data;

	block_diff_unref(request->block_diff);
	g_clear_pointer(&request->details, g_array_unref);
	g_free(request);
}

static const struct job_ops details_job = {
	.work = details_work, .done = details_done, .free = details_free};

static void window_done(void *owner, void *data, const GError *error)
{
	struct site_state *state = owner;

	g_clear_pointer(&state->window, site_window_unref);
	if (error)
		note_error(state, error);
	else
		state->window = site_window_ref(data);
}

static const struct job_ops window_job = {
	.work = site_window_work, .done = window_done, .free = site_window_unref};

static bool window_covers(const struct site_window *window, size_t number)
{
	size_t last = MIN(number + WINDOW_MARGIN, window->site->blocks - 1);

	return window->first <= number - MIN(number, WINDOW_MARGIN) &&
	       last < window->first + window->most;
}

/* Starts to read the blocks around the cursor, unless they are in memory or under way. */
static void fetch_window(struct view *view)
{
	struct site_state *state = view->state;
	const struct site_window *coming = jobs_data(view->app->jobs, &window_job);
	size_t row = view_row(view), count = state->site->blocks, number, first;

	if (row == NO_ROW || !count)
		return;
	number = row - MIN(row, detail_count(view));
	if (state->window && window_covers(state->window, number)) {
		jobs_cancel(view->app->jobs, &window_job);
		return;
	}
	if (coming && window_covers(coming, number))
		return;
	first = MIN(number - MIN(number, WINDOW_BLOCKS / 2), count - MIN(count, WINDOW_BLOCKS));
	jobs_start(view->app->jobs, &window_job, state,
		   site_window_new(state->block_diff, state->site, first, WINDOW_BLOCKS,
				   state->window));
}

static void site_clear(struct view *view)
{
	struct site_state *state = view->state;

	jobs_cancel_owned(view->app->jobs, state);
	g_clear_pointer(&state->details, g_array_unref);
	g_clear_pointer(&state->window, site_window_unref);
	g_clear_pointer(&state->block_diff, block_diff_unref);
	g_clear_pointer(&state->error, g_free);
	state->site = NULL;
}

static void site_reset(struct view *view)
{
	struct site_state *state = view->state;
	struct details_request request;

	site_clear(view);
	state->site = site_find(view->session, state->dimension, &state->box);
	if (!state->site)
		return;
	state->block_diff = block_diff_ref(session_block_diff(view->session));
	request = (struct details_request){block_diff_ref(state->block_diff), state->site, NULL};
	jobs_start(view->app->jobs, &details_job, state, g_memdup2(&request, sizeof(request)));
}

static struct row_entity site_entity(const struct view *view, size_t row)
{
	const struct site_detail *detail = detail_at(view, row);

	return detail && detail->finding ? finding_entity(detail->finding) : NO_ENTITY;
}

static void site_text(const struct view *view, size_t row, GString *out)
{
	if (detail_at(view, row))
		g_string_append(out, detail_at(view, row)->text);
	else if (block_in_row(view, row))
		changed_block_text(block_in_row(view, row), out);
}

static void site_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct site_state *state = view->state;
	const struct site_detail *detail = detail_at(view, row);

	if (detail)
		pen_text(pen, detail->is_block_entity || detail->finding ? PLAIN : QUIET,
			 detail->text);
	else if (block_in_row(view, row))
		changed_block_draw(block_in_row(view, row), &state->site->box, pen);
	else
		pen_text(pen, QUIET, "…");
}

static void draw_heading(const struct site *site, struct area *body)
{
	g_autofree char *place = site_place(site);
	g_autofree char *title = g_strconcat("Site ", place, NULL);
	g_autofree char *summary = site_summary(site, SUMMARY_IDS);
	g_autoptr(GPtrArray) lines = text_wrap(summary, body->width - 2, SUMMARY_LINES);
	struct area area;

	area_rule(body, title);
	area = area_top(body, MIN((int)lines->len, body->height / 4));
	area_paragraph(&area, BOLD, summary);
}

/* Draws what the cursor's row may have cut short. */
static void draw_in_full(const struct view *view, struct area area)
{
	size_t row = view_row(view);

	area_rule(&area, NULL);
	if (detail_at(view, row))
		area_paragraph(&area, PLAIN, detail_at(view, row)->text);
	else if (block_in_row(view, row))
		changed_block_draw_states(block_in_row(view, row), area);
}

static void draw_lists(struct view *view, struct area body)
{
	struct site_state *state = view->state;
	size_t details = detail_count(view), blocks = state->site->blocks;
	g_autofree char *title =
		g_strdup_printf("%zu changed %s", blocks, text_plural(blocks, "block", "blocks"));

	if (body.height >= 4 * IN_FULL_LINES)
		draw_in_full(view, area_bottom(&body, IN_FULL_LINES));
	if (details) {
		int for_blocks = blocks ? (int)MIN(blocks + 1, (size_t)body.height / 2) : 0;
		struct area area = area_top(&body, MIN((int)details + 1, body.height - for_blocks));

		area_rule(&area, "Containers and entities");
		state->sections[0] = (struct view_section){.area = area, .end = details};
		view_draw_section(view, &state->sections[0]);
	}
	if (blocks) {
		area_rule(&body, title);
		state->sections[1] = (struct view_section){
			.area = body, .first = details, .end = details + blocks};
		view_draw_section(view, &state->sections[1]);
	}
}

static const char *why_empty(const struct view *view)
{
	const struct site_state *state = view->state;

	if (state->error)
		return state->error;
	if (state->site || session_is_reading_blocks(view->session))
		return "Reading…";
	return session_blocks(view->session) ? "Nothing is left of this site."
					     : "The blocks were not compared.";
}

static void site_draw(struct view *view, struct area body, struct pen *status)
{
	struct site_state *state = view->state;
	const struct site_window *window = state->window;

	state->sections[0] = state->sections[1] = (struct view_section){0};
	if (state->site)
		draw_heading(state->site, &body);
	if (!site_row_count(view)) {
		view_draw_rows(view, body, why_empty(view));
		return;
	}
	draw_lists(view, body);
	view_draw_place(view, status);
	if (window && window->blocks->len < state->site->blocks)
		pen_printf(status, QUIET, " A search covers rows %zu to %zu",
			   detail_count(view) + window->first + 1,
			   detail_count(view) + window->first + window->blocks->len);
	fetch_window(view);
}

static bool site_act(struct view *view, enum action action)
{
	const struct site_state *state = view->state;
	size_t row = view_row(view);
	const int32_t *pos = pos_at(view, row);

	if (action == ACTION_OPEN && pos)
		block_open(view->app, state->dimension, pos);
	else if (action == ACTION_NEXT_LIST && row != NO_ROW)
		view_go_to(view,
			   detail_at(view, row) && state->site->blocks ? detail_count(view) : 0);
	else if (action == ACTION_SHOW_ON_MAP && pos)
		map_show_in(view->app, state->dimension, pos[0] + 0.5, pos[2] + 0.5);
	else if (action == ACTION_SHOW_ON_MAP && state->site)
		blocks_show_site_on_map(view->app, state->site);
	else
		return false;
	return true;
}

static bool site_click(struct view *view, int x, int y)
{
	const struct site_state *state = view->state;

	return view_click_section(view, &state->sections[0], x, y) ||
	       view_click_section(view, &state->sections[1], x, y);
}

static char *site_copy(const struct view *view, size_t row)
{
	const int32_t *pos = pos_at(view, row);

	if (pos)
		return g_strdup_printf("%d %d %d", pos[0], pos[1], pos[2]);
	return detail_at(view, row) ? g_strdup(detail_at(view, row)->text) : NULL;
}

static char *site_ignore_rule(const struct view *view, size_t row)
{
	return block_in_row(view, row) ? changed_block_rule(block_in_row(view, row)) : NULL;
}

static const struct view_ops site_view = {
	.title = "Site",
	.scope = SCOPE_SITE,
	.state_size = sizeof(struct site_state),
	.reset = site_reset,
	.clear = site_clear,
	.row_count = site_row_count,
	.entity = site_entity,
	.row_text = site_text,
	.draw = site_draw,
	.draw_row = site_draw_row,
	.fixed_hints = (const enum action[]){ACTION_OPEN, ACTION_IGNORE, ACTION_SHOW_ON_MAP,
					     ACTION_SEARCH, ACTION_COPY, ACTION_NONE},
	.act = site_act,
	.click = site_click,
	.copy = site_copy,
	.path = site_ignore_rule,
};

void site_open(struct app *app, const struct site *site)
{
	struct view *view = app_push(app, &site_view);
	struct site_state *state = view->state;

	state->dimension = site->dimension;
	state->box = site->box;
	site_reset(view);
}
