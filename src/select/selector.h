/*
 * The game's entity selectors, parsed. select/evaluate.h applies one. A selector never changes, so
 * any thread may use it.
 */
#pragma once

#include "nbt/snbt.h"
#include "select/range.h"

#define SELECTOR_NO_LIMIT SIZE_MAX

/* In the order of their cost, which is the order they are tested in. */
enum selector_key {
	SELECTOR_TYPE,
	SELECTOR_X,
	SELECTOR_Y,
	SELECTOR_Z,
	SELECTOR_DX,
	SELECTOR_DY,
	SELECTOR_DZ,
	SELECTOR_DISTANCE,
	SELECTOR_SORT,
	SELECTOR_LIMIT,
	SELECTOR_GAMEMODE,
	SELECTOR_LEVEL,
	SELECTOR_TEAM,
	SELECTOR_SCORES,
	SELECTOR_ADVANCEMENTS,
	SELECTOR_X_ROTATION,
	SELECTOR_Y_ROTATION,
	SELECTOR_TAG,
	SELECTOR_NAME,
	SELECTOR_PREDICATE,
	SELECTOR_NBT,
	SELECTOR_KEY_COUNT,
};

enum selector_sort {
	SORT_ARBITRARY,
	SORT_NEAREST,
	SORT_FURTHEST,
	SORT_RANDOM,
};

/* One test of an entity. Each entry of scores={} or advancements={} is a term of its own. */
struct selector_term {
	enum selector_key key;
	bool negated;
	bool type_tag;	 /* type=#id */
	char *text;	 /* a name, or an id with its namespace */
	char *criterion; /* of an advancement; NULL for the whole of it */
	struct range range;
	struct nbt *pattern;
};

struct selector {
	/* What a command needs to know. */
	size_t limit;	    /* 1 if it selects at most one */
	bool players_only;  /* by its text: not so for a plain @s or a uuid */
	bool self_only;	    /* @s */
	bool one_dimension; /* only the source's: it has a position, a box or a distance */
	bool has_uuid;	    /* it is a bare uuid */
	struct uuid uuid;
	char *player; /* the name, if it is a bare one */

	enum selector_sort sort;
	uint32_t keys;		  /* see selector_uses */
	double origin[3], box[3]; /* x y z and dx dy dz; 0 where not given */
	GArray *terms;		  /* of struct selector_term, by key */
};

/* Parses all of `text`, which may have spaces around it. An error ends with "at column 12". */
struct selector *selector_parse(const char *text, enum snbt_grammar grammar, GError **error);
/* The selector that starts at *cursor, which moves past it. Columns count from where it started. */
struct selector *selector_read(const char **cursor, enum snbt_grammar grammar, GError **error);
void selector_free(struct selector *selector); /* takes NULL */
DEFINE_AUTOPTR(selector, selector_free)

/* Whether the text has this argument, as in selector_uses(selector, SELECTOR_PREDICATE). */
bool selector_uses(const struct selector *selector, enum selector_key key);
const char *selector_key_name(enum selector_key key);
