/* The NBT of an entity or a block on one side or two, as a tree that is unfolded at differences. */
#pragma once

#include "compare/compare.h"
#include "nbt/diff.h"
#include "ui/view.h"

struct tree_node {
	char *label, *path;
	char *keyed_path; /* unlike `path`, it tells an item of A from another at its index in B */
	const struct nbt *tags[2]; /* NULL where a side lacks it */
	int depth;
	guint end;	       /* the first node past its descendants */
	bool differs;	       /* it is a difference, or lies within one */
	bool holds_difference; /* one of its descendants is */
	bool open;
};

struct tree {
	struct nbt *roots[2];
	char *titles[2]; /* the type and the name on each side that has the entity */
	char *problem;	 /* why the NBT is shown as plain text, or NULL */
	size_t differences;
	GArray *nodes; /* of struct tree_node, each before its descendants */
	GArray *rows;  /* of guint: the nodes that are not folded away */
};

/* Reads the files. `comparison` may be NULL. */
struct tree *tree_new(struct fork *const forks[2], struct row_entity entity,
		      const struct comparison *comparison, GError **error);
/* Takes over two compounds, of which one may be NULL. So may `options`. It has no titles. */
struct tree *tree_of_tags(struct nbt *const roots[2], const struct nbt_diff_options *options);
void tree_free(struct tree *tree);

struct tree_node *tree_row(const struct tree *tree, size_t row);
bool tree_can_fold(const struct tree *tree, size_t row);
void tree_fold(struct tree *tree, size_t row, bool open);
/* Unfolds everything, or just the path to each difference. */
void tree_fold_all(struct tree *tree, bool open);
/* Folds the tree as an earlier one was, except that it unfolds the way to each new difference. */
void tree_copy_folds(struct tree *tree, const struct tree *earlier);
/* Returns the row of a keyed path, or of its nearest ancestor that is shown. */
size_t tree_find(const struct tree *tree, const char *path);

/* The data of a job that reads a tree, with that job's `work` and `free`. */
struct tree_request {
	struct fork *forks[2];
	struct comparison *comparison;
	struct row_entity entity;
	struct tree *tree;
};

struct tree_request *tree_request_new(const struct session *session, struct row_entity entity);
bool tree_request_work(void *data, struct task *task, GError **error);
void tree_request_free(void *data);

/* Draws a node's value on one side, or what it holds if it is unfolded or large. */
void tree_draw_value(const struct tree_node *node, enum side side, struct pen pen, unsigned style);
