/*
 * Binary NBT, read in one pass. The caller walks the compounds that it cares about, and skips or
 * builds the rest. The first fault is kept, and every later read gives nothing, so it is enough
 * to call nbt_reader_ok at the end.
 */
#pragma once

#include <string.h>

#include "nbt/nbt.h"

/* Each item of an array is a tag in memory, so a tree can be far larger than its bytes. */
#define NBT_TREE_TAG_LIMIT 4000000

/* Borrowed from what is being read. Text in it is modified UTF-8, with no terminator. */
struct bytes {
	const uint8_t *data;
	size_t length;
};

struct nbt_reader {
	const uint8_t *start, *at, *end;
	const char *fault;
	size_t fault_offset;
	bool past_limit;
};

struct nbt_reader nbt_reader_new(struct bytes bytes);
/* False, with ERROR_DAMAGED or ERROR_LIMIT, after a fault. */
bool nbt_reader_ok(const struct nbt_reader *reader, GError **error);
/* `fault` is static text, such as "a palette entry has no name". */
void nbt_reader_fail(struct nbt_reader *reader, const char *fault);

/* Steps into the root, which must be a compound. */
void nbt_read_root(struct nbt_reader *reader);

/* The next member's type, or NBT_END past the last. The caller must then read or skip it. */
enum nbt_type nbt_read_member(struct nbt_reader *reader, struct bytes *key);
/* Steps into a list, and returns how many items the caller must read or skip. */
size_t nbt_read_list(struct nbt_reader *reader, enum nbt_type *item_type);

/* In each of these, a tag of an unfit type is a fault. */
int64_t nbt_read_integer(struct nbt_reader *reader, enum nbt_type type);
struct bytes nbt_read_string(struct nbt_reader *reader, enum nbt_type type);
/* Returns the bytes of the items, which are big-endian. */
struct bytes nbt_read_longs(struct nbt_reader *reader, enum nbt_type type);

/* Checks a tag, and returns its payload. */
struct bytes nbt_skip(struct nbt_reader *reader, enum nbt_type type);

/* The payload of a compound as a tree, with a mixed list's items unwrapped. */
struct nbt *nbt_from_bytes(struct bytes payload, GError **error);

/* Appends modified UTF-8 as a tag's text holds it. A byte that is no character becomes U+FFFD. */
void nbt_append_text(GString *out, struct bytes text);

static inline bool bytes_equal(struct bytes a, struct bytes b)
{
	return a.length == b.length && (!a.length || memcmp(a.data, b.data, a.length) == 0);
}

#define BYTES(literal) ((struct bytes){(const uint8_t *)(literal), sizeof(literal) - 1})
#define BYTES_ARE(bytes, literal) bytes_equal(bytes, BYTES(literal))
