/*
 * Typed NBT tags. A tag owns its children. Strings and keys are UTF-8, with a NUL kept as the two
 * bytes C0 80, as the game keeps it. Read the fields freely, but change them through these calls.
 */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/uuid.h"

#define NBT_DEPTH_LIMIT 512

/* Numbered as in binary NBT. */
enum nbt_type {
	NBT_END,
	NBT_BYTE,
	NBT_SHORT,
	NBT_INT,
	NBT_LONG,
	NBT_FLOAT,
	NBT_DOUBLE,
	NBT_BYTE_ARRAY,
	NBT_STRING,
	NBT_LIST,
	NBT_COMPOUND,
	NBT_INT_ARRAY,
	NBT_LONG_ARRAY,
};

struct nbt_member {
	char *key;
	struct nbt *value;
};

struct nbt {
	enum nbt_type type : 8;
	uint8_t room_bits; /* log2 of how many children fit, once they have an array of their own */
	uint16_t offset;   /* within a block that it shares with other tags, or 0 */
	uint32_t count;	   /* of items or members */
	union {
		int64_t integer;
		double real; /* a float's value is exactly a float */
		char *text;
		struct nbt **items;	    /* of a list, which may mix types, or of an array */
		struct nbt_member *members; /* sorted by key, with strcmp */
	};
};

/* The value is narrowed to the type, as a Java cast would. */
struct nbt *nbt_new_integer(enum nbt_type type, int64_t value);
struct nbt *nbt_new_number(enum nbt_type type, double value);
struct nbt *nbt_new_string(const char *text);
struct nbt *nbt_new_string_sized(const char *text, size_t length);
/* An empty compound, list or array. */
struct nbt *nbt_new(enum nbt_type type);

/* A member on its way into a compound. The key is borrowed, and needs no terminator. */
struct nbt_entry {
	const char *key;
	size_t length;
	struct nbt *value;
};

/* This takes O(n log n), unlike n calls of nbt_set. It owns the values; a key's last one wins. */
struct nbt *nbt_new_compound(const struct nbt_entry *entries, size_t count);
/* Takes the items, which in an array must be of its nbt_item_type. */
struct nbt *nbt_new_sequence(enum nbt_type type, struct nbt *const *items, size_t count);
struct nbt *nbt_copy(const struct nbt *tag);
void nbt_free(struct nbt *tag); /* takes NULL */
DEFINE_AUTOPTR(nbt, nbt_free)

const char *nbt_type_name(enum nbt_type type);
/* What an array of this type holds; NBT_END if it is no array. */
enum nbt_type nbt_item_type(enum nbt_type type);
/* These take NULL. A sequence is a list or an array. */
bool nbt_is(const struct nbt *tag, enum nbt_type type);
bool nbt_is_number(const struct nbt *tag);
bool nbt_is_sequence(const struct nbt *tag);
/* The value of a number of any type. */
double nbt_number(const struct nbt *tag);

/* Borrowed. NULL if it is absent, or if `compound` is NULL or no compound. */
struct nbt *nbt_get(const struct nbt *compound, const char *key);
const char *nbt_get_string(const struct nbt *compound, const char *key);
/* Takes over `value`, replaces any member of that key, and returns `value`. */
struct nbt *nbt_set(struct nbt *compound, const char *key, struct nbt *value);
/* Borrows a member, which first becomes an empty one of this type if it is absent or of another. */
struct nbt *nbt_get_or_add(struct nbt *compound, const char *key, enum nbt_type type);
/* Sets a string member, unless `text` is NULL. */
void nbt_set_text(struct nbt *compound, const char *key, const char *text);
/* Removes a member and hands it to the caller; NULL if it is absent. */
struct nbt *nbt_take(struct nbt *compound, const char *key);

/* Take over `item`. An array narrows a number to its own type, and refuses (and frees) the rest. */
bool nbt_insert(struct nbt *sequence, size_t index, struct nbt *item);
bool nbt_append(struct nbt *sequence, struct nbt *item);
bool nbt_set_item(struct nbt *sequence, size_t index, struct nbt *item);
struct nbt *nbt_take_item(struct nbt *sequence, size_t index);
/* Frees, in one pass, each item or member that matches `pattern` (NULL: all), and counts them. */
size_t nbt_remove_matching(struct nbt *parent, const struct nbt *pattern);

/* Item or member value number `index`, which is below parent->count. */
static inline struct nbt *nbt_child(const struct nbt *parent, size_t index)
{
	return parent->type == NBT_COMPOUND ? parent->members[index].value : parent->items[index];
}

/* The game's test of whether `tag` may be put `depth` steps below a root. */
bool nbt_is_too_deep(const struct nbt *tag, size_t depth);

/* Types count. NaN equals NaN, and -0.0 equals 0.0. */
bool nbt_equal(const struct nbt *a, const struct nbt *b);
/* The game's subset test, as in nbt={...}: each pattern item must match some item of a list. */
bool nbt_matches(const struct nbt *pattern, const struct nbt *tag);
/* The same, but 1 matches 1b, 0.1 matches 0.1f, and [1,2] matches [I;1,2]. */
bool nbt_matches_by_value(const struct nbt *pattern, const struct nbt *tag);
/* As `data merge` does: compounds merge, and all else is replaced. True if `into` changed. */
bool nbt_merge(struct nbt *into, const struct nbt *from);

/* A UUID is an int array of four; a vector is a list of three doubles. */
struct nbt *nbt_new_uuid(struct uuid uuid);
bool nbt_to_uuid(const struct nbt *tag, struct uuid *uuid);
struct nbt *nbt_new_vector(const double vector[3]);
bool nbt_to_vector(const struct nbt *tag, double vector[3]);
