#include "compare/point_tree.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define VISITS_PER_LEVEL 32

/* A subtree is a range of the nodes, and its root is the one in the middle. */
struct node {
	double at[3];
	double low[3], high[3]; /* the box around the points that remain in its subtree */
	uint32_t point;
	bool removed;
};

struct point_tree {
	struct node *nodes;
	uint32_t *places; /* each point's node */
	size_t count;
};

struct subtree {
	size_t from, to;
};

static size_t root_of(struct subtree range)
{
	return range.from + (range.to - range.from) / 2;
}

static struct subtree child_of(struct subtree range, bool upper)
{
	if (upper)
		return (struct subtree){root_of(range) + 1, range.to};
	return (struct subtree){range.from, root_of(range)};
}

static void widen(struct node *node, const double low[3], const double high[3])
{
	for (int axis = 0; axis < 3; axis++) {
		node->low[axis] = MIN(node->low[axis], low[axis]);
		node->high[axis] = MAX(node->high[axis], high[axis]);
	}
}

static void empty_box(struct node *node)
{
	for (int axis = 0; axis < 3; axis++) {
		node->low[axis] = INFINITY;
		node->high[axis] = -INFINITY;
	}
}

static void fit_box(struct node *nodes, struct subtree range)
{
	struct node *root = &nodes[root_of(range)];

	empty_box(root);
	if (!root->removed)
		widen(root, root->at, root->at);
	for (int upper = 0; upper < 2; upper++) {
		struct subtree child = child_of(range, upper);

		if (child.from < child.to)
			widen(root, nodes[root_of(child)].low, nodes[root_of(child)].high);
	}
}

/* What the building needs. Each of `sorted` lists the points along one axis. */
struct builder {
	struct point_tree *tree;
	const double *const *points;
	uint32_t *sorted[3], *spare;
	int axis;
};

static int along_axis(const void *first, const void *second, void *data)
{
	const struct builder *builder = data;
	uint32_t i = *(const uint32_t *)first, j = *(const uint32_t *)second;
	double x = builder->points[i][builder->axis], y = builder->points[j][builder->axis];

	if (x != y)
		return x < y ? -1 : 1;
	return (i > j) - (i < j);
}

static int widest_axis(const struct builder *builder, struct subtree range)
{
	double widest = 0;
	int found = 0;

	for (int axis = 0; axis < 3; axis++) {
		const uint32_t *sorted = builder->sorted[axis];
		double width = builder->points[sorted[range.to - 1]][axis] -
			       builder->points[sorted[range.from]][axis];

		if (width > widest) {
			widest = width;
			found = axis;
		}
	}
	return found;
}

/* Moves the points to their side of `median` on the builder's axis, and keeps their order. */
static void split(struct builder *builder, uint32_t *sorted, struct subtree range, uint32_t median)
{
	size_t lower = range.from, upper = root_of(range) + 1;

	builder->spare[root_of(range)] = median;
	for (size_t i = range.from; i < range.to; i++) {
		int side = along_axis(&sorted[i], &median, builder);

		if (side)
			builder->spare[side < 0 ? lower++ : upper++] = sorted[i];
	}
	for (size_t i = range.from; i < range.to; i++)
		sorted[i] = builder->spare[i];
}

static void build(struct builder *builder, struct subtree range)
{
	size_t root = root_of(range);
	const double *at;
	uint32_t median;

	if (range.from == range.to)
		return;
	builder->axis = widest_axis(builder, range);
	median = builder->sorted[builder->axis][root];
	for (int axis = 0; axis < 3; axis++)
		if (axis != builder->axis)
			split(builder, builder->sorted[axis], range, median);
	at = builder->points[median];
	builder->tree->nodes[root] = (struct node){.at = {at[0], at[1], at[2]}, .point = median};
	builder->tree->places[median] = root;
	build(builder, child_of(range, false));
	build(builder, child_of(range, true));
	fit_box(builder->tree->nodes, range);
}

struct point_tree *point_tree_new(const double *const *points, size_t count)
{
	struct point_tree *tree = g_new(struct point_tree, 1);
	g_autofree uint32_t *lists = g_new(uint32_t, 4 * count + 1);
	struct builder builder = {.tree = tree, .points = points, .spare = lists + 3 * count};

	*tree = (struct point_tree){g_new(struct node, count), g_new(uint32_t, count), count};
	for (int axis = 0; axis < 3; axis++) {
		builder.axis = axis;
		builder.sorted[axis] = lists + axis * count;
		for (size_t i = 0; i < count; i++)
			builder.sorted[axis][i] = i;
		qsort_r(builder.sorted[axis], count, sizeof(uint32_t), along_axis, &builder);
	}
	build(&builder, (struct subtree){0, count});
	return tree;
}

void point_tree_free(struct point_tree *tree)
{
	g_free(tree->nodes);
	g_free(tree->places);
	g_free(tree);
}

bool point_tree_has(const struct point_tree *tree, uint32_t point)
{
	return !tree->nodes[tree->places[point]].removed;
}

static void set_removed(struct node *nodes, struct subtree range, size_t place, bool removed)
{
	if (place == root_of(range))
		nodes[place].removed = removed;
	else
		set_removed(nodes, child_of(range, place > root_of(range)), place, removed);
	fit_box(nodes, range);
}

void point_tree_remove(struct point_tree *tree, uint32_t point)
{
	set_removed(tree->nodes, (struct subtree){0, tree->count}, tree->places[point], true);
}

void point_tree_restore(struct point_tree *tree, uint32_t point)
{
	set_removed(tree->nodes, (struct subtree){0, tree->count}, tree->places[point], false);
}

static double squared_distance(const double from[3], const double low[3], const double high[3])
{
	double sum = 0;

	for (int axis = 0; axis < 3; axis++) {
		double gap = from[axis] - CLAMP(from[axis], low[axis], high[axis]);

		sum += gap * gap;
	}
	return sum;
}

/* The squared distance to a subtree's box, or -1 if no point remains in it. */
static double reach(const struct node *nodes, struct subtree range, const double from[3])
{
	const struct node *root = &nodes[root_of(range)];

	if (range.from == range.to || root->low[0] > root->high[0])
		return -1;
	return squared_distance(from, root->low, root->high);
}

static void consider(const struct node *node, struct point_search *search)
{
	double squared = squared_distance(search->from, node->at, node->at);

	if (!search->found || squared < search->squared ||
	    (squared == search->squared && search->wins_tie(search, node->point))) {
		search->found = true;
		search->point = node->point;
		search->squared = squared;
	}
}

static void visit(const struct node *nodes, struct subtree range, struct point_search *search,
		  unsigned *visits_left)
{
	double reaches[2];

	--*visits_left;
	if (!nodes[root_of(range)].removed)
		consider(&nodes[root_of(range)], search);
	for (int upper = 0; upper < 2; upper++)
		reaches[upper] = reach(nodes, child_of(range, upper), search->from);
	for (int turn = 0; turn < 2; turn++) {
		bool upper = (reaches[1] < reaches[0]) != turn;

		if (*visits_left && reaches[upper] >= 0 &&
		    (!search->found || reaches[upper] <= search->squared))
			visit(nodes, child_of(range, upper), search, visits_left);
	}
}

void point_tree_search(const struct point_tree *tree, struct point_search *search)
{
	unsigned visits_left = VISITS_PER_LEVEL * g_bit_storage(tree->count);

	if (tree->count)
		visit(tree->nodes, (struct subtree){0, tree->count}, search, &visits_left);
}
