#include "lab/params.h"

#include <string.h>

static const char *const kind_names[] = {
	[PARAM_TEXT] = "a string with no NUL in it",
	[PARAM_SWITCH] = "true or false",
	[PARAM_AMOUNT] = "a number, 0 or more",
	[PARAM_OBJECT] = "an object",
	[PARAM_LIST] = "a list",
};

static bool store(const struct param *param, json_object *value)
{
	switch (param->kind) {
	case PARAM_TEXT:
		*(const char **)param->value = json_object_get_string(value);
		return json_object_is_type(value, json_type_string) &&
		       strlen(json_object_get_string(value)) ==
			       (size_t)json_object_get_string_len(value);
	case PARAM_SWITCH:
		*(bool *)param->value = json_object_get_boolean(value);
		return json_object_is_type(value, json_type_boolean);
	case PARAM_AMOUNT:
		return json_to_number(value, param->value) && *(double *)param->value >= 0;
	case PARAM_OBJECT:
	case PARAM_LIST:
		break;
	}
	*(json_object **)param->value = value;
	return json_object_is_type(value,
				   param->kind == PARAM_LIST ? json_type_array : json_type_object);
}

bool params_read(json_object *params, const struct param *table, size_t count, GError **error)
{
	for (const struct param *param = table; param < table + count; param++) {
		json_object *value = json_object_object_get(params, param->key);

		if (!value && param->required)
			return fail(error, ERROR_INPUT, "'%s' is required", param->key);
		if (value && !store(param, value))
			return fail(error, ERROR_INPUT, "'%s' must be %s", param->key,
				    kind_names[param->kind]);
	}
	return true;
}
