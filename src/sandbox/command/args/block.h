/* The argument types `block` and `block_predicate`, as in chest[facing=east]{} and #logs. */
#pragma once

#include "sandbox/command/call.h"

/* Both types leave one of these in arg->custom. */
struct block_spec {
	const char *id; /* of a block, or of a tag */
	bool is_tag;
	struct nbt *properties;		 /* a compound of strings */
	struct nbt *data;		 /* NULL if none was given */
	const struct block_state *state; /* only for `block` */
};

/* Returns NULL if the call has no such argument. */
const struct block_spec *call_block(const struct call *call, const char *name);

/* A filter tests many cells against one predicate, and looks each block id up in its tag once. */
struct block_filter {
	const struct block_spec *spec; /* NULL lets everything pass */
	GHashTable *in_tag;	       /* id -> the answer; starts as NULL */
};

void block_filter_clear(struct block_filter *filter);
DEFINE_AUTO(block_filter, block_filter_clear)

/* Sets *passes for the block at `pos`. It returns false on a hard error. */
bool block_filter_test(struct block_filter *filter, const struct call *call, struct cell_pos pos,
		       bool *passes, GError **error);
