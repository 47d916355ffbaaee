#include "sandbox/test/assert/value.h"

#include <math.h>

#include "base/number.h"
#include "sandbox/world/world.h"

static const char *game_type_name(const struct nbt *tag, const char *key)
{
	static const char *const keys[] = {"playerGameType", "previousPlayerGameType", NULL};

	if (!key || !g_strv_contains(keys, key) || !nbt_is(tag, NBT_INT) ||
	    tag->integer < MODE_SURVIVAL || tag->integer > MODE_SPECTATOR)
		return NULL;
	return game_mode_names[tag->integer];
}

static bool is_name(const char *text, const struct nbt *tag, const char *key)
{
	struct uuid uuid;

	if (nbt_to_uuid(tag, &uuid))
		return g_ascii_strcasecmp(uuid_format(uuid).text, text) == 0;
	return g_strcmp0(game_type_name(tag, key), text) == 0;
}

bool value_equals(const struct nbt *tag, const char *key, json_object *expected)
{
	struct json_match how = {.whole = true, .is_name = is_name};

	return nbt_matches_json(tag, key, expected, how);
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
	if (tag->type == NBT_FLOAT || tag->type == NBT_DOUBLE)
		return real_to_json(tag);
	if (nbt_is_number(tag))
		return json_object_new_int64(tag->integer);
	array = json_object_new_array();
	for (size_t i = 0; i < tag->count; i++)
		json_object_array_add(array, value_to_json(tag->items[i], flags));
	return array;
}
