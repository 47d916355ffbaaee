/* A manifest as its files have it: itself and all that it includes. Private to this folder. */
#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/test/fields.h"

#define DOCUMENT_FILE_LIMIT 1000 /* read for one manifest's includes, or for one world */

/* The files that are being read, one inside another. Zero it to start. */
struct nesting {
	GSList *open; /* of real paths, the innermost first */
	size_t total;
};

/* For the caller to put, and then to call nesting_leave. NULL for a cycle, or a bad file. */
json_object *nesting_enter(struct nesting *nesting, const char *path, GError **error);
void nesting_leave(struct nesting *nesting);

/* For the caller to free: a path as written in a file in `dir`. A NULL `dir` refuses any. */
char *document_path(struct fields *fields, const char *key, const char *dir);

/* Moves what was found while reading `path`, which may be NULL, to the caller. False on error. */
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
	bool strict, fail_on_missing, has_coverage;
};

/* `warnings` gets a line, for it to free, for each mistyped key. */
struct document *document_load(const char *path, bool strict, GPtrArray *warnings, GError **error);
void document_free(struct document *document);

typedef struct document document_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(document_t, document_free)

/* The packs of one version, of which there must be some. */
struct packs *document_packs(const struct document *document, const struct version *version,
			     GPtrArray *warnings, GError **error);
