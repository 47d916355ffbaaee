/* Helpers for json-c. Only .c files include this, so that json-c stays out of the headers. */
#pragma once

#include <json.h>

#include "base/error.h"

#define JSON_DEPTH_LIMIT 64
#define JSON_SIZE_LIMIT (16 << 20) /* of a line, a reply or a file */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

/*
 * Parses one whole value strictly. The caller owns *value, which is NULL for `null`. On failure
 * *offset, if asked for, is where it went wrong; too deep a value is ERROR_LIMIT.
 */
bool json_parse(const char *text, size_t length, json_object **value, size_t *offset,
		GError **error);

/*
 * Parses again a text that json_parse has passed, keeping each surrogate escape. json-c turns a
 * lone one, and some pairs, into U+FFFD; here a lone one is its three bytes, which are not UTF-8.
 */
json_object *json_parse_with_surrogates(const char *text, size_t length);

/* The object in a file's text, past any byte order mark. Errors name `path` and the line. */
json_object *json_document_parse(const char *text, size_t length, const char *path, GError **error);
json_object *json_file_read(const char *path, GError **error);
json_object *json_file_read_array(const char *path, GError **error);
/* Whether it is a regular file within JSON_SIZE_LIMIT, and so safe to read whole. */
bool json_file_fits(const char *path, GError **error);

/* These borrow a member. They give NULL or false if there is none of that type in `object`. */
json_object *json_get(json_object *object, const char *key, json_type type);
const char *json_get_string(json_object *object, const char *key);
bool json_get_integer(json_object *object, const char *key, int64_t *value);
bool json_get_number(json_object *object, const char *key, double *value);

/* False unless it is a finite number. */
bool json_to_number(json_object *number, double *value);

/* Each adds a member. json_set takes over `value`; a NULL string or value gives null. */
void json_set(json_object *object, const char *key, json_object *value);
void json_set_string(json_object *object, const char *key, const char *value);
void json_set_integer(json_object *object, const char *key, int64_t value);
void json_set_bool(json_object *object, const char *key, bool value);
/* These two return the new, empty member, borrowed. */
json_object *json_set_array(json_object *object, const char *key);
json_object *json_set_object(json_object *object, const char *key);

/* The number has the fewest digits that read back exactly, and is null if it is not finite. */
json_object *json_new_number(double value);
json_object *json_new_vector(const double vector[3]);
/* Makes a JSON array of the strings. */
json_object *json_new_strings(const GPtrArray *strings);

/* Compact text, borrowed from `value` until it changes. */
const char *json_text(json_object *value);
