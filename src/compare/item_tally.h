/* Lists the stacks of one entity or block entity. Private to this folder. */
#pragma once

#include "compare/items.h"

/* The stacks of one holder, as losses for side A and gains for side B. */
struct item_tally {
	GArray *changes;
	struct item_change next; /* its serial and cause are set from the start */
	GHashTable *ignored;
	int side;
};

/* An empty array of struct item_change, for the caller to unref. */
GArray *item_changes_new(void);

/* Returns the id in full, interned. It need not be well formed. */
const char *item_intern_id(const char *id);

/* `text` is the record's NBT. If it does not parse it holds nothing; the comparison reports it. */
void tally_record(struct item_tally *tally, const struct comparison *entities, int side,
		  uint32_t index, const GString *text);

/* `entity` may be NULL. It fails only past a limit. */
bool tally_block_entity(struct item_tally *tally, const struct block_comparison *blocks, int side,
			const char *dimension, const struct block_entity *entity, GError **error);
