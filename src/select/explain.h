/* Says why a query found a record. */
#pragma once

#include "nbt/nbt.h"
#include "select/query.h"

/*
 * For g_free: the first few tags that hold the query's text, or that its selector asked about, as
 * in `Items[0].id: "minecraft:elytra"`. It is "name", "uuid" or "type" if the text is in those, and
 * "" if there is nothing to add. NULL if the file has changed.
 */
char *explain_match(const struct query *query, const struct fork *fork, uint32_t index,
		    GError **error);

/* For g_free: the first few tags of a tree that hold the query's text, in the same form. */
char *explain_text(const struct query *query, const struct nbt *root);
