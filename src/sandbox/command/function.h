/* Runs the functions of the packs. */
#pragma once

#include "sandbox/command/engine.h"

/* Frees a value of the engine's table of functions. */
void function_free(void *data);

/* Returns the id of one function, or the ids in a tag. The caller unrefs the array. */
GPtrArray *function_resolve(struct sandbox *sandbox, const char *id, bool is_tag, GError **error);

/* Runs a function, and adds any outcome to the tally. The macro `arguments` may be NULL. */
bool function_run(struct sandbox *sandbox, const char *id, const struct source *source,
		  const struct nbt *arguments, struct tally *tally, GError **error);
