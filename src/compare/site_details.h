/* What changed at a site besides its blocks: the containers in it, and the entities around it. */
#pragma once

#include "compare/blocks.h"

/* A line about a block entity or an entity; or, if it is neither, a count of those left out. */
struct site_detail {
	char *text;
	bool is_block_entity;
	int32_t pos[3];		       /* of the block entity */
	const struct finding *finding; /* of the entity, borrowed from the comparison; or NULL */
};

/*
 * Returns lines such as "chest at 4 5 6: slot 0: elytra ×1 → empty", at most `most` (0 for all) of
 * each kind and then a count of the rest. `entities` may be NULL. The caller unrefs the result,
 * which is NULL if a file has changed.
 */
GPtrArray *site_details_read(const struct block_comparison *blocks, const struct site *site,
			     const struct comparison *entities, size_t most, GError **error);
/* The same, as an array of struct site_detail. */
GArray *site_details_list(const struct block_comparison *blocks, const struct site *site,
			  const struct comparison *entities, size_t most, GError **error);
