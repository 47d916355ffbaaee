/*
 * A matcher is what one JSON object expects of a piece of NBT (see sandbox/test/world_nbt.h), with
 * a clause for each key. A shape lists, as rules, the keys that the object may have. All of it is
 * read before it is evaluated, so a malformed one is an error whatever the world holds.
 */
#pragma once

#include "nbt/path.h"
#include "sandbox/test/fields.h"

/* What a key's value must be. */
enum rule_kind {
	AS_STRING,
	AS_TEXT, /* any scalar, compared as text */
	AS_ID,
	AS_UUID,
	AS_CHOICE,
	AS_BOOL,
	AS_INTEGER,
	AS_COUNT,
	AS_NUMBER,
	AS_VECTOR,
	AS_CHUNK,
	AS_ANY,
};

enum rule_op {
	/* These make a clause, which tests the rule's field. */
	OP_EQUALS,
	OP_MIN,
	OP_MAX,
	OP_SIZE,
	OP_HAS,
	OP_CONTAINS,
	OP_MATCHES,
	OP_MEMBERS, /* an object, each of whose members the field must have too */
	OP_NESTED,  /* a matcher for the field */
	OP_SOME,    /* a matcher that counts the field's items or members */
	/* These set an option of the matcher. */
	OP_PATH,
	OP_KEY, /* a path of one key */
	OP_EXISTS,
	OP_MISSING,
	OP_COUNT,
};

#define ITSELF "" /* as a rule's field, this means the whole tag */

struct rule {
	const char *key; /* as in sandbox/test/fields.h; NULL ends a table */
	enum rule_kind kind;
	enum rule_op op;
	const char *field; /* the member to test; by default, the key's first alias */
	const struct shape *shape;
	const char *const *choices;
	bool identifies;   /* it only says which thing is meant, and tests nothing */
	bool several;	   /* the value is an array, and each item makes a clause */
	bool flat;	   /* the nested matcher's keys are in this object; `key` is a label */
	bool collapse;	   /* each run of white space counts as one space */
	bool after_filter; /* it does not filter; one of the matches must satisfy it */
};

struct shape {
	const struct rule *rules, *more; /* `more` may be NULL */
	bool implies_exists;		 /* naming a thing asserts that it exists */
	bool absent_is_zero;
	bool accepts_id; /* a string stands for {"id": ...} */
};

struct clause {
	const struct rule *rule;
	char *name;
	char *member; /* for OP_MEMBERS */
	json_object *expected;
	GRegex *regex;
	GError **regex_error; /* the reading's, which is set if the regex gives up */
	struct matcher *nested;
};

struct matcher {
	const struct shape *shape;
	GPtrArray *clauses; /* of struct clause */
	struct nbt_path *path;
	char *key; /* of OP_KEY, or the last of the path */
	bool absent, says_exists;
	int64_t count; /* of matches; -1 means at least one */
};

/* Returns the part of `tag` that the clause tests, or NULL. */
const struct nbt *clause_actual(const struct clause *clause, const struct nbt *tag);

extern const struct rule path_rules[];
extern const struct shape path_shape;

/*
 * Reads and closes `fields`, which keeps any error and must collect warnings. With `of_list`, the
 * matcher is for matcher_count_holds.
 */
struct matcher *matcher_read(struct fields *fields, const struct shape *shape, bool of_list);
void matcher_free(struct matcher *matcher);
DEFINE_AUTOPTR(matcher, matcher_free)
