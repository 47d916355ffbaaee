#include "sandbox/predicate/inline.h"

#include "base/json.h"

static json_object *convert(const struct nbt *tag)
{
	json_object *json;

	if (tag->type == NBT_STRING)
		return json_object_new_string(tag->text);
	if (tag->type == NBT_FLOAT || tag->type == NBT_DOUBLE)
		return json_object_new_double(tag->real);
	if (nbt_is_number(tag))
		return json_object_new_int64(tag->integer);
	json = tag->type == NBT_COMPOUND ? json_object_new_object() : json_object_new_array();
	for (size_t i = 0; i < tag->count; i++) {
		if (tag->type == NBT_COMPOUND)
			json_set(json, tag->members[i].key, convert(tag->members[i].value));
		else
			json_object_array_add(json, convert(tag->items[i]));
	}
	json_object_set_userdata(json, (void *)tag, NULL);
	return json;
}

static void free_source(json_object *json G_GNUC_UNUSED, void *tag)
{
	nbt_free(tag);
}

json_object *inline_json(struct nbt *tag)
{
	json_object *json = convert(tag);

	json_object_set_userdata(json, tag, free_source);
	return json;
}

const struct nbt *inline_source(json_object *json)
{
	if (!json_object_is_type(json, json_type_object) &&
	    !json_object_is_type(json, json_type_array))
		return NULL;
	return json_object_get_userdata(json);
}
