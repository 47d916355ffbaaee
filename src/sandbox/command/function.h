/* Runs the functions of the packs. */
#pragma once

#include "sandbox/command/engine.h"

/* Frees a value of the engine's table of functions. */
void function_free(void *data);

/*
 * Parses every function of the packs, and adds a line to `problems`, for it to free, for each bad
 * line. It fails only if it is cancelled. Without this call a function is parsed when it is first
 * run. Either way one with a bad line is dropped, as in the game: running it is ERROR_NOT_FOUND,
 * with the reason.
 */
bool function_parse_all(struct sandbox *sandbox, GPtrArray *problems, GError **error);

/* Returns the id of one function, or the ids in a tag. The caller unrefs the array. */
GPtrArray *function_resolve(struct sandbox *sandbox, const char *id, bool is_tag, GError **error);

/* Runs a function, and adds any outcome to the tally. The macro `arguments` may be NULL. */
bool function_run(struct sandbox *sandbox, const char *id, const struct source *source,
		  const struct nbt *arguments, struct tally *tally, GError **error);
