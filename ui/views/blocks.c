#include "ui/views/blocks.h"

#include <inttypes.h>

#include "base/text.h"
#include "ui/views/map.h"
#include "ui/views/site_row.h"
#include "ui/views/views.h"

#define DETAIL_LINES 5
#define PLACE_CELLS 16

enum list {
	CHANGES,
	CHUNKS,
	COUNTS,
	DAMAGE,
	LIST_COUNT
};

struct blocks_state {
	enum list list;
	struct histogram histogram;
	size_t total; /* of all the counts, where there is one side */
};

static enum list list_of(const struct view *view)
{
	return ((struct blocks_state *)view->state)->list;
}

static size_t rows_in(const struct view *view, enum list list)
{
	const struct block_comparison *blocks = session_blocks(view->session);

	if (!blocks)
		return 0;
	if (list == CHANGES)
		return session_block_diff(view->session)->changes->len;
	if (list == DAMAGE)
		return MIN(blocks->damage.count, DAMAGE_KEPT);
	return list == CHUNKS ? blocks->changed_count : blocks->count_rows;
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
	return CHANGES;
}

static void blocks_reset(struct view *view)
{
	struct blocks_state *state = view->state;
	const struct block_comparison *blocks = session_blocks(view->session);

	*state = (struct blocks_state){.list = state->list};
	for (size_t i = 0; blocks && i < blocks->count_rows; i++) {
		histogram_add(&state->histogram, blocks->counts[i]);
		state->total += session_fork(view->session, B) ? 0 : blocks->counts[i].a;
	}
	if (blocks)
		show_list(view, next_list(view, state->list), 0);
	else if (!session_block_diff(view->session) && !session_is_reading_blocks(view->session))
		session_read_blocks(view->session, false);
}

static const struct listed_change *change_at(const struct view *view, size_t row)
{
	return &g_array_index(session_block_diff(view->session)->changes, struct listed_change,
			      row);
}

static const struct changed_chunk *chunk_at(const struct view *view, size_t row)
{
	size_t chunk = list_of(view) == CHANGES ? change_at(view, row)->chunk : row;

	return &session_blocks(view->session)->changed[chunk];
}

static const char *value_text(const char *value)
{
	return value ? value : "(absent)";
}

static void blocks_row_text(const struct view *view, size_t row, GString *out)
{
	const struct block_comparison *blocks = session_blocks(view->session);
	const struct block_change *change;
	const struct changed_chunk *chunk;

	if (list_of(view) == CHANGES) {
		change = &change_at(view, row)->change;
		g_string_append_printf(out, "%d %d %d %s %s %s %s %s", change->x, change->y,
				       change->z, change->block_entity ?: "", change->path ?: "",
				       change->a ?: "", change->b ?: "",
				       chunk_at(view, row)->dimension);
	} else if (list_of(view) == CHUNKS) {
		g_autofree char *text = chunk_describe(chunk_at(view, row));

		chunk = chunk_at(view, row);
		g_string_append_printf(out, "%d,%d %s %s", chunk->pos.x, chunk->pos.z, text,
				       chunk->dimension);
	} else {
		g_string_append(out, list_of(view) == COUNTS
					     ? blocks->counts[row].type
					     : (char *)blocks->damage.messages->pdata[row]);
	}
}

static bool blocks_differs(const struct view *view, size_t row)
{
	const struct count_row *counts = session_blocks(view->session)->counts;

	return list_of(view) != COUNTS ||
	       (session_fork(view->session, B) && counts[row].a != counts[row].b);
}

/* Describes a state. If `other` is of the same block, equal properties are left out. */
static char *brief_state(const char *state, const char *other)
{
	size_t id = strcspn(state, "[");
	g_auto(GStrv) own = g_strsplit_set(state + id, "[,]", 0);
	g_auto(GStrv) others = NULL;
	GString *text;

	if (id != strcspn(other, "[") || strncmp(state, other, id) != 0)
		return g_strdup(text_short_id(state));
	others = g_strsplit_set(other + id, "[,]", 0);
	text = g_string_new_len(state, (gssize)id);
	g_string_erase(text, 0, text_short_id(state) - state);
	for (char **property = own; *property; property++)
		if (**property && !g_strv_contains((const char *const *)others, *property))
			g_string_append_printf(text, " %s", *property);
	return g_string_free(text, FALSE);
}

static void draw_change(const struct block_change *change, struct pen *pen)
{
	g_autofree char *a = change->path ? NULL : brief_state(change->a, change->b);
	g_autofree char *b = change->path ? NULL : brief_state(change->b, change->a);
	g_autofree char *place = g_strdup_printf("%d %d %d", change->x, change->y, change->z);
	const char *before = a ? a : value_text(change->a);

	pen_column(pen, PLAIN, -MAX(PLACE_CELLS, text_cells(place)), "%s", place);
	if (change->path) {
		pen_printf(pen, PLAIN, "%s ", text_short_id(change->block_entity));
		pen_printf(pen, CHANGED, "%s ", change->path);
	}
	pen_column(pen, SIDE_A, -MIN(text_cells(before), pen_room(pen) / 2 - 2), "%s", before);
	pen_text(pen, QUIET, "→ ");
	pen_text(pen, SIDE_B, b ? b : value_text(change->b));
}

static void blocks_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct blocks_state *state = view->state;
	const struct changed_chunk *chunk = state->list <= CHUNKS ? chunk_at(view, row) : NULL;
	g_autofree char *text = NULL;

	if (chunk && !g_str_equal(chunk->dimension, SAVE_OVERWORLD))
		pen_end(pen, QUIET, " %s ", text_short_id(chunk->dimension));
	if (state->list == CHANGES) {
		draw_change(&change_at(view, row)->change, pen);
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
	static const char *const titles[LIST_COUNT] = {"Changes", "Chunks", "Counts", "Damaged"};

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

static void draw_detail(const struct view *view, size_t row, struct area area)
{
	const struct block_change *change =
		list_of(view) == CHANGES ? &change_at(view, row)->change : NULL;

	area_rule(&area, NULL);
	if (!change)
		area_paragraph(&area, PLAIN,
			       session_blocks(view->session)->damage.messages->pdata[row]);
	for (int side = A; change && side <= B; side++) {
		struct area part = area_top(&area, side == A ? area.height / 2 : area.height);
		struct area label = area_left(&part, 2);
		struct pen pen = area_line(&label);

		pen_printf(&pen, side_style(side) | BOLD, " %s", side_letter(side));
		area_paragraph(&part, PLAIN, value_text(side == A ? change->a : change->b));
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
	else if (state->list == CHANGES && blocks->changes > rows_in(view, CHANGES))
		pen_printf(status, CHANGED, " The first of %" PRIu64 "; diff --blocks lists all",
			   blocks->changes);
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
	return g_strdup_printf("✓ No block differs. %s counts them.", KEY_FOR(BLOCKS, COUNT_ALL));
}

static void blocks_draw(struct view *view, struct area body, struct pen *status)
{
	g_autofree char *empty = why_empty(view->session);
	size_t row = view_row(view);

	if (blocks_row_count(view))
		draw_lists(view, area_line(&body));
	if (row != NO_ROW && body.height > 2 * DETAIL_LINES &&
	    (list_of(view) == CHANGES || list_of(view) == DAMAGE))
		draw_detail(view, row, area_bottom(&body, DETAIL_LINES));
	view_draw_rows(view, body, empty);
	view_draw_place(view, status);
	if (session_blocks(view->session))
		draw_totals(view, status);
}

static const enum action *blocks_hints(const struct view *view)
{
	static const enum action hints[] = {ACTION_NEXT_LIST, ACTION_OPEN,	ACTION_SEARCH,
					    ACTION_FILTER,    ACTION_COUNT_ALL, ACTION_NONE};

	if (blocks_row_count(view))
		return hints;
	return hints + (session_blocks(view->session) ? 4 : 5);
}

static void open_row(struct view *view, size_t row)
{
	struct app *app = view->app;
	const struct changed_chunk *chunk = list_of(view) <= CHUNKS ? chunk_at(view, row) : NULL;
	g_autofree char *shown = text_full_id(fork_first_dimension(session_fork(view->session, A)));
	g_autoptr(query_t) query = NULL;

	if (list_of(view) == COUNTS && rows_in(view, CHANGES)) {
		query = query_new(session_blocks(view->session)->counts[row].type, NULL);
		session_set_filter(view->session, query);
		show_list(view, CHANGES, 0);
	} else if (chunk && !g_str_equal(chunk->dimension, shown)) {
		app_say(app, PLAIN, "The Map shows %s only.", shown);
	} else if (list_of(view) == CHANGES) {
		map_show(app, change_at(view, row)->change.x + 0.5,
			 change_at(view, row)->change.z + 0.5);
	} else if (chunk) {
		map_show(app, (chunk->pos.x + 0.5) * CHUNK_SIDE, (chunk->pos.z + 0.5) * CHUNK_SIDE);
	}
}

static bool blocks_act(struct view *view, enum action action)
{
	if (action == ACTION_NEXT_LIST)
		show_list(view, next_list(view, list_of(view) + 1), 0);
	else if (action == ACTION_OPEN && view_row(view) != NO_ROW)
		open_row(view, view_row(view));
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
	const struct block_change *change =
		list_of(view) == CHANGES ? &change_at(view, row)->change : NULL;
	GString *text = g_string_new(NULL);

	if (change)
		g_string_printf(text, "%d %d %d", change->x, change->y, change->z);
	else if (list_of(view) == CHUNKS)
		g_string_printf(text, "%d,%d", chunk_at(view, row)->pos.x,
				chunk_at(view, row)->pos.z);
	else
		blocks_row_text(view, row, text);
	return g_string_free(text, FALSE);
}

static char *blocks_path(const struct view *view, size_t row)
{
	return list_of(view) == CHANGES ? g_strdup(change_at(view, row)->change.path) : NULL;
}

void blocks_show(struct app *app, size_t chunk)
{
	struct view *view = app_show(app, &blocks_view);

	for (size_t row = 0; row < rows_in(view, CHANGES); row++)
		if (change_at(view, row)->chunk == chunk) {
			show_list(view, CHANGES, row);
			return;
		}
	show_list(view, CHUNKS, chunk);
}

void blocks_open_site(struct app *app, size_t site)
{
	blocks_show(app,
		    g_array_index(site_at(app->session, site)->parts, struct site_part, 0).chunk);
}

const struct view_ops blocks_view = {
	.title = "Blocks",
	.key = TAB_BLOCKS,
	.scope = SCOPE_BLOCKS,
	.state_size = sizeof(struct blocks_state),
	.ignores_selectors = true,
	.reset = blocks_reset,
	.row_count = blocks_row_count,
	.row_text = blocks_row_text,
	.differs = blocks_differs,
	.draw = blocks_draw,
	.draw_row = blocks_draw_row,
	.hints = blocks_hints,
	.act = blocks_act,
	.copy = blocks_copy,
	.path = blocks_path,
};
