/*
 * A site is a group of changes that lie close together. Changes are gathered in boxes within a
 * chunk, and boxes that are at most SITE_REACH blocks apart on every axis are of one site.
 */
#pragma once

#include "anvil/region.h"

#define SITE_REACH 8

struct site_box {
	int32_t from[3], to[3]; /* inclusive */
};

/* What happened to the blocks of one id. An altered block changed only in its properties. */
struct site_count {
	const char *id; /* interned */
	uint64_t placed, removed, altered;
};

/* The share of a site that lies in one chunk. */
struct site_part {
	struct site_box box;
	uint32_t chunk; /* an index among the comparison's changed chunks */
};

struct site {
	const char *dimension; /* interned */
	struct site_box box;
	uint64_t blocks, block_entities; /* that changed */
	GArray *counts;			 /* of struct site_count, air aside; may be NULL */
	GArray *parts;			 /* of struct site_part, by chunk */
};

bool site_boxes_near(const struct site_box *a, const struct site_box *b, int reach);
void site_box_extend(struct site_box *box, const struct site_box *other);
void site_add_count(struct site *site, struct site_count count);

/* Returns an empty array of struct site, which clears its items. */
GArray *sites_new(void);
/* Takes over some changes within one chunk, and joins them to those of `sites` that are near. */
void sites_add(GArray *sites, struct site piece);

/* Joins the sites of single chunks. The chunks of a dimension must come one after another. */
struct site_finder *site_finder_new(void);
/* Takes over the array, which is from sites_new. */
void site_finder_add(struct site_finder *finder, const char *dimension, struct grid_pos pos,
		     uint32_t chunk, GArray *sites);
/* Frees the finder, and returns an array of the sites, the largest first. */
GArray *site_finder_finish(struct site_finder *finder);

/* For g_free: "12 1 2 to 19 3 2", with the dimension unless that is the overworld. */
char *site_place(const struct site *site);
/* For g_free: "placed 44 dirt; removed 2 stone", with at most `most` ids in each list. */
char *site_summary(const struct site *site, size_t most);
