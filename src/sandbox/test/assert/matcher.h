/*
 * A test is what one JSON object expects of a subject's facts (sandbox/test/world_nbt.h). A shape
 * says which keys it may have. All of it is read before any of it is tried, so a malformed test is
 * an error whatever the world holds.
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
	/* These check the fact. */
	OP_EQUALS,
	OP_MIN,
	OP_MAX,
	OP_SIZE,
	OP_HAS,
	OP_CONTAINS,
	OP_MATCHES,
	OP_MEMBERS, /* an object, each of whose members the fact has too */
	OP_NESTED,  /* a test of the fact */
	OP_SOME,    /* a test that picks from the fact, a list or a compound */
	/* These set up the test. */
	OP_PATH,
	OP_KEY, /* a path of one key */
	OP_EXISTS,
	OP_MISSING,
	OP_COUNT,
};

#define ITSELF "" /* as a rule's fact: the subject as a whole */

struct rule {
	const char *key; /* as in sandbox/test/fields.h; NULL ends a table */
	enum rule_kind kind;
	enum rule_op op;
	const char *field; /* by default, the key's first alias */
	const struct shape *shape;
	const char *const *choices;
	bool identifies;   /* it only says which subject is meant */
	bool several;	   /* an array, of which each item is a check */
	bool flat;	   /* the nested test's keys stand in this object, and `key` is a label */
	bool collapse;	   /* each run of white space is one space */
	bool after_filter; /* no filter: one of the matches must satisfy it */
};

struct shape {
	const struct rule *rules, *more; /* `more` may be NULL */
	bool implies_exists;		 /* naming a subject is enough of a check */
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
	GPtrArray *clauses; /* of struct check */
	struct nbt_path *path;
	char *key; /* of OP_KEY, or the last of the path */
	bool absent, says_exists;
	int64_t count; /* of matches; -1 for any but 0 */
};

extern const struct rule path_rules[];
extern const struct shape path_shape;

/*
 * Reads and closes `fields`, which keeps any error and must collect warnings. With `picks`, the
 * test is for test_pick.
 */
struct matcher *matcher_read(struct fields *fields, const struct shape *shape, bool of_list);
void matcher_free(struct matcher *matcher);

typedef struct matcher matcher_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(matcher_t, matcher_free)
