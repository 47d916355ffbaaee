#include "ui/views/blocks.h"

#include <inttypes.h>

#include "base/text.h"
#include "ui/views/block.h"
#include "ui/views/map_places.h"
#include "ui/views/site.h"
#include "ui/views/site_row.h"
#include "ui/views/views.h"

#define DETAIL_LINES 5
#define DETAIL_IDS 5
#define PLACE_CELLS 16
#define MEASURED_SITES 200U /* the largest set the widths of the columns */
#define NOTE_LINES 2

enum list {
	SITES,
	CHUNKS,
	COUNTS,
	DAMAGE,
	LIST_COUNT
};

struct blocks_state {
	enum list list;
	GArray *chunks; /* of guint: the changed chunks, except for the generated ones */
	struct histogram histogram;
	struct site_columns site_columns;
	size_t total; /* of all the counts, where there is one side */
};

static enum list list_of(const struct view *view)
{
	return ((struct blocks_state *)view->state)->list;
}

static size_t rows_in(const struct view *view, enum list list)
{
	const struct blocks_state *state = view->state;
	const struct block_comparison *blocks = session_blocks(view->session);

	if (!blocks)
		return 0;
	if (list == SITES)
		return site_count(view->session);
	if (list == DAMAGE)
		return blocks->damage.messages ? blocks->damage.messages->len : 0;
	if (list == CHUNKS)
		return state->chunks ? state->chunks->len : 0;
	return blocks->count_rows;
}

static size_t blocks_row_count(const struct view *view)
{
	return rows_in(view, list_of(view));
}

static void show_list(struct view *view, enum list list, size_t row)
{
	((struct blocks_state *)view->state)->list = list;
	view_relist(view, row);
}

/* Returns the first list that has rows, starting at `from` and wrapping around. */
static enum list next_list(const struct view *view, enum list from)
{
	for (int step = 0; step < LIST_COUNT; step++)
		if (rows_in(view, (from + step) % LIST_COUNT))
			return (from + step) % LIST_COUNT;
	return SITES;
}

static void blocks_clear(struct view *view)
{
	g_clear_pointer(&((struct blocks_state *)view->state)->chunks, g_array_unref);
}

static void blocks_reset(struct view *view)
{
	struct blocks_state *state = view->state;
	const struct block_comparison *blocks = session_blocks(view->session);

	blocks_clear(view);
	*state = (struct blocks_state){.list = state->list,
				       .chunks = g_array_new(FALSE, FALSE, sizeof(guint))};
	for (guint i = 0; blocks && i < blocks->changed_count; i++)
		if (!blocks->changed[i].generated)
			g_array_append_val(state->chunks, i);
	for (size_t i = 0; i < MIN(site_count(view->session), MEASURED_SITES); i++)
		site_columns_fit(&state->site_columns, site_at(view->session, i));
	for (size_t i = 0; blocks && i < blocks->count_rows; i++) {
		histogram_add(&state->histogram, blocks->counts[i]);
		state->total += session_fork(view->session, B) ? 0 : blocks->counts[i].a;
	}
	if (blocks)
		show_list(view, next_list(view, state->list), 0);
	else if (!session_block_diff(view->session) && !session_is_reading_blocks(view->session))
		session_read_blocks(view->session, false);
}

static const struct changed_chunk *chunk_at(const struct view *view, size_t row)
{
	const struct blocks_state *state = view->state;

	return &session_blocks(view->session)->changed[g_array_index(state->chunks, guint, row)];
}

static void blocks_row_text(const struct view *view, size_t row, GString *out)
{
	const struct block_comparison *blocks = session_blocks(view->session);

	if (list_of(view) == SITES) {
		site_row_text(site_at(view->session, row), out);
	} else if (list_of(view) == CHUNKS) {
		const struct changed_chunk *chunk = chunk_at(view, row);
		g_autofree char *text = chunk_describe(chunk);

		g_string_append_printf(out, "%d,%d %s %s", chunk->pos.x, chunk->pos.z, text,
				       chunk->dimension);
	} else if (list_of(view) == COUNTS) {
		g_string_append(out, blocks->counts[row].type);
	} else {
		g_string_append(out, blocks->damage.messages->pdata[row]);
	}
}

static bool blocks_differs(const struct view *view, size_t row)
{
	const struct count_row *counts = session_blocks(view->session)->counts;

	return list_of(view) != COUNTS ||
	       (session_fork(view->session, B) && counts[row].a != counts[row].b);
}

static void blocks_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct blocks_state *state = view->state;
	const struct changed_chunk *chunk = state->list == CHUNKS ? chunk_at(view, row) : NULL;
	g_autofree char *text = NULL;

	if (chunk && !g_str_equal(chunk->dimension, SAVE_OVERWORLD))
		pen_end(pen, QUIET, " %s ", text_short_id(chunk->dimension));
	if (state->list == SITES) {
		site_row_draw(site_at(view->session, row), state->site_columns, pen);
	} else if (state->list == CHUNKS) {
		pen_column(pen, PLAIN, -PLACE_CELLS, "%d,%d", chunk->pos.x, chunk->pos.z);
		text = chunk_describe(chunk);
		if (chunk->in[A] && chunk->in[B])
			pen_text(pen, CHANGED, text);
		else
			pen_text(pen, chunk->in[A] ? BAD : GOOD, text);
	} else if (state->list == COUNTS) {
		histogram_draw(&state->histogram, session_blocks(view->session)->counts[row],
			       state->total, pen);
	} else {
		pen_text(pen, BAD, session_blocks(view->session)->damage.messages->pdata[row]);
	}
}

static void draw_lists(const struct view *view, struct pen pen)
{
	static const char *const titles[LIST_COUNT] = {"Sites", "Chunks", "Counts", "Damaged"};

	pen_text(&pen, QUIET, "─");
	for (enum list list = 0; list < LIST_COUNT; list++) {
		size_t rows = rows_in(view, list);

		if (rows && list == list_of(view))
			pen_printf(&pen, ACCENT | BOLD, "[%s %zu]", titles[list], rows);
		else if (rows)
			pen_printf(&pen, list == DAMAGE ? BAD : PLAIN, " %s %zu ", titles[list],
				   rows);
	}
	pen_fill(&pen, QUIET, "─");
}

/* Draws in full what the row of a site or of damage may have cut short. */
static void draw_detail(const struct view *view, size_t row, struct area area)
{
	g_autofree char *summary = list_of(view) == SITES
					   ? site_summary(site_at(view->session, row), DETAIL_IDS)
					   : NULL;

	area_rule(&area, NULL);
	area_paragraph(&area, PLAIN,
		       summary ? summary
			       : session_blocks(view->session)->damage.messages->pdata[row]);
}

static void draw_notes(const struct block_comparison *blocks, struct area *body)
{
	g_autofree char *versions = blocks_version_note(blocks);
	g_autoptr(GPtrArray) lines =
		versions ? text_wrap(versions, body->width - 2, NOTE_LINES) : NULL;
	struct pen pen;

	for (guint i = 0; lines && i < lines->len; i++) {
		pen = area_line(body);
		pen_printf(&pen, CHANGED, " %s", (const char *)lines->pdata[i]);
	}
	if (blocks->generated) {
		pen = area_last_line(body);
		pen_printf(&pen, QUIET,
			   " %zu generated %s: unfinished on a side, so not counted as changes",
			   blocks->generated, text_plural(blocks->generated, "chunk", "chunks"));
	}
}

static void draw_totals(const struct view *view, struct pen *status)
{
	const struct blocks_state *state = view->state;
	const struct block_comparison *blocks = session_blocks(view->session);

	if (!session_fork(view->session, B))
		pen_printf(status, PLAIN, " %zu blocks in %zu chunks, air aside", state->total,
			   blocks->chunks[A]);
	else if (state->list == COUNTS && blocks->counted_all)
		pen_text(status, PLAIN, " In every chunk, air aside");
	else if (state->list == COUNTS)
		pen_printf(status, PLAIN, " In the chunks that differ: %s counts them all",
			   KEY_FOR(BLOCKS, COUNT_ALL));
	else
		pen_printf(status, PLAIN,
			   " %" PRIu64 " in blocks · %" PRIu64
			   " in NBT · %zu/%zu chunks only in A/B",
			   blocks->blocks, blocks->block_entities, blocks->only_in[A],
			   blocks->only_in[B]);
}

static char *why_empty(const struct session *session)
{
	const struct block_diff *block_diff = session_block_diff(session);

	if (!block_diff && session_is_reading_blocks(session))
		return g_strdup("");
	if (!block_diff)
		return g_strdup_printf("The blocks were not read: %s starts again.",
				       KEY_FOR(BLOCKS, RELOAD));
	if (block_diff->problem)
		return g_strdup(block_diff->problem);
	if (block_diff->blocks->unread->len)
		return g_strdup(block_diff->blocks->unread->pdata[0]);
	if (!session_fork(session, B))
		return g_strdup("There is only air.");
	if (!block_diff->blocks->identical)
		return g_strdup("No block changed in the chunks that both sides have finished.");
	return g_strdup_printf("✓ No block differs. %s counts them.", KEY_FOR(BLOCKS, COUNT_ALL));
}

static void blocks_draw(struct view *view, struct area body, struct pen *status)
{
	g_autofree char *empty = why_empty(view->session);
	size_t row = view_row(view);

	if (session_blocks(view->session) && body.height > DETAIL_LINES)
		draw_notes(session_blocks(view->session), &body);
	if (blocks_row_count(view))
		draw_lists(view, area_line(&body));
	if (row != NO_ROW && body.height > 2 * DETAIL_LINES &&
	    (list_of(view) == SITES || list_of(view) == DAMAGE))
		draw_detail(view, row, area_bottom(&body, DETAIL_LINES));
	view_draw_rows(view, body, empty);
	view_draw_place(view, status);
	if (session_blocks(view->session))
		draw_totals(view, status);
}

static const enum action *blocks_hints(const struct view *view)
{
	static const enum action of_places[] = {ACTION_OPEN,   ACTION_NEXT_LIST, ACTION_SHOW_ON_MAP,
						ACTION_SEARCH, ACTION_FILTER,	 ACTION_NONE};
	static const enum action of_counts[] = {ACTION_NEXT_LIST, ACTION_OPEN,	    ACTION_SEARCH,
						ACTION_FILTER,	  ACTION_COUNT_ALL, ACTION_NONE};
	static const enum action of_one_side[] = {ACTION_OPEN_BLOCK, ACTION_SEARCH, ACTION_FILTER,
						  ACTION_NONE};
	static const enum action of_nothing[] = {ACTION_COUNT_ALL, ACTION_OPEN_BLOCK, ACTION_NONE};

	if (!blocks_row_count(view))
		return session_blocks(view->session) ? of_nothing : NULL;
	if (!session_fork(view->session, B))
		return of_one_side;
	return list_of(view) <= CHUNKS ? of_places : of_counts;
}

void blocks_show_site_on_map(struct app *app, const struct site *site)
{
	const struct site_box *box = &site->box;

	map_show_in(app, site->dimension, (box->from[0] + 1.0 + box->to[0]) / 2,
		    (box->from[2] + 1.0 + box->to[2]) / 2);
}

static void map_row(struct view *view, size_t row)
{
	const struct changed_chunk *chunk = list_of(view) == CHUNKS ? chunk_at(view, row) : NULL;

	if (list_of(view) == SITES)
		blocks_show_site_on_map(view->app, site_at(view->session, row));
	else if (chunk)
		map_show_in(view->app, chunk->dimension, (chunk->pos.x + 0.5) * CHUNK_SIDE,
			    (chunk->pos.z + 0.5) * CHUNK_SIDE);
}

static void open_row(struct view *view, size_t row)
{
	g_autoptr(query_t) query = NULL;

	if (list_of(view) == SITES) {
		site_open(view->app, site_at(view->session, row));
	} else if (list_of(view) == COUNTS && rows_in(view, SITES)) {
		query = query_new(session_blocks(view->session)->counts[row].type, NULL);
		session_set_filter(view->session, query);
		show_list(view, SITES, 0);
	} else {
		map_row(view, row);
	}
}

/* Offers a site's corner in the site's own dimension. False if the cursor is on no site. */
static bool ask_at_site(struct view *view)
{
	const struct site *site;

	if (list_of(view) != SITES || view_row(view) == NO_ROW)
		return false;
	site = site_at(view->session, view_row(view));
	block_ask_in(view->app, site->dimension, site->box.from);
	return true;
}

static bool blocks_act(struct view *view, enum action action)
{
	if (action == ACTION_OPEN_BLOCK)
		return ask_at_site(view);
	if (action == ACTION_NEXT_LIST)
		show_list(view, next_list(view, list_of(view) + 1), 0);
	else if (action == ACTION_OPEN && view_row(view) != NO_ROW)
		open_row(view, view_row(view));
	else if (action == ACTION_SHOW_ON_MAP && view_row(view) != NO_ROW)
		map_row(view, view_row(view));
	else if (action != ACTION_COUNT_ALL)
		return action == ACTION_OPEN;
	else if (session_blocks(view->session)) {
		show_list(view, COUNTS, 0);
		if (!session_blocks(view->session)->counted_all)
			session_read_blocks(view->session, true);
	}
	return true;
}

static char *blocks_copy(const struct view *view, size_t row)
{
	GString *text;

	if (list_of(view) == SITES)
		return site_place(site_at(view->session, row));
	if (list_of(view) == CHUNKS)
		return g_strdup_printf("%d,%d", chunk_at(view, row)->pos.x,
				       chunk_at(view, row)->pos.z);
	text = g_string_new(NULL);
	blocks_row_text(view, row, text);
	return g_string_free(text, FALSE);
}

static bool site_is_in_chunk(const struct site *site, size_t chunk)
{
	for (guint i = 0; i < site->parts->len; i++)
		if (g_array_index(site->parts, struct site_part, i).chunk == chunk)
			return true;
	return false;
}

void blocks_show(struct app *app, size_t chunk)
{
	struct view *view = app_show(app, &blocks_view);
	const struct blocks_state *state = view->state;

	for (size_t row = 0; row < rows_in(view, SITES); row++)
		if (site_is_in_chunk(site_at(app->session, row), chunk)) {
			show_list(view, SITES, row);
			site_open(app, site_at(app->session, row));
			return;
		}
	for (size_t row = 0; row < rows_in(view, CHUNKS); row++)
		if (g_array_index(state->chunks, guint, row) == chunk) {
			show_list(view, CHUNKS, row);
			return;
		}
	app_say(app, PLAIN, "That chunk is generated, so it has no changes to list.");
}

const struct view_ops blocks_view = {
	.title = "Blocks",
	.key = TAB_BLOCKS,
	.scope = SCOPE_BLOCKS,
	.state_size = sizeof(struct blocks_state),
	.ignores_selectors = true,
	.reset = blocks_reset,
	.clear = blocks_clear,
	.row_count = blocks_row_count,
	.row_text = blocks_row_text,
	.differs = blocks_differs,
	.draw = blocks_draw,
	.draw_row = blocks_draw_row,
	.hints = blocks_hints,
	.act = blocks_act,
	.copy = blocks_copy,
};
