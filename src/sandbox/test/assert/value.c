#include "sandbox/test/assert/value.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "sandbox/world/world.h"

static bool is_real(const struct nbt *tag)
{
	return tag->type == NBT_FLOAT || tag->type == NBT_DOUBLE;
}

bool value_compare(const struct nbt *tag, json_object *number, int *order)
{
	long double found, expected; /* which holds any long exactly */
	double real;

	if (!nbt_is_number(tag) || !json_to_number(number, &real))
		return false;
	if (is_real(tag)) {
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

static const char *game_type_name(const struct nbt *tag, const char *key)
{
	static const char *const keys[] = {"playerGameType", "previousPlayerGameType", NULL};

	if (!key || !g_strv_contains(keys, key) || !nbt_is(tag, NBT_INT) ||
	    tag->integer < MODE_SURVIVAL || tag->integer > MODE_SPECTATOR)
		return NULL;
	return game_mode_names[tag->integer];
}

static bool equals_string(const struct nbt *tag, const char *key, const char *text)
{
	struct uuid uuid;

	if (tag->type == NBT_STRING)
		return strcmp(tag->text, text) == 0;
	if (nbt_to_uuid(tag, &uuid))
		return g_ascii_strcasecmp(uuid_format(uuid).text, text) == 0;
	return g_strcmp0(game_type_name(tag, key), text) == 0;
}

static bool equals_array(const struct nbt *tag, json_object *array)
{
	if (!nbt_is_sequence(tag) || tag->count != json_object_array_length(array))
		return false;
	for (size_t i = 0; i < tag->count; i++)
		if (!value_equals(tag->items[i], NULL, json_object_array_get_idx(array, i)))
			return false;
	return true;
}

static bool equals_object(const struct nbt *tag, json_object *object)
{
	if (tag->type != NBT_COMPOUND || tag->count != (size_t)json_object_object_length(object))
		return false;
	for (size_t i = 0; i < tag->count; i++) {
		const struct nbt_member *member = &tag->members[i];

		if (!value_equals(member->value, member->key,
				  json_object_object_get(object, member->key)))
			return false;
	}
	return true;
}

bool value_equals(const struct nbt *tag, const char *key, json_object *expected)
{
	int order;

	if (!tag)
		return false;
	switch (json_object_get_type(expected)) {
	case json_type_boolean:
		return nbt_is_number(tag) && nbt_number(tag) == json_object_get_boolean(expected);
	case json_type_string:
		return strlen(json_object_get_string(expected)) ==
			       (size_t)json_object_get_string_len(expected) &&
		       equals_string(tag, key, json_object_get_string(expected));
	case json_type_array:
		return equals_array(tag, expected);
	case json_type_object:
		return equals_object(tag, expected);
	default:
		return value_compare(tag, expected, &order) && order == 0;
	}
}

double value_distance(const struct nbt *tag, json_object *expected)
{
	double distance = 0, number;

	if (nbt_is_number(tag) && json_to_number(expected, &number))
		return fabs(nbt_number(tag) - number);
	if (!nbt_is_sequence(tag) || !json_object_is_type(expected, json_type_array) ||
	    tag->count != json_object_array_length(expected))
		return INFINITY;
	for (size_t i = 0; i < tag->count; i++)
		distance = hypot(distance, value_distance(tag->items[i],
							  json_object_array_get_idx(expected, i)));
	return distance;
}

char *value_text(const struct nbt *tag, const char *key)
{
	g_autoptr(json_object) json = NULL;
	struct uuid uuid;

	if (tag->type == NBT_STRING)
		return g_strdup(tag->text);
	if (g_strcmp0(key, "UUID") == 0 && nbt_to_uuid(tag, &uuid))
		return g_strdup(uuid_format(uuid).text);
	if (game_type_name(tag, key))
		return g_strdup(game_type_name(tag, key));
	json = value_to_json(tag, false);
	return g_strdup(json_object_to_json_string_ext(
		json, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
			      JSON_C_TO_STRING_NOSLASHESCAPE));
}

static json_object *real_to_json(const struct nbt *tag)
{
	g_autoptr(GString) text = g_string_new(NULL);

	number_append_java(text, tag->real, tag->type == NBT_FLOAT);
	return isfinite(tag->real) ? json_object_new_double_s(tag->real, text->str)
				   : json_object_new_string(text->str);
}

static json_object *compound_to_json(const struct nbt *tag, bool flags)
{
	static const char *const game_nbt[] = {"nbt", "storage", "components", "payload", NULL};
	json_object *object = json_object_new_object();

	for (size_t i = 0; i < tag->count; i++) {
		const struct nbt_member *member = &tag->members[i];

		json_set(object, member->key,
			 value_to_json(member->value,
				       flags && !g_strv_contains(game_nbt, member->key)));
	}
	return object;
}

json_object *value_to_json(const struct nbt *tag, bool flags)
{
	json_object *array;

	if (tag->type == NBT_STRING) {
		g_autofree char *text = g_utf8_make_valid(tag->text, -1);

		return json_object_new_string(text);
	}
	if (tag->type == NBT_COMPOUND)
		return compound_to_json(tag, flags);
	if (tag->type == NBT_BYTE && flags)
		return json_object_new_boolean(tag->integer != 0);
	if (nbt_is_number(tag))
		return is_real(tag) ? real_to_json(tag) : json_object_new_int64(tag->integer);
	array = json_object_new_array();
	for (size_t i = 0; i < tag->count; i++)
		json_object_array_add(array, value_to_json(tag->items[i], flags));
	return array;
}
