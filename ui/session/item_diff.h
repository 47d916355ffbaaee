/* Where the items of the open comparison went, found in the background and put in words. */
#pragma once

#include "compare/items.h"

/* The moves past this many are counted, but not put in words. */
#define LISTED_MOVE_LIMIT 5

/* An item diff never changes once the session holds it. */
struct item_diff {
	struct item_comparison *items; /* NULL if it failed */
	GPtrArray *lines;	       /* of text, for the first moves that are not routine */
	struct comparison *entities;   /* NULL if they are out of scope */
	struct block_comparison *blocks;
};

/* Takes a reference to each comparison. Either may be NULL. */
struct item_diff *item_diff_new(struct comparison *entities, struct block_comparison *blocks);
struct item_diff *item_diff_ref(struct item_diff *item_diff);
/* These are the `work` and `free` of a job whose data is an item diff. */
bool item_diff_work(void *item_diff, struct task *task, GError **error);
void item_diff_unref(void *item_diff);
