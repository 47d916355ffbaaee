/*
 * Allocates tags. A tag, with its text or its first children and their keys, is one piece. The
 * pieces of a tree that is built in one go share a few blocks, each of which is freed with its last
 * tag, so a tag may still move to another tree or thread. Private to this folder.
 */
#pragma once

#include "nbt/nbt.h"

/* Zero it to start, and clear it when the tree is built. */
struct pool {
	size_t expected; /* a guess at the bytes still to come, which sizes the next block */
	struct pool_block *block;
	size_t used, size;
	int tags;
};

/* Tags of one block that are given up together. Zero it to start, and flush it at the end. */
struct pool_release {
	struct pool_block *block;
	int tags;
};

static inline size_t pool_piece_size(size_t extra)
{
	return sizeof(struct nbt) + (extra + 7) / 8 * 8;
}

/* A zeroed tag with `extra` bytes behind it. With a NULL pool it is allocated by itself. */
struct nbt *pool_tag(struct pool *pool, enum nbt_type type, size_t extra);
void pool_clear(struct pool *pool);

void pool_release(struct pool_release *release, struct nbt *tag);
void pool_flush(struct pool_release *release);

/* These work like the nbt_new calls. `number` is copied. */
struct nbt *pool_number(struct pool *pool, const struct nbt *number);
struct nbt *pool_string(struct pool *pool, const char *text, size_t length);
/* In a piece, the byte before each key is NUL. */
struct nbt *pool_compound(struct pool *pool, const struct nbt_entry *entries, size_t count);
/* The caller fills in the items. */
struct nbt *pool_sequence(struct pool *pool, enum nbt_type type, size_t count);

/* Copies a tree into blocks of its own. */
struct nbt *pool_copy(const struct nbt *tag);
