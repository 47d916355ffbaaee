#include "ui/views/tree_rows.h"

#include "ui/views/views.h"

struct tree_columns tree_columns_for(int width, bool show_a, bool show_b)
{
	bool both = show_a && show_b;
	int label_cells = CLAMP(width / 4, 8, 40) + (both ? 0 : 6);

	return (struct tree_columns){
		.shown = {show_a, show_b},
		.label_cells = label_cells,
		.value_cells = both ? (width - label_cells - 6) / 2 : width - label_cells - 4,
	};
}

bool tree_row_differs(const struct tree *tree, size_t row)
{
	const struct tree_node *node = tree_row(tree, row);

	return node->differs || (node->holds_difference && !node->open);
}

size_t tree_first_difference(const struct tree *tree)
{
	for (size_t row = 0; row < tree->rows->len; row++)
		if (tree_row_differs(tree, row))
			return row;
	return 0;
}

void tree_row_draw(const struct tree *tree, size_t row, struct tree_columns columns,
		   struct pen *pen)
{
	const struct tree_node *node = tree_row(tree, row);
	bool differs = tree_row_differs(tree, row);
	const char *fold_mark = node->open ? "▾ " : "▸ ";
	unsigned style = differs ? CHANGED | BOLD : PLAIN;
	struct pen label = pen_take(pen, columns.label_cells);

	pen_take(&label, MIN(2 * node->depth, columns.label_cells / 2));
	pen_text(&label, QUIET, tree_can_fold(tree, row) ? fold_mark : "  ");
	pen_text(&label, differs || node->holds_difference ? CHANGED : ACCENT, node->label);
	pen_text(pen, style, differs ? "≠ " : "  ");
	for (int side = A; side <= B; side++) {
		if (!columns.shown[side])
			continue;
		if (side == B && columns.shown[A])
			pen_text(pen, QUIET, " │ ");
		tree_draw_value(node, side, pen_take(pen, columns.value_cells), style);
	}
}

void tree_row_text(const struct tree *tree, size_t row, GString *out)
{
	const struct tree_node *node = tree_row(tree, row);

	g_string_append(out, node->label);
	for (int side = A; side <= B && !node->open; side++)
		if (node->tags[side])
			snbt_append(g_string_append_c(out, ' '), node->tags[side], SNBT_AS_GAME);
}

void tree_row_draw_path(const struct tree *tree, size_t row, struct pen *status)
{
	const struct tree_node *node = tree_row(tree, row);

	pen_printf(status, PLAIN, " %s", node->path);
	pen_printf(status, QUIET, "  %s", nbt_type_name(node->tags[node->tags[A] ? A : B]->type));
}

static void fold_or_leave(struct tree *tree, struct view *view, size_t row)
{
	int depth = tree_row(tree, row)->depth;

	if (tree_row(tree, row)->open) {
		tree_fold(tree, row, false);
		return;
	}
	while (depth > 0 && tree_row(tree, row)->depth >= depth)
		row--;
	view_go_to(view, row);
}

bool tree_act(struct tree *tree, struct view *view, enum action action)
{
	size_t row = view_row(view);
	const struct tree_node *node = row != NO_ROW ? tree_row(tree, row) : NULL;
	g_autofree char *value = NULL;

	switch (node ? action : ACTION_NONE) {
	case ACTION_OPEN:
	case ACTION_RIGHT:
		tree_fold(tree, row, action == ACTION_RIGHT || !node->open);
		return true;
	case ACTION_LEFT:
		fold_or_leave(tree, view, row);
		return true;
	case ACTION_UNFOLD_ALL:
	case ACTION_FOLD_ALL:
		tree_fold_all(tree, action == ACTION_UNFOLD_ALL);
		view_go_to(view, tree_find(tree, node->keyed_path));
		return true;
	case ACTION_COPY_VALUE:
		value = snbt_print(node->tags[node->tags[A] ? A : B]);
		app_copy(view->app, value);
		return true;
	default:
		return false;
	}
}
