#include "selftest/request_log.h"

#include <string.h>

#include "base/json.h"
#include "base/uuid.h"

void request_log_add(struct request_log *log, const struct wire_request *request)
{
	g_mutex_lock(&log->lock);
	if (!log->lines)
		log->lines = g_string_new(NULL);
	g_string_append_printf(log->lines, "%s %s\n", request->method, json_text(request->params));
	g_mutex_unlock(&log->lock);
}

char *request_log_take(struct request_log *log)
{
	GString *lines;

	g_mutex_lock(&log->lock);
	lines = g_steal_pointer(&log->lines);
	g_mutex_unlock(&log->lock);
	return lines ? g_string_free(lines, FALSE) : g_strdup("");
}

bool selftest_occupy_uuid(struct lab *lab, const char *uuid, GError **error)
{
	g_autoptr(json_object) params = json_object_new_object();
	g_autoptr(json_object) result = NULL;
	g_autofree char *command = NULL;
	struct uuid id;

	if (!uuid_parse(uuid, strlen(uuid), &id))
		return fail(error, ERROR_INPUT, "'%s' is not a uuid", uuid);
	command =
		g_strdup_printf("execute in the_end run summon marker 0 0 0 {UUID:[I;%d,%d,%d,%d]}",
				(int32_t)(id.high >> 32), (int32_t)id.high, (int32_t)(id.low >> 32),
				(int32_t)id.low);
	json_set_string(params, "command", command);
	result = lab_call(lab, "command", params, error);
	return result != NULL;
}
