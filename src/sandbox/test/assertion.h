/* A manifest's assertions, held against a sandbox. */
#pragma once

#include "sandbox/sandbox.h"

struct json_object;

/* A hard error in a step that allowed one. */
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
};

/*
 * False, with error set, if it is malformed (ERROR_INPUT) or cannot be evaluated. Otherwise
 * *failure is NULL if it holds, and else for the caller to free: "score: expected ..., found ...".
 */
bool assertion_check(const struct assertion_scope *scope, struct json_object *assertion,
		     char **failure, GError **error);
