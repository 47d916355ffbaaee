#include "tests/support/standin.h"

#include <string.h>

#include "base/json.h"
#include "bridge/call.h"
#include "selftest/request_log.h"

struct standin {
	struct lab *lab;
	struct standin_options faults; /* its strings are not used */
	char *token;
	size_t requests, summons;
	struct request_log log;
};

static bool is_python_only(const char *method)
{
	return g_strv_contains((const char *const[]){"fork", "order", "restore", NULL}, method);
}

/* A `fork` is a snapshot: the lab has no save to copy. */
static json_object *call(struct standin *standin, const struct wire_request *request,
			 GError **error)
{
	bool is_fork = strcmp(request->method, "fork") == 0;
	json_object *result;

	if (!standin->token)
		json_object_object_del(request->params, "dimension");
	result = lab_call(standin->lab, is_fork ? "snapshot" : request->method, request->params,
			  error);
	if (!result)
		return NULL;
	json_object_object_del(result, "sandbox");
	if (standin->faults.no_output)
		json_object_object_del(result, "output");
	if (is_fork) {
		json_set_string(result, "name", json_get_string(result, "id"));
		json_set_string(result, "snapshotDir", json_get_string(result, "dir"));
	}
	return result;
}

static bool loses_reply(struct standin *standin, const struct wire_request *request)
{
	const char *command = json_get_string(request->params, "command");
	bool summon_lost = command && strstr(command, "summon ") &&
			   ++standin->summons == standin->faults.drop_summon;

	return ++standin->requests == standin->faults.drop_request || summon_lost;
}

bool standin_answer_probe(const struct wire_request *request, GString *reply)
{
	g_autoptr(json_object) result = json_object_new_object();

	if (g_strcmp0(json_object_get_string(request->id), STEP_PROBE_ID) != 0)
		return false;
	json_set_string(result, "type", "cmd_ack");
	json_set_string(result, "detail", json_get_string(request->params, "command"));
	wire_append_result(reply, request->id, result);
	return true;
}

static enum server_next handle(const struct wire_request *request, GString *reply, void *data)
{
	struct standin *standin = data;
	g_autoptr(json_object) result = NULL;
	g_autoptr(GError) error = NULL;

	if (standin_answer_probe(request, reply))
		return SERVER_KEEP;
	request_log_add(&standin->log, request);
	if (standin->token && g_strcmp0(request->auth, standin->token) != 0) {
		wire_append_error(reply, request->id, "unauthorized", "wrong token");
		return SERVER_CLOSE;
	}
	if (standin->token && is_python_only(request->method)) {
		wire_append_error(reply, request->id, "capability_not_supported", "no such method");
		return SERVER_KEEP;
	}
	result = call(standin, request, &error);
	if (loses_reply(standin, request))
		return SERVER_CLOSE;
	if (result)
		wire_append_result(reply, request->id, result);
	else
		wire_append_error(reply, request->id, standin->token ? "game_error" : NULL,
				  error->message);
	return SERVER_KEEP;
}

struct standin *standin_new(const struct standin_options *options, GError **error)
{
	g_autoptr(standin_t) standin = g_new0(struct standin, 1);

	standin->faults = *options;
	standin->token = g_strdup(options->token);
	standin->lab = lab_new(
		&(struct lab_options){.dir = options->dir, .intercept = handle, .data = standin},
		error);
	if (!standin->lab || (options->refuse_uuid &&
			      !selftest_occupy_uuid(standin->lab, options->refuse_uuid, error)))
		return NULL;
	lab_start(standin->lab);
	return g_steal_pointer(&standin);
}

void standin_free(struct standin *standin)
{
	if (!standin)
		return;
	lab_free(standin->lab);
	g_free(request_log_take(&standin->log));
	g_free(standin->token);
	g_free(standin);
}

unsigned standin_port(const struct standin *standin)
{
	return lab_port(standin->lab);
}

char *standin_take_log(struct standin *standin)
{
	return request_log_take(&standin->log);
}
