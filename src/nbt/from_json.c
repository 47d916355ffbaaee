#include "nbt/from_json.h"

#include <string.h>

static struct nbt *compound_from_json(json_object *object, GError **error)
{
	g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct nbt_entry));
	g_autoptr(nbt_t) compound = NULL;
	bool ok = true;

	json_object_object_foreach(object, key, value)
	{
		struct nbt_entry entry = {key, strlen(key), nbt_from_json(value, error)};

		ok = entry.value != NULL;
		if (!ok) {
			g_prefix_error(error, "%s: ", key);
			break;
		}
		g_array_append_val(entries, entry);
	}
	compound = nbt_new_compound((void *)entries->data, entries->len);
	return ok ? g_steal_pointer(&compound) : NULL;
}

/* JSON writers drop the ".0" of [0.0, 0.5], so numbers in one list all take the widest type. */
static void widen_numbers(struct nbt *list)
{
	enum nbt_type widest = NBT_END;

	for (size_t i = 0; i < list->count; i++) {
		if (!nbt_is_number(list->items[i]))
			return;
		widest = MAX(widest, list->items[i]->type);
	}
	for (size_t i = 0; i < list->count; i++)
		if (list->items[i]->type != widest)
			nbt_set_item(list, i, nbt_new_number(widest, nbt_number(list->items[i])));
}

static struct nbt *list_from_json(json_object *array, GError **error)
{
	g_autoptr(nbt_t) list = nbt_new(NBT_LIST);

	for (size_t i = 0; i < json_object_array_length(array); i++) {
		struct nbt *item = nbt_from_json(json_object_array_get_idx(array, i), error);

		if (!item)
			return NULL;
		nbt_append(list, item);
	}
	widen_numbers(list);
	return g_steal_pointer(&list);
}

static struct nbt *string_from_json(json_object *string)
{
	const char *text = json_object_get_string(string);
	const char *end = text + json_object_get_string_len(string);
	g_autoptr(GString) kept = g_string_new(text);

	for (text += strlen(text); text < end; text += 1 + strlen(text + 1))
		g_string_append_printf(kept, "\xc0\x80%s", text + 1);
	return nbt_new_string_sized(kept->str, kept->len);
}

struct nbt *nbt_from_json(json_object *value, GError **error)
{
	double real;

	if (json_object_is_type(value, json_type_object))
		return compound_from_json(value, error);
	if (json_object_is_type(value, json_type_array))
		return list_from_json(value, error);
	if (json_object_is_type(value, json_type_string))
		return string_from_json(value);
	if (json_object_is_type(value, json_type_boolean))
		return nbt_new_integer(NBT_BYTE, json_object_get_boolean(value));
	if (json_object_is_type(value, json_type_int) &&
	    json_object_get_uint64(value) <= INT64_MAX) {
		int64_t integer = json_object_get_int64(value);

		return nbt_new_integer(integer == (int32_t)integer ? NBT_INT : NBT_LONG, integer);
	}
	if (json_to_number(value, &real))
		return nbt_new_number(NBT_DOUBLE, real);
	fail(error, ERROR_INPUT, "NBT cannot hold %s", json_text(value));
	return NULL;
}
