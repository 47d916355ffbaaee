/*
 * A spatial index of points: a binary tree in which every node knows the box around its points.
 * Its depth is bounded whatever the order of insertion, and it needs no cell size.
 */
#pragma once

#include <stdbool.h>

/* A tree is a pointer to its root, and is NULL while it is empty. */
struct spatial_node;

/*
 * Adds an item, which extends no further than `size` from `pos` along any axis. `pos` must be
 * finite; `size` may be infinite. The result is the handle for spatial_remove.
 */
struct spatial_node *spatial_add(struct spatial_node **tree, void *item, const double pos[3],
				 double size);
void spatial_remove(struct spatial_node **tree, struct spatial_node *leaf);
void spatial_free(struct spatial_node *tree);

struct spatial_search {
	double origin[3];
	double reach_squared;	/* from the origin to a position; `visit` may lower it */
	double low[3], high[3]; /* a box that an item's extent must touch; it may be infinite */
	/* It must not change the tree. Returning false ends the search. */
	bool (*visit)(struct spatial_search *search, void *item, double distance_squared);
	void *data;
};

/*
 * Visits every item that is within reach and touches the box, and perhaps some that just miss.
 * Nearer items tend to come first. Returns false if a visit ended the search.
 */
bool spatial_search(const struct spatial_node *tree, struct spatial_search *search);
