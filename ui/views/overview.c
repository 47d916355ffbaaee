/* The Overview describes the two sides, and shows the verdict and the count of each type. */
#include "base/number.h"
#include "base/text.h"
#include "ui/columns.h"
#include "ui/views/views.h"

#define LABEL_CELLS 10
#define TWO_PANELS_WIDTH 132
#define MOST_MOVES 10
#define MOST_LISTED 2U /* of the unread files, and of the changes of dimension */
#define FIELD_LINES 5

struct overview {
	const struct delta *moves[MOST_MOVES]; /* the largest that the filter keeps */
	int move_count;
	GArray *rows; /* of struct count_row: the types, counted under the filter */
	struct histogram histogram;
};

static size_t overview_row_count(const struct view *view)
{
	const struct overview *overview = view->state;

	return overview->rows ? overview->rows->len : 0;
}

static struct count_row row_at(const struct view *view, size_t row)
{
	return g_array_index(((struct overview *)view->state)->rows, struct count_row, row);
}

static void overview_clear(struct view *view)
{
	g_clear_pointer(&((struct overview *)view->state)->rows, g_array_unref);
}

/* Maps each type's name to its count on this side. */
static GHashTable *count_types(const struct session *session, enum side side)
{
	GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
	const struct fork *fork = session_fork(session, side);

	for (size_t i = 0; fork && i < fork->type_count; i++)
		g_hash_table_insert(
			counts, (char *)fork->types[i].name,
			GSIZE_TO_POINTER(session_matches(session)
						 ? session_matches(session)->by_type[side][i]
						 : fork->types[i].count));
	return counts;
}

static void pick_moves(struct overview *overview, const struct session *session)
{
	const struct deltas *position = &session_comparison(session)->position;

	for (size_t i = 0; i < position->count && overview->move_count < MOST_MOVES; i++) {
		const struct delta *move = &position->items[i];

		if (!session_matches(session) ||
		    matches_entity(session_matches(session), session_entity(session, A, move->a)))
			overview->moves[overview->move_count++] = move;
	}
}

static void overview_apply_filter(struct view *view)
{
	const struct session *session = view->session;
	struct overview *overview = view->state;
	g_autoptr(GHashTable) a = count_types(session, A);
	g_autoptr(GHashTable) b = count_types(session, B);
	size_t types = session_comparison(session) ? session_comparison(session)->count_rows
						   : session_fork(session, A)->type_count;

	overview_clear(view);
	*overview = (struct overview){.rows = g_array_new(FALSE, FALSE, sizeof(struct count_row))};
	for (size_t i = 0; i < types; i++) {
		const char *type = session_comparison(session)
					   ? session_comparison(session)->counts[i].type
					   : session_fork(session, A)->types[i].name;
		struct count_row row = {.type = type,
					.a = GPOINTER_TO_SIZE(g_hash_table_lookup(a, type)),
					.b = GPOINTER_TO_SIZE(g_hash_table_lookup(b, type))};

		if (!row.a && !row.b)
			continue;
		g_array_append_val(overview->rows, row);
		histogram_add(&overview->histogram, row);
	}
	if (session_comparison(session))
		pick_moves(overview, session);
}

static void overview_row_text(const struct view *view, size_t row, GString *out)
{
	g_string_append(out, row_at(view, row).type);
}

static bool overview_differs(const struct view *view, size_t row)
{
	return session_comparison(view->session) && row_at(view, row).a != row_at(view, row).b;
}

static void overview_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct session *session = view->session;

	histogram_draw(&((struct overview *)view->state)->histogram, row_at(view, row),
		       session_comparison(session) ? 0 : session_fork(session, A)->count, pen);
}

static void draw_hash(const struct fork *fork, struct pen *pen)
{
	pen_printf(pen, PLAIN, "%s ", fork->order_hash);
	if (fork->issue_count)
		pen_printf(pen, BAD | BOLD, "✗ %zu %s", fork->issue_count,
			   text_plural(fork->issue_count, "issue", "issues"));
	else
		pen_text(pen, GOOD, "✓ valid");
}

static void draw_world(const struct fork *fork, struct pen *pen)
{
	if (fork->meta.level_name)
		pen_printf(pen, PLAIN, "%s · ", fork->meta.level_name);
	pen_text(pen, PLAIN, text_short_id(fork_dimension(fork)));
	if (fork->meta.minecraft)
		pen_printf(pen, PLAIN, " · %s", fork->meta.minecraft);
}

static void draw_tick(const struct fork *fork, struct pen *pen)
{
	g_autofree char *time = fork->meta.created_at ? text_time(fork->meta.created_at) : NULL;

	if (fork->meta.has_tick)
		pen_printf(pen, PLAIN, "%" G_GINT64_FORMAT "  ", fork->meta.tick);
	if (time)
		pen_text(pen, QUIET, time);
}

static void draw_entities(const struct fork *fork, struct pen *pen)
{
	pen_printf(pen, PLAIN, "%zu of %zu %s", fork->count, fork->type_count,
		   text_plural(fork->type_count, "type", "types"));
	if (fork->meta.storage_order)
		pen_text(pen, CHANGED, ", storage order");
	if (fork->meta.radius > 0)
		pen_printf(pen, QUIET, "  radius %s", number_brief(fork->meta.radius).text);
}

static void draw_fields(const struct session *session, struct area area)
{
	static const struct {
		const char *label;
		void (*draw)(const struct fork *fork, struct pen *pen);
	} fields[FIELD_LINES - 1] = {
		{"world", draw_world},
		{"tick", draw_tick},
		{"entities", draw_entities},
		{"orderHash", draw_hash},
	};
	struct area labels = area_left(&area, LABEL_CELLS + 2);
	int width = area.width / (session_fork(session, B) ? 2 : 1);

	area_rule(&labels, session_fork(session, B) ? "Runs" : "Fork");
	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
		struct pen pen = area_line(&labels);

		pen_printf(&pen, QUIET, " %s", fields[i].label);
	}
	for (int side = A; side <= B && session_fork(session, side); side++) {
		struct area column = area_left(&area, side == A ? width : area.width);
		struct pen pen = area_line(&column);

		pen_end(&pen, QUIET, "─");
		pen_printf(&pen, side_style(side) | BOLD, "%s %s ", side_letter(side),
			   session_fork(session, side)->name);
		pen_fill(&pen, QUIET, "─");
		column.width--;
		for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
			pen = area_line(&column);
			fields[i].draw(session_fork(session, side), &pen);
		}
	}
}

/* `view_key` is that of the view that has the details. */
static void draw_part(struct diff_part part, char view_key, struct pen pen)
{
	static const char *const marks[] = {[DIFF_IDENTICAL] = "✓",
					    [DIFF_UNDECIDED] = "·",
					    [DIFF_INCOMPLETE] = "!",
					    [DIFF_DIFFERENT] = "≠",
					    [DIFF_INVALID] = "✗"};
	bool has_details = part.result != DIFF_IDENTICAL && part.result != DIFF_INCOMPLETE;

	pen_printf(&pen, result_style(part.result) | BOLD, " %s %s.", marks[part.result],
		   part.sentence);
	if (has_details && pen_room(&pen) >= (int)strlen(" See 6."))
		pen_printf(&pen, QUIET, " See %c.", view_key);
}

static void draw_changed_dimension(const struct session *session, uint32_t index, struct pen pen)
{
	const struct comparison *comparison = session_comparison(session);

	pen_printf(&pen, PLAIN, "   %.8s %s ", FORK_UUID(comparison->a, index),
		   text_short_id(fork_type(comparison->a, index)));
	pen_printf(&pen, CHANGED, "%s → %s",
		   text_short_id(fork_record_dimension(comparison->a, index)),
		   text_short_id(fork_record_dimension(comparison->b, comparison->in_b[index])));
}

static bool is_qualified(const struct diff_verdict *verdict)
{
	return !g_str_equal(verdict->line, verdict->word);
}

static bool names_never_read(const struct diff_verdict *verdict)
{
	return verdict->result == DIFF_IDENTICAL && verdict->never_read;
}

/* Returns how many lines draw_findings takes. */
static int finding_lines(const struct diff_verdict *verdict)
{
	return is_qualified(verdict) + (verdict->entities.sentence ? 2 : 0) +
	       (verdict->blocks.sentence != NULL) +
	       (int)MIN(verdict->changed_dimension->len, MOST_LISTED) +
	       (int)MIN(verdict->unread->len, MOST_LISTED) + (names_never_read(verdict) ? 2 : 0);
}

static void draw_findings(const struct session *session, struct area *area)
{
	const struct diff_verdict *verdict = session_verdict(session);
	struct pen pen;

	if (is_qualified(verdict)) {
		pen = area_line(area);
		pen_printf(&pen, result_style(verdict->result) | BOLD, " %s", verdict->line);
	}
	if (verdict->entities.sentence) {
		const struct view_ops *details =
			verdict->entities.result == DIFF_INVALID ? &issues_view : &order_view;

		draw_part(verdict->entities, details->key, area_line(area));
		pen = area_line(area);
		pen_take(&pen, 2);
		draw_summary(&pen, session_comparison(session));
	}
	for (guint i = 0; i < MIN(verdict->changed_dimension->len, MOST_LISTED); i++)
		draw_changed_dimension(session,
				       g_array_index(verdict->changed_dimension, uint32_t, i),
				       area_line(area));
	if (verdict->blocks.sentence)
		draw_part(verdict->blocks, blocks_view.key, area_line(area));
	for (guint i = 0; i < MIN(verdict->unread->len, MOST_LISTED); i++) {
		pen = area_line(area);
		pen_printf(&pen, BAD, "   Not read: %s", (const char *)verdict->unread->pdata[i]);
	}
	if (names_never_read(verdict)) {
		g_autofree char *text = g_strdup_printf("Never read: %s.", verdict->never_read);
		struct area lines = area_top(area, 2);

		area_left(&lines, 2);
		area_paragraph(&lines, QUIET, text);
	}
}

static void draw_verdict(const struct view *view, struct area area, int moves)
{
	const struct session *session = view->session;
	const struct overview *overview = view->state;
	const struct comparison *comparison = session_comparison(session);
	struct record_columns columns = record_columns(session, area.width / 2, false);
	struct pen pen;

	area_rule(&area, "Verdict");
	draw_findings(session, &area);
	if (comparison->path_count) {
		pen = area_line(&area);
		pen_text(&pen, QUIET, "   NBT");
		for (size_t i = 0; i < comparison->path_count && pen_room(&pen) > 0; i++) {
			pen_printf(&pen, PLAIN, " %s", comparison->paths[i].path);
			pen_printf(&pen, QUIET, " ×%zu ", comparison->paths[i].entities);
		}
	}
	for (int i = 0; i < moves; i++) {
		pen = area_line(&area);
		pen_take(&pen, 3);
		draw_record(&pen, columns, comparison->a, overview->moves[i]->a, PLAIN);
		pen_text(&pen, QUIET, "moved ");
		draw_number(&pen, CHANGED, 8, overview->moves[i]->size);
		pen_bar(&pen, CHANGED, pen_room(&pen) - 1,
			overview->moves[i]->size / overview->moves[0]->size);
	}
}

static void overview_draw(struct view *view, struct area body, struct pen *status)
{
	const struct session *session = view->session;
	const struct comparison *comparison = session_comparison(session);
	bool beside = comparison && body.width >= TWO_PANELS_WIDTH;
	int spare =
		MAX(body.height - (int)overview_row_count(view) - FIELD_LINES - 5, body.height / 8);
	int moves = MIN(((struct overview *)view->state)->move_count, spare);
	int verdict = comparison ? 1 + finding_lines(session_verdict(session)) +
					   (comparison->path_count > 0) + moves
				 : 0;

	if (beside) {
		struct area top = area_top(&body, MAX(FIELD_LINES, verdict));

		draw_fields(session, area_left(&top, top.width / 2));
		draw_verdict(view, top, moves);
	} else if (body.height > 2 * FIELD_LINES) {
		draw_fields(session, area_top(&body, FIELD_LINES));
	}
	if (comparison && !beside)
		draw_verdict(view, area_top(&body, verdict), moves);
	area_rule(&body, comparison ? "Types, A beside B" : "Types");
	view_draw_rows(view, body, "No entities.");
	view_draw_place(view, status);
	pen_printf(status, QUIET, " %s", session_fork(session, A)->dir);
}

static const enum action overview_hints[] = {ACTION_NEXT_VIEW, ACTION_OPEN,   ACTION_FILTER,
					     ACTION_OPTIONS,   ACTION_BROWSE, ACTION_RELOAD,
					     ACTION_NONE};

static bool overview_act(struct view *view, enum action action)
{
	g_autoptr(query_t) query = NULL;

	if (action != ACTION_OPEN || view_row(view) == NO_ROW)
		return false;
	query = query_for_type(row_at(view, view_row(view)).type);
	session_set_filter(view->session, query);
	app_show(view->app, &order_view);
	return true;
}

static char *overview_copy(const struct view *view, size_t row)
{
	return g_strdup(row_at(view, row).type);
}

const struct view_ops overview_view = {
	.title = "Overview",
	.key = TAB_OVERVIEW,
	.state_size = sizeof(struct overview),
	.scope = SCOPE_OVERVIEW,
	.apply_filter = overview_apply_filter,
	.clear = overview_clear,
	.row_count = overview_row_count,
	.row_text = overview_row_text,
	.differs = overview_differs,
	.draw = overview_draw,
	.draw_row = overview_draw_row,
	.fixed_hints = overview_hints,
	.act = overview_act,
	.copy = overview_copy,
};
