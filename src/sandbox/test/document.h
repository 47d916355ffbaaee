/* A document is a manifest's file and all the files that it includes, parsed but not yet run. */
#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/test/fields.h"

#define DOCUMENT_FILE_LIMIT 1000 /* read for one manifest's includes, or for one world */

/* The files that are being read, one inside another. Zero it to start. */
struct nesting {
	GSList *open; /* of real paths, the innermost first */
	size_t total;
};

/* Reads a file. Put the result, then call nesting_leave. It is NULL for a cycle or a bad file. */
json_object *nesting_enter(struct nesting *nesting, const char *path, GError **error);
void nesting_leave(struct nesting *nesting);

/*
 * Resolves a path against `dir`, for the caller to free. If `dir` is NULL, any path is an error.
 */
char *document_path(struct fields *fields, const char *key, const char *dir);

/* Hands the warnings and the error to the caller, each prefixed with `path` unless it is NULL. */
bool reading_finish(struct reading *reading, const char *path, GPtrArray *warnings, GError **error);
struct reading reading_start(bool strict);

struct part {
	char *path, *dir;
	json_object *json;
};

struct document {
	GPtrArray *parts;    /* of struct part, included ones first */
	GPtrArray *versions; /* of struct version; at least one */
	enum unsupported_policy unsupported;
	int64_t seed;
	bool strict, fail_on_missing;
	json_object *coverage; /* the top-level key's object, borrowed from a part; may be NULL */
};

/* `warnings` gets a line, for it to free, for each mistyped key. */
struct document *document_load(const char *path, bool strict, GPtrArray *warnings, GError **error);
void document_free(struct document *document);
DEFINE_AUTOPTR(document, document_free)

/* Loads the packs for one version, and fails if the manifest names none. */
struct packs *document_packs(const struct document *document, const struct version *version,
			     GPtrArray *warnings, GError **error);
