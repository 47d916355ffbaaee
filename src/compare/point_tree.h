/* A k-d tree of points, which finds the closest one while points are taken out of it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Points are known by their place in `points`. The tree keeps a copy of them. */
struct point_tree *point_tree_new(const double *const *points, size_t count);
void point_tree_free(struct point_tree *tree);

/* Each takes O(log n). */
bool point_tree_has(const struct point_tree *tree, uint32_t point);
void point_tree_remove(struct point_tree *tree, uint32_t point);
void point_tree_restore(struct point_tree *tree, uint32_t point);

struct point_search {
	const double *from;
	bool found;	/* Set it, with `squared`, to look only for something better. */
	uint32_t point; /* the best so far */
	double squared; /* its distance, squared */
	/* Whether `point` should replace search->point, which is exactly as far away. */
	bool (*wins_tie)(const struct point_search *search, uint32_t point);
	void *data;
};

/*
 * It looks at O(log n) nodes at most. That finds the closest point unless hundreds are about
 * equally close, and then it finds one of those.
 */
void point_tree_search(const struct point_tree *tree, struct point_search *search);
