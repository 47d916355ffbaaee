/* Hashes of a record's NBT that stay the same when the entity gets another uuid and place. */
#pragma once

#include "compare/rules.h"

/* From the stricter to the looser. */
enum likeness_level {
	LIKENESS_ALL,	   /* every tag but Pos, uuids and those that are ignored */
	LIKENESS_IDENTITY, /* the tags that tell one entity from another, such as its name */
	LIKENESS_LEVELS,
};

struct likeness {
	uint64_t hash[LIKENESS_LEVELS];
};

/* Records whose NBT is absent or malformed are all alike. It fails if the file has changed. */
bool likeness_read(const struct fork *fork, uint32_t index, const struct rules *rules,
		   struct likeness *likeness, GError **error);
