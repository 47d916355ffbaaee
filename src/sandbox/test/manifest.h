/* Runs .dps.json manifests. See mcfork-manifest(5). */
#pragma once

#include "sandbox/test/trace.h"

struct json_object;

struct manifest_options {
	bool strict;
	bool lenient;		/* unknown NBT fields are dropped in silence */
	bool keep_imports;	/* for manifest_sandbox: as the world's field of that name */
	struct task *task;	/* may be NULL */
	struct tracing tracing; /* manifest_sandbox leaves it on in its result */
};

/*
 * In both of these, `warnings` may be NULL, and otherwise gets lines for it to free. An error names
 * the file and the place in it.
 */

/* Returns the sandbox of a manifest's first version after its fixtures and steps, unchecked. */
struct sandbox *manifest_sandbox(const char *path, const struct manifest_options *options,
				 GPtrArray *warnings, GError **error);

/*
 * Applies a `world` object. Messages start with `path`, unless it is NULL. Its files are relative
 * to `dir`, and a NULL `dir` forbids them. On failure, what came before the fault stays applied.
 */
bool manifest_apply_world(struct world *world, struct json_object *json, const char *path,
			  const char *dir, GPtrArray *warnings, GError **error);

/* These run from the best to the worst. The format fixes them as exit statuses. */
enum manifest_status {
	MANIFEST_PASSED,
	MANIFEST_FAILED,
	MANIFEST_BAD_INPUT,
	MANIFEST_COMMAND_ERROR,
};

struct manifest_problem {
	enum manifest_status status;
	const char *code;    /* "ASSERTION_FAILED", or as from manifest_error_code */
	const char *version; /* NULL if it came before any was run */
	char *message;	     /* it starts with the file */
};

struct manifest_result {
	char *path;
	enum manifest_status status; /* the worst of its problems */
	GPtrArray *problems;	     /* of struct manifest_problem */
	GPtrArray *versions;	     /* the names of those that were run */
	GPtrArray *warnings;	     /* of lines, with no repeats */
	GPtrArray *unmodelled;	     /* of names, sorted */
	size_t assertions;	     /* that were checked, over all versions */
	double seconds;
	struct sandbox *sandbox; /* of the last version, if its steps ran; may be stolen */
};

/* The result is never NULL, since whatever goes wrong becomes a problem in it. */
struct manifest_result *manifest_test(const char *path, const struct manifest_options *options);
/* Makes the result for a path that gave no manifest to run. */
struct manifest_result *manifest_result_of_error(const char *path, const GError *error);
void manifest_result_free(struct manifest_result *result);

/* Returns the format's name for a kind of error, such as "INPUT_FORMAT". */
const char *manifest_error_code(const GError *error);
