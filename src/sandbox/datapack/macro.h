/* The lines of a function that begin with $, and have $(name) in them. */
#pragma once

#include "nbt/nbt.h"

/*
 * Replaces `out` with the line's command. `arguments` may be NULL. A missing one is ERROR_COMMAND,
 * and a malformed line ERROR_INPUT.
 */
bool macro_expand(const char *line, const struct nbt *arguments, GString *out, GError **error);
