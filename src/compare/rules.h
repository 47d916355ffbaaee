/* What the options leave out of a comparison, in the form that the comparing needs. */
#pragma once

#include "compare/compare.h"
#include "nbt/diff.h"

struct rules {
	struct nbt_diff_options nbt;
	GPtrArray *paths; /* to ignore: the entity's own, then a copy for each passenger level */
	size_t own;	  /* how many are the entity's own */
	bool filter_root; /* a path such as {id:a}.Air depends on members that it does not name */
	unsigned levels;  /* of passengers that they reach */
};

/* NULL if a path is malformed. */
struct rules *rules_new(const struct compare_options *options, GError **error);
/* The same from a comparison's options. Unless paired by uuid, uuids that name partners are equal.
 */
struct rules *rules_for_entities(const struct comparison *comparison, GError **error);
void rules_free(struct rules *rules);

/* Makes the paths apply to passengers stacked this high, as well as to the entity. */
void rules_cover_passengers(struct rules *rules, unsigned levels);

/* A bit for each axis that is ignored, of the vector in an entity's tag `key`. */
unsigned rules_ignored_axes(const struct rules *rules, const char *key);
