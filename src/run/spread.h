/* Remembers which entities have differed, and lists each new one. Private to this folder. */
#pragma once

#include "run/divergence.h"

struct spread *spread_new(void);
void spread_free(struct spread *spread);

/* Whether an entity differs here that has not differed before. */
bool spread_grows(const struct spread *spread, const struct comparison *comparison);

/*
 * Appends a struct spread_entry for each such entity. It must be given every step, in order, and
 * owns the entries' strings. It fails if a file has changed.
 */
bool spread_add(struct spread *spread, GArray *entries, int64_t step, struct comparison *comparison,
		GError **error);
