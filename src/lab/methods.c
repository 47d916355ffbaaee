#include "lab/methods.h"

#include <string.h>

#include "lab/watchdog.h"

#define WARNED_LIMIT 1000 /* different lines in a lab's life */
#define WARNINGS_LIMIT 20 /* lines in one reply */

static const struct method *const method_tables[] = {
	status_methods, command_methods, snapshot_methods, restore_methods, testing_methods};

GPtrArray *lab_method_names(void)
{
	GPtrArray *names = g_ptr_array_new_null_terminated(0, NULL, TRUE);

	for (size_t i = 0; i < G_N_ELEMENTS(method_tables); i++)
		for (const struct method *method = method_tables[i]; method->name; method++)
			g_ptr_array_add(names, (void *)method->name);
	return names;
}

void lab_begin_result(json_object *result, const char *type)
{
	json_set_string(result, "type", type);
	json_set_integer(result, "millis", g_get_real_time() / 1000);
}

static const struct method *find_method(const char *name, GError **error)
{
	g_autoptr(GPtrArray) names = NULL;
	g_autofree char *known = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(method_tables); i++)
		for (const struct method *method = method_tables[i]; method->name; method++)
			if (strcmp(method->name, name) == 0)
				return method;
	names = lab_method_names();
	known = g_strjoinv(", ", (char **)names->pdata);
	fail(error, ERROR_INPUT, "unknown bridge method: %s (the lab has %s)", name, known);
	return NULL;
}

json_object *lab_dispatch(struct lab *lab, const char *method, json_object *params, GError **error)
{
	g_autoptr(json_object) result = json_object_new_object();
	const struct method *found = find_method(method, error);
	bool ok;

	if (!found)
		return NULL;
	watchdog_start(lab->watchdog);
	ok = found->answer(lab, params, result, error);
	watchdog_stop(lab->watchdog);
	return ok ? g_steal_pointer(&result) : NULL;
}

static void remove_with_riders(struct world *world, struct entity *entity)
{
	while (entity_rider_count(entity))
		remove_with_riders(world, entity->passengers->pdata[0]);
	entity_remove(world, entity);
}

bool lab_reject_unknown_types(struct lab *lab, struct world *world, guint first, GError **error)
{
	g_autoptr(GPtrArray) unknown = NULL;
	const GPtrArray *all;

	if (!lab->options.strict)
		return true;
	unknown = g_ptr_array_new();
	all = entities_all(world);
	for (guint i = first; i < all->len; i++) {
		struct entity *entity = all->pdata[i];

		if (!entity->player && !schema_of_entity(entity->type))
			g_ptr_array_add(unknown, entity);
	}
	for (guint i = 0; i < unknown->len; i++) {
		struct entity *entity = unknown->pdata[i];

		if (i == 0)
			fail(error, ERROR_INPUT, "unknown entity type %s", entity->type);
		while (entity->vehicle)
			entity = entity->vehicle;
		if (!entity->removed)
			remove_with_riders(world, entity);
	}
	entities_sweep(world);
	return unknown->len == 0;
}

static void warn_once(struct lab *lab, const char *line)
{
	if (!lab->options.warn || g_hash_table_size(lab->warned) == WARNED_LIMIT ||
	    !g_hash_table_add(lab->warned, g_strdup(line)))
		return;
	lab->options.warn(line, lab->options.data);
	if (g_hash_table_size(lab->warned) == WARNED_LIMIT)
		lab->options.warn("further warnings are only in the replies", lab->options.data);
}

void lab_warn(const char *line, void *data)
{
	struct lab *lab = data;

	warn_once(lab, line);
	if (lab->warnings->len < WARNINGS_LIMIT &&
	    !g_ptr_array_find_with_equal_func(lab->warnings, line, g_str_equal, NULL))
		g_ptr_array_add(lab->warnings, g_strdup(line));
}

void lab_warn_all(struct lab *lab, const GPtrArray *lines)
{
	for (guint i = 0; i < lines->len; i++)
		lab_warn(lines->pdata[i], lab);
}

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
