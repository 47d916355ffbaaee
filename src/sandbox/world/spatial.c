/*
 * The tree is a crit-bit tree. A point's key is its three coordinates, in 64ths of a block and
 * with their bits interleaved, followed by its leaf's address, which parts points that coincide.
 * Keys only decide the tree's shape. A search goes by the boxes, which are exact.
 */
#include "sandbox/world/spatial.h"

#include <glib.h>
#include <stdint.h>

#define STEPS_PER_BLOCK 64
#define POSITION_BITS 96
#define KEY_BITS (POSITION_BITS + 64)
/* A caller's own sum of squares may be rounded differently, so a search reaches a little further.
 */
#define ROUNDING_MARGIN (1 + 1e-9)

struct spatial_node {
	double low[3], high[3]; /* around the positions below it */
	double size;		/* the largest below it */
	struct spatial_node *parent, *children[2];
	int bit;	  /* of the key, which chooses a child; KEY_BITS in a leaf */
	uint32_t cell[3]; /* of a leaf */
	void *item;	  /* of a leaf */
};

static bool is_leaf(const struct spatial_node *node)
{
	return node->bit == KEY_BITS;
}

static int key_bit(const struct spatial_node *leaf, int bit)
{
	if (bit < POSITION_BITS)
		return (int)(leaf->cell[bit % 3] >> (31 - bit / 3) & 1);
	return (int)((uint64_t)(uintptr_t)leaf >> (KEY_BITS - 1 - bit) & 1);
}

static int first_differing_bit(const struct spatial_node *a, const struct spatial_node *b)
{
	int first = POSITION_BITS + __builtin_clzll((uintptr_t)a ^ (uintptr_t)b);

	for (int axis = 0; axis < 3; axis++)
		if (a->cell[axis] != b->cell[axis])
			first = MIN(first, 3 * __builtin_clz(a->cell[axis] ^ b->cell[axis]) + axis);
	return first;
}

/* Recomputes the boxes from a branch up to the root. */
static void refit(struct spatial_node *node)
{
	for (; node; node = node->parent) {
		const struct spatial_node *a = node->children[0], *b = node->children[1];

		for (int axis = 0; axis < 3; axis++) {
			node->low[axis] = MIN(a->low[axis], b->low[axis]);
			node->high[axis] = MAX(a->high[axis], b->high[axis]);
		}
		node->size = MAX(a->size, b->size);
	}
}

static void replace(struct spatial_node **tree, const struct spatial_node *old,
		    struct spatial_node *node)
{
	node->parent = old->parent;
	if (old->parent)
		old->parent->children[old->parent->children[1] == old] = node;
	else
		*tree = node;
}

/* Follows a leaf's key down, to the first node that branches at `bit` or later. */
static struct spatial_node *descend(struct spatial_node *node, const struct spatial_node *leaf,
				    int bit)
{
	while (node->bit < bit)
		node = node->children[key_bit(leaf, node->bit)];
	return node;
}

static void insert(struct spatial_node **tree, struct spatial_node *leaf)
{
	int bit = first_differing_bit(leaf, descend(*tree, leaf, KEY_BITS));
	struct spatial_node *sibling = descend(*tree, leaf, bit);
	struct spatial_node *branch = g_new0(struct spatial_node, 1);

	branch->bit = bit;
	replace(tree, sibling, branch);
	branch->children[key_bit(leaf, bit)] = leaf;
	branch->children[!key_bit(leaf, bit)] = sibling;
	leaf->parent = sibling->parent = branch;
	refit(branch);
}

struct spatial_node *spatial_add(struct spatial_node **tree, void *item, const double pos[3],
				 double size)
{
	struct spatial_node *leaf = g_new(struct spatial_node, 1);

	*leaf = (struct spatial_node){.size = size, .bit = KEY_BITS, .item = item};
	for (int axis = 0; axis < 3; axis++) {
		double step = pos[axis] * STEPS_PER_BLOCK - INT32_MIN;

		leaf->low[axis] = leaf->high[axis] = pos[axis];
		leaf->cell[axis] = (uint32_t)CLAMP(step, 0, UINT32_MAX);
	}
	if (*tree)
		insert(tree, leaf);
	else
		*tree = leaf;
	return leaf;
}

void spatial_remove(struct spatial_node **tree, struct spatial_node *leaf)
{
	struct spatial_node *branch = leaf->parent;

	if (branch) {
		replace(tree, branch, branch->children[branch->children[0] == leaf]);
		refit(branch->parent);
	} else {
		*tree = NULL;
	}
	g_free(branch);
	g_free(leaf);
}

void spatial_free(struct spatial_node *tree)
{
	if (!tree)
		return;
	spatial_free(tree->children[0]);
	spatial_free(tree->children[1]);
	g_free(tree);
}

static double gap_squared(const struct spatial_node *node, const double point[3])
{
	double sum = 0;

	for (int axis = 0; axis < 3; axis++) {
		double gap = point[axis] - CLAMP(point[axis], node->low[axis], node->high[axis]);

		sum += gap * gap;
	}
	return sum;
}

static bool touches_box(const struct spatial_node *node, const struct spatial_search *search)
{
	for (int axis = 0; axis < 3; axis++)
		if (node->high[axis] + node->size < search->low[axis] ||
		    node->low[axis] - node->size > search->high[axis])
			return false;
	return true;
}

static bool search_below(const struct spatial_node *node, double gap, struct spatial_search *search)
{
	double gaps[2];
	int nearer;

	if (gap > search->reach_squared * ROUNDING_MARGIN || !touches_box(node, search))
		return true;
	if (is_leaf(node))
		return search->visit(search, node->item, gap);
	gaps[0] = gap_squared(node->children[0], search->origin);
	gaps[1] = gap_squared(node->children[1], search->origin);
	nearer = gaps[1] < gaps[0];
	return search_below(node->children[nearer], gaps[nearer], search) &&
	       search_below(node->children[!nearer], gaps[!nearer], search);
}

bool spatial_search(const struct spatial_node *tree, struct spatial_search *search)
{
	return !tree || search_below(tree, gap_squared(tree, search->origin), search);
}
