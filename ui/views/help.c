/* The Help overlay lists the keymap. */
#include "ui/views/views.h"

#define KEYS_CELLS 15

/* A row is a binding, or else a heading. */
struct help_row {
	const struct binding *binding;
	const char *heading;
};

struct help {
	GArray *rows; /* of struct help_row */
};

static const struct help_row *row_at(const struct view *view, size_t row)
{
	return &g_array_index(((struct help *)view->state)->rows, struct help_row, row);
}

static size_t help_row_count(const struct view *view)
{
	return ((struct help *)view->state)->rows->len;
}

static void help_row_text(const struct view *view, size_t row, GString *out)
{
	const struct help_row *at = row_at(view, row);

	g_string_append(out, at->binding ? at->binding->help : at->heading);
}

static void help_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	const struct help_row *at = row_at(view, row);

	if (!at->binding) {
		pen_printf(pen, ACCENT | BOLD, " %s ", at->heading);
		pen_fill(pen, QUIET, "─");
		return;
	}
	pen_column(pen, BOLD, KEYS_CELLS, "%s", at->binding->keys);
	pen_printf(pen, PLAIN, " %s", at->binding->help);
}

static void help_draw(struct view *view, struct area body, struct pen *status)
{
	view_draw_rows(view, body, "");
	view_draw_place(view, status);
	pen_text(status, QUIET, " C- is Ctrl, S- is Shift. Ctrl-Z suspends, Ctrl-C quits.");
}

static void help_clear(struct view *view)
{
	g_array_unref(((struct help *)view->state)->rows);
}

static void add_scope(GArray *rows, enum scope scope)
{
	g_array_append_vals(rows, &(struct help_row){.heading = scope_title(scope)}, 1);
	for (const struct binding *each = keymap; each->action; each++)
		if (each->scope == scope)
			g_array_append_vals(rows, &(struct help_row){.binding = each}, 1);
}

/* The keys of the view underneath come first. */
static void help_open(struct view *view, const struct view *under)
{
	enum scope first = under ? under->ops->scope : SCOPE_EVERYWHERE;
	struct help *help = view->state;

	help->rows = g_array_new(FALSE, FALSE, sizeof(struct help_row));
	add_scope(help->rows, first);
	for (enum scope scope = 0; scope < SCOPE_COUNT; scope++)
		if (scope != first)
			add_scope(help->rows, scope);
}

const struct view_ops help_view = {
	.title = "Help",
	.state_size = sizeof(struct help),
	.open = help_open,
	.clear = help_clear,
	.row_count = help_row_count,
	.row_text = help_row_text,
	.draw = help_draw,
	.draw_row = help_draw_row,
};
