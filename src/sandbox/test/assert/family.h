/* A family of assertions finds a subject's facts, and has a shape for what is expected of them. */
#pragma once

#include "sandbox/test/assert/matcher.h"
#include "sandbox/test/assertion.h"
#include "sandbox/test/world_nbt.h"

struct lookup {
	const struct assertion_scope *scope;
	struct world *world;
	struct fields *fields;	   /* the family's own copy of its object; it keeps any error */
	const struct shape *shape; /* the family's, unless `look` changes it */
	char *label;		   /* for messages; may stay NULL */
	const char *missing;	   /* what it presumes and the world lacks, such as "the player" */
};

struct family {
	const char *name; /* NULL ends a table */
	/* Reads the keys that name the subject, and gives its facts to the caller, or NULL. */
	struct nbt *(*get)(struct lookup *lookup);
	const struct shape *shape;
	bool of_list; /* the facts are a list of candidates */
};

extern const struct family world_families[], entity_families[], scoreboard_families[],
	history_families[];

/* `equals`, `min` and `max` of a subject that is a whole number. */
extern const struct shape range_shape;
extern const struct shape spawn_shape;

/* Reads the required string or id that names the subject. NULL after any error. */
const char *lookup_name(struct lookup *lookup, const char *key);
const char *lookup_id(struct lookup *lookup, const char *key);

/* Keeps an ERROR_UNSUPPORTED that says the sandbox keeps no record of `what`. */
void lookup_unrecorded(struct lookup *lookup, const char *key, const char *what);

#define RULES(...) ((const struct rule[]){__VA_ARGS__, {0}})
#define RULE_EXISTS \
	{ \
		.key = "exists", .op = OP_EXISTS \
	}
#define RULE_COUNT \
	{ \
		.key = "count", .op = OP_COUNT \
	}
#define RULE_PATH(name) \
	{ \
		.key = (name), .op = OP_NESTED, .shape = &path_shape \
	}
