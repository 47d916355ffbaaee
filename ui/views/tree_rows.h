/* The rows of an NBT tree in a view: how they are drawn, and the keys that fold them. */
#pragma once

#include "ui/views/entity_tree.h"

struct tree_columns {
	bool shown[2]; /* the sides that have a column of values */
	int label_cells, value_cells;
};

struct tree_columns tree_columns_for(int width, bool show_a, bool show_b);

/* A folded row also differs if something within it does. */
bool tree_row_differs(const struct tree *tree, size_t row);
/* Returns the first row that differs, or 0. */
size_t tree_first_difference(const struct tree *tree);
void tree_row_draw(const struct tree *tree, size_t row, struct tree_columns columns,
		   struct pen *pen);
void tree_row_text(const struct tree *tree, size_t row, GString *out);
/* Draws the row's path and the type of its tag. */
void tree_row_draw_path(const struct tree *tree, size_t row, struct pen *status);

/* Folds or copies at the cursor of a view whose rows are the tree's. False for other actions. */
bool tree_act(struct tree *tree, struct view *view, enum action action);
