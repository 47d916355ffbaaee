/* The Issues view lists what is wrong with the files of each side. */
#include "ui/views/views.h"

#define CODE_CELLS 17
#define LINE_CELLS 8
#define DETAIL_LINES 4

static size_t issues_row_count(const struct view *view)
{
	const struct fork *a = session_fork(view->session, A), *b = session_fork(view->session, B);

	return a->issue_count + (b ? b->issue_count : 0);
}

static const struct issue *issue_at(const struct view *view, size_t row, enum side *side)
{
	size_t in_a = session_fork(view->session, A)->issue_count;

	*side = row < in_a ? A : B;
	return &session_fork(view->session, *side)->issues[*side == A ? row : row - in_a];
}

static struct row_entity issues_entity(const struct view *view, size_t row)
{
	enum side side;
	const struct issue *issue = issue_at(view, row, &side);

	return session_entity(view->session, side, issue->index);
}

static void issues_row_text(const struct view *view, size_t row, GString *out)
{
	enum side side;
	g_autofree char *text = issue_describe(issue_at(view, row, &side));

	g_string_append(out, text);
}

static void issues_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	enum side side;
	const struct issue *issue = issue_at(view, row, &side);
	unsigned style = issue->stops_restore ? BAD : CHANGED;

	pen_column(pen, side_style(side) | BOLD, 1, "%s", side_letter(side));
	if (issue->line)
		pen_column(pen, QUIET, LINE_CELLS, "%u", issue->line);
	else
		pen_column(pen, QUIET, LINE_CELLS, "-");
	pen_column(pen, style | BOLD, 1, issue->stops_restore ? "✗" : "!");
	pen_column(pen, style, -CODE_CELLS, "%s", issue_name(issue->code));
	pen_text(pen, PLAIN, issue->message);
}

static void issues_draw(struct view *view, struct area body, struct pen *status)
{
	size_t row = view_row(view);

	if (row != NO_ROW) {
		g_autoptr(GString) text = g_string_new(NULL);
		struct area detail = area_bottom(&body, MIN(DETAIL_LINES, body.height / 4));
		struct pen titles = area_line(&body);

		pen_column(&titles, QUIET, LINE_CELLS + 3, "line");
		pen_column(&titles, QUIET, -CODE_CELLS - 2, "  code");
		pen_text(&titles, QUIET, "message");
		issues_row_text(view, row, text);
		area_rule(&detail, NULL);
		area_paragraph(&detail, PLAIN, text->str);
		view_draw_place(view, status);
		pen_text(status, QUIET, " ✗ stops a restore · ! is a warning there");
	}
	view_draw_rows(view, body,
		       "✓ No issues: every record is valid, and the hash is as claimed.");
}

static const enum action *issues_hints(const struct view *view)
{
	static const enum action hints[] = {ACTION_OPEN, ACTION_SEARCH, ACTION_RELOAD, ACTION_NONE};

	return hints + (issues_row_count(view) ? 0 : 2);
}

const struct view_ops issues_view = {
	.title = "Issues",
	.key = TAB_ISSUES,
	.row_count = issues_row_count,
	.entity = issues_entity,
	.row_text = issues_row_text,
	.draw = issues_draw,
	.draw_row = issues_draw_row,
	.hints = issues_hints,
};
