#include "lab/methods.h"

#include <string.h>

#include "lab/watchdog.h"

static bool ping(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	(void)lab, (void)params, (void)error;
	json_set_bool(result, "pong", true);
	return true;
}

static const struct {
	const char *name;
	lab_method *answer;
} methods[] = {
	{"ping", ping},
	{"status", method_status},
	{"capabilities", method_capabilities},
	{"state", method_state},
	{"command", method_command},
	{"command_output", method_command_output},
	{"snapshot", method_snapshot},
	{"snapshots", method_snapshots},
	{"order", method_order},
	{"restore", method_restore},
	{"reset", method_reset},
	{"assert", method_assert},
};

json_object *lab_method_names(void)
{
	json_object *names = json_object_new_array();

	for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
		json_object_array_add(names, json_object_new_string(methods[i].name));
	return names;
}

void lab_begin_result(json_object *result, const char *type)
{
	json_set_string(result, "type", type);
	json_set_integer(result, "millis", g_get_real_time() / 1000);
}

static lab_method *find_method(const char *name, GError **error)
{
	g_autoptr(GString) known = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
		if (strcmp(methods[i].name, name) == 0)
			return methods[i].answer;
	known = g_string_new(NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
		g_string_append_printf(known, "%s%s", i ? ", " : "", methods[i].name);
	fail(error, ERROR_INPUT, "unknown bridge method: %s (the lab has %s)", name, known->str);
	return NULL;
}

json_object *lab_dispatch(struct lab *lab, const char *method, json_object *params, GError **error)
{
	g_autoptr(json_object) result = json_object_new_object();
	lab_method *answer = find_method(method, error);
	bool ok;

	if (!answer)
		return NULL;
	watchdog_start(lab->watchdog);
	ok = answer(lab, params, result, error);
	watchdog_stop(lab->watchdog);
	return ok ? g_steal_pointer(&result) : NULL;
}

json_object *lab_call(struct lab *lab, const char *method, json_object *params, GError **error)
{
	json_object *result;

	g_ptr_array_set_size(lab->warnings, 0);
	result = lab_dispatch(lab, method, params, error);
	if (result && lab->warnings->len)
		json_set(result, "warnings", json_new_strings(lab->warnings));
	return result;
}

void lab_answer(struct lab *lab, const struct wire_request *request, GString *reply)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(json_object) result = lab_call(lab, request->method, request->params, &error);
	size_t start = reply->len;

	if (result) {
		wire_append_result(reply, request->id, result);
	} else {
		g_autofree char *message = g_utf8_make_valid(error->message, -1);

		wire_append_error(reply, request->id, NULL, message);
	}
	if (reply->len - start > WIRE_LIMIT) {
		g_string_truncate(reply, start);
		wire_append_error(reply, request->id, NULL,
				  "the reply would be longer than the limit of 16 MiB");
	}
}
