/* Makes a sandbox, and runs commands and functions on it. */
#pragma once

#include "sandbox/sandbox.h"

struct command;
struct source;

/* Takes over both. Steve is the caller's to add, with player_join. */
struct sandbox *sandbox_new(struct world *world, struct packs *packs);
void sandbox_free(struct sandbox *sandbox);
/*
 * Takes over a new world, of the same version, in place of the old one. The packs and their parsed
 * functions stay, and so do `unmodelled`, `missing` and `warnings`, which the caller may empty.
 */
void sandbox_set_world(struct sandbox *sandbox, struct world *world);
DEFINE_AUTOPTR(sandbox, sandbox_free)

/*
 * Each returns false on a hard error, which names any function's file and line. A soft failure,
 * such as a selector that matches nothing, is only an outcome, and so is a command that fails
 * inside a function. Reaching the command limit is a warning. `outcome` may be NULL.
 */

/* Runs a command as the server, at the overworld's origin. It may start with a slash. */
bool sandbox_command(struct sandbox *sandbox, const char *text, struct outcome *outcome,
		     GError **error);
/* Runs what `text` was parsed into, from any source. It fails alone, as a line of a function does.
 * `test_line` is its number in a test's file, or 0.
 */
bool sandbox_run_line(struct sandbox *sandbox, const struct command *command, const char *text,
		      unsigned test_line, const struct source *source, struct outcome *outcome,
		      GError **error);
/* Runs a function, or those of a tag, as and at `self`, or as the server if that is NULL. */
bool sandbox_function(struct sandbox *sandbox, const char *id, bool is_tag, struct entity *self,
		      GError **error);
