/* One pair's NBT, read from the files and parsed. Each array holds A's, then B's. */
#pragma once

#include "compare/rules.h"

/*
 * Zero it to start. It can be read into again and again, from one comparison. The roots may lack
 * members that are equal on both sides.
 */
struct trees {
	GString *text[2];
	struct nbt *root[2]; /* NULL where the text is empty or malformed */
	GError *fault[2];    /* why it is malformed */
	struct prefilter *prefilter;
	GString *filtered[2];
	bool is_filtered; /* the roots were parsed from `filtered` */
	struct read_ahead ahead[2];
};

/* Reads record `a` of A and its partner. It fails if a file has changed. */
bool trees_read(struct trees *trees, const struct comparison *comparison, uint32_t a,
		GError **error);
void trees_clear(struct trees *trees);
DEFINE_AUTO(trees, trees_clear)

/* How high the passengers are stacked, on the higher side. */
unsigned trees_passenger_levels(const struct trees *trees);

/* False if both sides surely hold the same items, as most that only aged or moved do. */
bool trees_items_may_differ(const struct trees *trees);

/* As nbt_diff. Unless both sides parsed, unequal text is one change at WHOLE_NBT, with no tags. */
size_t trees_diff(const struct trees *trees, const struct rules *rules, nbt_change_fn changed,
		  void *data);

/* Replaces `out` with `path` less its indexes: Items[3].count becomes Items[].count. */
void trees_fold_path(GString *out, const char *path);
