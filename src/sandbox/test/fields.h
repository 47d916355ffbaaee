/*
 * A strict, typed reader of a JSON object's keys. The first error sticks, and every read after it
 * gives its fallback, so read all the keys, and act only if fields_close is true:
 *
 *   struct fields score = fields_object(parent, "score*");
 *   const char *target = fields_string(&score, "target*", NULL);
 *   int64_t least = fields_integer(&score, "min|atLeast", INT32_MIN, INT32_MAX, 0);
 *
 *   if (fields_close(&score)) ...
 *
 * In a key, `a|b` are aliases, of which the first wins, and a final `*` makes it required. Keys
 * must outlive the reader. A member that is null counts as absent, except to fields_has_null.
 * Results are borrowed from the JSON unless it says otherwise.
 */
#pragma once

#include "base/json.h"
#include "nbt/snbt.h"

#define FIELDS_KEY_LIMIT 48

/* What an object's reader shares with the readers of its members. */
struct reading {
	GError *error;	     /* the first one; the owner propagates or frees it */
	GPtrArray *warnings; /* gets a line, for it to free, for each unknown key; may be NULL */
	bool strict;	     /* an unknown key is an error */
};

/* A reader owns nothing. A member's reader points at its parent's, which must not move. */
struct fields {
	struct reading *reading;
	json_object *json; /* NULL if it is absent, and then every read gives its fallback */
	const struct fields *parent;
	const char *name; /* its key; NULL for an item of an array */
	size_t index;
	size_t asked_count;
	const char *asked[FIELDS_KEY_LIMIT];
};

/* `name` starts each place in a message, as in "steps[3].pos: ...". It may be "". */
struct fields fields_open(struct reading *reading, json_object *object, const char *name);
/* Reports each key that was never read, with the nearest known key, and returns fields_ok. */
bool fields_close(struct fields *fields);
bool fields_ok(const struct fields *fields);

/*
 * Stores an error that names the place, unless there is one. It returns false; `key` may be NULL.
 */
bool fields_fail(struct fields *fields, const char *key, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
/* Reports text that has no effect, as a warning or, under `strict`, as an error. */
void fields_warn(struct fields *fields, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds a warning that stays one in strict mode, since the manifest itself is sound. */
void fields_remark(struct fields *fields, const char *message);
/* Takes over `error`, which may be NULL, and keeps its code. It returns fields_ok. */
bool fields_adopt(struct fields *fields, const char *key, GError *error);

bool fields_has(struct fields *fields, const char *key);
bool fields_has_null(struct fields *fields, const char *key);
/* Returns a value of any type, or NULL if it is absent. */
json_object *fields_json(struct fields *fields, const char *key);

/* In each read below, a NULL key stands for the value itself, as for an item of an array. */

const char *fields_string(struct fields *fields, const char *key, const char *fallback);
/* Reads a string, number or boolean as text. */
const char *fields_text(struct fields *fields, const char *key, const char *fallback);
/* Reads an id as registry/id.h does. The fallback is returned as it is. */
const char *fields_id(struct fields *fields, const char *key, const char *fallback);
/* Returns an index into `names`, which ends with NULL. Case does not count. */
int fields_choice(struct fields *fields, const char *key, const char *const *names, int fallback);
bool fields_bool(struct fields *fields, const char *key, bool fallback);
int64_t fields_integer(struct fields *fields, const char *key, int64_t min, int64_t max,
		       int64_t fallback);
int32_t fields_int(struct fields *fields, const char *key, int32_t fallback);
int64_t fields_long(struct fields *fields, const char *key, int64_t fallback);
double fields_number(struct fields *fields, const char *key, double fallback);

/* Each is false, and leaves the result alone, if it is absent or wrong. */
bool fields_vec3(struct fields *fields, const char *key, double vector[3]);
bool fields_ints(struct fields *fields, const char *key, size_t count, int32_t *values);
bool fields_uuid(struct fields *fields, const char *key, struct uuid *uuid);

/* Reads a compound from an object or from SNBT, for the caller to free. It is NULL if absent. */
struct nbt *fields_compound(struct fields *fields, const char *key, enum snbt_grammar grammar);

struct fields fields_object(struct fields *fields, const char *key);
struct fields fields_array(struct fields *fields, const char *key);
/* Opens a value of any type. One that is not an array counts as an array of one item. */
struct fields fields_any(struct fields *fields, const char *key);

/* The count is 0 once there is an error. */
size_t fields_count(const struct fields *array);
/* Steps through an array until its end or an error. Zero `item` first. */
bool fields_next_item(struct fields *array, struct fields *item);

/* Steps through an object whose keys are data. Zero `cursor` first. It needs no fields_close. */
struct member {
	const char *key;
	struct fields value;
	struct lh_entry *entry;
};

bool fields_next(struct fields *object, struct member *cursor);
/* Returns the member's key as an id, or NULL if it is not a valid one. */
const char *member_id(struct member *member);
