/* Reads comments such as "# @timeout 20" at the top of a test. */
#pragma once

#include "sandbox/command/call.h"

/* What the comments at the top of a test ask for. */
struct directives {
	int64_t timeout;
	bool optional, sky_access;
	bool has_dummy;
	struct coordinates dummy;
	const char *template_id, *environment; /* ids, or NULL */
	const char *misspelt; /* a directive that a comment seems to misspell, or NULL */
};

/* Reads the directives in a test's bytes. After an error, *line is where it is. */
bool directives_read(const char *text, struct directives *directives, unsigned *line,
		     GError **error);
