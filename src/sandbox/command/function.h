/* Running the functions of the packs. */
#pragma once

#include "sandbox/command/engine.h"

/* For the engine's table. */
void function_free(void *data);

/* The ids that a name stands for, for the caller to unref: one, or a tag's. */
GPtrArray *function_resolve(struct sandbox *sandbox, const char *id, bool is_tag, GError **error);

/* Adds to the tally what it returns, if it does. `arguments`, for its macros, may be NULL. */
bool function_run(struct sandbox *sandbox, const char *id, const struct source *source,
		  const struct nbt *arguments, struct tally *tally, GError **error);
