/* What the score, selector and nbt parts of a text component read from the world. */
#pragma once

#include "sandbox/command/call.h"

/* Returns the entities that a selector's text finds, for the caller to unref. */
GPtrArray *text_select(struct call *call, const char *selector, GError **error);

/*
 * Finds the score that {name, objective} refers to; *score is NULL if it is not set. `viewer`, who
 * may be NULL, is the holder "*". *ambiguous is set if a selector finds several entities.
 */
bool text_find_score(struct call *call, const struct nbt *reference, const struct entity *viewer,
		     const struct score **score, bool *ambiguous, GError **error);

/*
 * Returns a list with a component for each tag that an nbt component reads, for the caller to free.
 * If it interprets the tags, then as in the game one that is no component is left out.
 */
struct nbt *text_read_nbt(struct call *call, const struct nbt *component, GError **error);

/* Tells whether a component has a flag such as `bold` or `interpret` switched on. */
bool text_flag(const struct nbt *component, const char *name);
