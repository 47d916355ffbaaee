#include "nbt/match.h"

#include <math.h>
#include <string.h>

bool nbt_compare_json(const struct nbt *tag, json_object *number, int *order)
{
	long double found, expected; /* which holds any long exactly */
	double real;

	if (!nbt_is_number(tag) || !json_to_number(number, &real))
		return false;
	if (tag->type == NBT_FLOAT || tag->type == NBT_DOUBLE) {
		found = tag->real;
		expected = tag->type == NBT_FLOAT ? (float)real : real;
	} else {
		found = tag->integer;
		expected = real;
		if (json_object_is_type(number, json_type_int))
			expected = real > 0 ? (long double)json_object_get_uint64(number)
					    : (long double)json_object_get_int64(number);
	}
	*order = (found > expected) - (found < expected);
	return !isnan(found);
}

static bool matches_object(const struct nbt *tag, json_object *json, struct json_match how)
{
	if (tag->type != NBT_COMPOUND ||
	    (how.whole && tag->count != (size_t)json_object_object_length(json)))
		return false;
	json_object_object_foreach(json, key, value)
	{
		if (!nbt_matches_json(nbt_get(tag, key), key, value, how))
			return false;
	}
	return true;
}

static bool matches_array(const struct nbt *tag, json_object *json, struct json_match how)
{
	size_t count = json_object_array_length(json);

	if (!nbt_is_sequence(tag) || ((how.whole || count == 0) && tag->count != count))
		return false;
	for (size_t i = 0; i < count; i++) {
		json_object *item = json_object_array_get_idx(json, i);
		size_t at = how.whole ? i : 0, end = how.whole ? i + 1 : tag->count;

		while (at < end && !nbt_matches_json(tag->items[at], NULL, item, how))
			at++;
		if (at == end)
			return false;
	}
	return true;
}

bool nbt_matches_json(const struct nbt *tag, const char *key, json_object *json,
		      struct json_match how)
{
	const char *text;
	int order;

	if (!tag)
		return false;
	switch (json_object_get_type(json)) {
	case json_type_boolean:
		return nbt_is_number(tag) && nbt_number(tag) == json_object_get_boolean(json);
	case json_type_string:
		text = json_object_get_string(json);
		if (strlen(text) != (size_t)json_object_get_string_len(json))
			return false;
		if (tag->type == NBT_STRING)
			return strcmp(tag->text, text) == 0;
		return how.is_name && how.is_name(text, tag, key);
	case json_type_array:
		return matches_array(tag, json, how);
	case json_type_object:
		return matches_object(tag, json, how);
	default:
		return nbt_compare_json(tag, json, &order) && order == 0;
	}
}
