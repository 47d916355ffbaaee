/* A family is one kind of assertion, such as `score`. It gets the NBT that its shape tests. */
#pragma once

#include "sandbox/test/assert/cache.h"
#include "sandbox/test/assertion.h"
#include "sandbox/test/world_nbt.h"

struct lookup {
	const struct assertion_scope *scope;
	struct world *world;
	struct fields *fields; /* the family's own copy of its object; it keeps any error */
	char *label;	       /* for messages; may stay NULL */
	const char *missing; /* what the assertion needs and the world lacks, as in "the player" */
	const struct cached *cached; /* if it is set, it is tested instead of what `get` returns */
};

struct family {
	const char *name; /* NULL ends a table */
	/* Reads the keys that say what is meant, and returns its NBT to free, or NULL. */
	struct nbt *(*get)(struct lookup *lookup);
	const struct shape *shape;
	bool of_list;	 /* the NBT is a list, whose matching items are counted */
	bool runs_packs; /* it runs a predicate or a loot table, which may change the world */
};

extern const struct family world_families[], entity_families[], scoreboard_families[],
	history_families[], recorded_families[];

/* range_shape has `equals`, `min` and `max`, for a whole number. */
extern const struct shape range_shape;
extern const struct shape spawn_shape;

/* Each reads the required key that names the thing, and sets the label. An error gives NULL. */
const char *lookup_name(struct lookup *lookup, const char *key);
const char *lookup_id(struct lookup *lookup, const char *key);

/* Keeps an ERROR_UNSUPPORTED that says the sandbox keeps no record of `what`. */
void lookup_unrecorded(struct lookup *lookup, const char *key, const char *what);

/*
 * Returns what `build` gives, which is called only once for a name while the world stays the same.
 * The result is borrowed. If `build` gives NULL, so does this.
 */
const struct cached *lookup_cached(struct lookup *lookup, const char *name,
				   struct nbt *(*build)(struct lookup *lookup));

/* Returns a copy of a part of the command log. If that was not kept, it keeps an error instead. */
struct nbt *lookup_logged(struct lookup *lookup,
			  const struct nbt *(*part)(const struct command_log *log));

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
