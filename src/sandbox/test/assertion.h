/* Checks a manifest's assertions against a sandbox. */
#pragma once

#include "sandbox/test/assert/cache.h"
#include "sandbox/test/recording.h"
#include "sandbox/test/watch.h"

/* A diagnostic records an error in a step that has `allowFailure`. */
struct diagnostic {
	size_t step;	  /* from 1, included steps counted */
	const char *code; /* such as "INPUT_FORMAT" */
	char *command;	  /* may be NULL */
	char *message;
};

struct assertion_scope {
	struct sandbox *sandbox;
	const GPtrArray *diagnostics; /* of struct diagnostic; may be NULL */
	const char *dir;	      /* that paths are relative to; NULL forbids files */
	GPtrArray *warnings;	      /* gets a line, for it to free, for each mistyped key */
	struct recording recording;
	struct assertion_cache *cache; /* shared by a series of assertions; may be NULL */
	/* If this is set, an assertion on a score, storage or block puts a watch there, to free. */
	struct watch **watch;
};

/*
 * Fails if the assertion is malformed (ERROR_INPUT) or cannot be evaluated. Otherwise *failure is
 * NULL if it holds, or a message for the caller to free: "score: expected ..., found ...".
 */
bool assertion_check(const struct assertion_scope *scope, struct json_object *assertion,
		     char **failure, GError **error);
