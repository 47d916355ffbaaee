/* Matches NBT against JSON, which has no tag types: numbers count by value, and true is 1. */
#pragma once

#include "base/json.h"
#include "nbt/nbt.h"

struct json_match {
	/* The JSON must give all of the tag, in order. Otherwise a subset will do, as in nbt={...}.
	 */
	bool whole;
	/* If set, this says whether `text` stands for a tag that is not a string. */
	bool (*is_name)(const char *text, const struct nbt *tag, const char *key);
};

/* `key` is the tag's name, or NULL. A NULL tag and a JSON null match nothing. */
bool nbt_matches_json(const struct nbt *tag, const char *key, json_object *json,
		      struct json_match how);

/* False unless both are numbers that have an order, which is then as strcmp gives it. */
bool nbt_compare_json(const struct nbt *tag, json_object *number, int *order);
