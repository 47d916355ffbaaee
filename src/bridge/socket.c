/* The transport to a daemon: a line out and a line back, over loopback TCP. */
#include <json_visit.h>
#include <string.h>

#include "bridge/client.h"
#include "bridge/wire.h"

#define DISTINCT_TOKEN_LENGTH 16 /* a shorter one may turn up in a path or an id by chance */

static int hide_in_string(json_object *value, int flags, json_object *parent, const char *key,
			  size_t *index, void *token)
{
	(void)flags, (void)parent, (void)index;
	/* A command's echo is only compared with the command, and never shown. */
	if (g_strcmp0(key, "detail") == 0 && json_object_is_type(value, json_type_string))
		return JSON_C_VISIT_RETURN_CONTINUE;
	if (json_object_is_type(value, json_type_string) &&
	    strstr(json_object_get_string(value), token)) {
		g_autoptr(GString) text = g_string_new(json_object_get_string(value));

		g_string_replace(text, token, "[hidden]", 0);
		json_object_set_string(value, text->str);
	}
	return JSON_C_VISIT_RETURN_CONTINUE;
}

/* A reply may echo the request, and whatever leaves this file may be printed. */
static void hide_token(const struct bridge *bridge, const struct wire_response *response)
{
	char *token = bridge->endpoint.token;
	json_object *exposed = response->error ? response->error : response->result;

	if (!token)
		return;
	if (response->result && strlen(token) < DISTINCT_TOKEN_LENGTH)
		exposed = json_object_object_get(response->result, "output");
	json_c_visit(exposed, 0, hide_in_string, token);
}

/* A daemon that could not read a request cannot echo its id. */
static bool answers(const struct wire_response *response, const char *id)
{
	return response->id && *response->id ? strcmp(response->id, id) == 0
					     : response->error != NULL;
}

static json_object *read_result(struct bridge *bridge, const struct wire_response *response,
				enum failure *failure, GError **error)
{
	bridge->has_answered = true;
	hide_token(bridge, response);
	if (response->error)
		*failure = failure_read(&bridge->endpoint, response->error, error);
	return json_object_get(response->result);
}

static json_object *await_result(struct bridge *bridge, const char *id,
				 const struct deadline *deadline, enum failure *failure,
				 GError **error)
{
	const char *line;
	size_t length;

	while ((line = connection_receive(bridge->connection, &length, deadline, error))) {
		g_auto(wire_response_t) response = {0};
		g_autoptr(GError) flaw = NULL;

		if (!wire_parse_response(line, length, &response, &flaw)) {
			fail(error, ERROR_REPLY_LOST, "the reply is garbled (%s)", flaw->message);
			return NULL;
		}
		if (response.is_event)
			continue;
		if (answers(&response, id))
			return read_result(bridge, &response, failure, error);
		fail(error, ERROR_REPLY_LOST, "the reply is to another request");
		return NULL;
	}
	return NULL;
}

static bool connect_if_need_be(struct bridge *bridge, const struct deadline *deadline,
			       GError **error)
{
	const char *origin = bridge->endpoint.origin;
	g_autoptr(GError) cause = NULL;

	if (bridge->connection && connection_is_quiet(bridge->connection))
		return true;
	g_clear_pointer(&bridge->connection, connection_close);
	bridge->connection = connection_open(&bridge->endpoint, deadline, &cause);
	if (bridge->connection || !task_continues(deadline->task, error))
		return bridge->connection != NULL;
	if (origin && !bridge->has_answered)
		return fail(error, ERROR_NO_BRIDGE,
			    "no bridge daemon on port %u (%s): %s is stale; start the daemon "
			    "again, or name another with --api-port",
			    bridge_port(bridge), cause->message, origin);
	return fail(error, ERROR_NO_BRIDGE, "no bridge daemon on port %u (%s): %s",
		    bridge_port(bridge), cause->message,
		    bridge->has_answered ? "it has gone away"
					 : "start one, or name its port with --api-port");
}

static json_object *exchange(struct bridge *bridge, const struct request *request,
			     enum failure *failure, GError **error)
{
	g_autoptr(GString) line =
		client_encode(bridge, request->id, request->method, request->params);
	json_object *result = NULL;
	GError *cause = NULL;

	*failure = FAILURE_NO_GAME;
	if (!connect_if_need_be(bridge, &request->deadline, error))
		return NULL;
	*failure = FAILURE_LOST;
	if (!client_line_fits(bridge, line)) {
		*failure = FAILURE_DAEMON;
		fail(&cause, ERROR_REFUSED, "the request is longer than its limit of %zu bytes",
		     bridge->can.request_limit);
	} else if (connection_send(bridge->connection, line, &request->deadline, &cause)) {
		result = await_result(bridge, request->id, &request->deadline, failure, &cause);
	}
	if (result)
		return result;
	if (!error_is(cause, ERROR_REFUSED))
		g_clear_pointer(&bridge->connection, connection_close);
	client_prefix_error(bridge, request->method, cause, error);
	return NULL;
}

const struct transport socket_transport = {.exchange = exchange};
