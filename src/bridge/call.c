#include "bridge/call.h"

#include <curl/curl.h>
#include <json_visit.h>
#include <math.h>
#include <string.h>

#include "bridge/connection.h"
#include "bridge/wire.h"

#define LONGEST_ID "18446744073709551615"
#define DISTINCT_TOKEN_LENGTH 16 /* a shorter one may turn up in a path or an id by chance */

struct bridge {
	struct endpoint endpoint;
	char *target;
	double timeout;
	struct connection *connection; /* NULL until a call needs one */
	bridge_shortcut *shortcut;
	void *lab;
	guint64 calls;
	bool has_answered, is_lab;
};

struct bridge *bridge_new(const struct bridge_options *options, GError **error)
{
	g_autoptr(bridge_ptr) bridge = g_new0(struct bridge, 1);

	curl_global_init(CURL_GLOBAL_DEFAULT);
	if (options->target && !g_utf8_validate(options->target, -1, NULL)) {
		fail(error, ERROR_INPUT, "the target's name is not UTF-8 text");
		return NULL;
	}
	bridge->target = g_strdup(options->target);
	bridge->timeout = options->timeout;
	bridge->is_lab = options->own_lab;
	bridge->shortcut = options->shortcut;
	bridge->lab = options->lab;
	if (options->own_lab) {
		endpoint_plain(&bridge->endpoint, options->port);
		return g_steal_pointer(&bridge);
	}
	return endpoint_find(&bridge->endpoint, options->port, error) ? g_steal_pointer(&bridge)
								      : NULL;
}

void bridge_free(struct bridge *bridge)
{
	if (!bridge)
		return;
	g_clear_pointer(&bridge->connection, connection_close);
	endpoint_clear(&bridge->endpoint);
	g_free(bridge->target);
	g_free(bridge);
	curl_global_cleanup();
}

unsigned bridge_port(const struct bridge *bridge)
{
	return bridge->endpoint.port;
}

bool bridge_is_go(const struct bridge *bridge)
{
	return bridge->endpoint.token != NULL;
}

void bridge_set_lab(struct bridge *bridge, bool is_lab)
{
	bridge->is_lab = is_lab;
}

static size_t request_limit(const struct bridge *bridge)
{
	return bridge_is_go(bridge) || bridge->is_lab ? WIRE_LIMIT : WIRE_PYTHON_LIMIT;
}

static GString *encode(const struct bridge *bridge, const char *id, const char *method,
		       json_object *params)
{
	GString *line = g_string_sized_new(512);

	if (bridge->target)
		json_set_string(params, "target", bridge->target);
	/* Otherwise the Go daemon would give up on the game sooner than the user asked. */
	if (bridge_is_go(bridge) && bridge->timeout > 0)
		json_set_integer(params, "timeoutSeconds", ceil(MIN(bridge->timeout, G_MAXINT)));
	wire_append_request(line, id, method, params, bridge->endpoint.token);
	return line;
}

static bool line_fits(const struct bridge *bridge, const GString *line)
{
	return line->len - strlen("\n") <= request_limit(bridge);
}

bool bridge_call_fits(const struct bridge *bridge, const char *method, json_object *params)
{
	g_autoptr(GString) line = encode(bridge, LONGEST_ID, method, params);

	return line_fits(bridge, line);
}

static int hide_in_string(json_object *value, int flags, json_object *parent, const char *key,
			  size_t *index, void *token)
{
	(void)flags, (void)parent, (void)key, (void)index;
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

static bool python_failed(const char *message, GError **error)
{
	if (strstr(message, "mod is not connected"))
		return fail(error, ERROR_NO_BRIDGE, "%s", message);
	if (!*message || g_regex_match_simple("^no response for|timed out|connection (was )?"
					      "(closed|lost|reset)|disconnected",
					      message, G_REGEX_CASELESS, 0))
		return fail(error, ERROR_REPLY_LOST, "%s",
			    *message ? message : "it gave no reason");
	return fail(error, ERROR_REFUSED, "%s", message);
}

static enum error_code go_error_code(json_object *failure, const char *code)
{
	static const char *const lost[] = {"result_unknown", "timeout", "connection_lost", NULL};
	static const char *const no_game[] = {"unauthorized", "connection_failed",
					      "target_required", "target_unknown", NULL};

	if (json_object_get_boolean(json_get(failure, "resultUnknown", json_type_boolean)) ||
	    g_strv_contains(lost, code))
		return ERROR_REPLY_LOST;
	return g_strv_contains(no_game, code) ? ERROR_NO_BRIDGE : ERROR_REFUSED;
}

static bool go_failed(const struct bridge *bridge, json_object *failure, GError **error)
{
	const char *code = json_get_string(failure, "code") ?: "error";
	const char *hint = json_get_string(failure, "hint");
	g_autoptr(GString) text =
		g_string_new(json_get_string(failure, "message") ?: "it gave no reason");

	g_string_append_printf(text, " (%s)", code);
	if (hint)
		g_string_append_printf(text, "; %s", hint);
	if (strcmp(code, "target_required") == 0)
		g_string_append(text, "; name one with --target");
	if (strcmp(code, "unauthorized") == 0 && bridge_is_go(bridge))
		g_string_append_printf(text, "; the token that goes with %s is stale",
				       bridge->endpoint.origin);
	else if (strcmp(code, "unauthorized") == 0)
		g_string_append(text, "; set MC_AGENT_HOME to the folder of its daemon.json");
	return fail(error, go_error_code(failure, code), "%s", text->str);
}

/* A daemon that could not read a request cannot echo its id. */
static bool answers(const struct wire_response *response, const char *id)
{
	return response->id && *response->id ? strcmp(response->id, id) == 0
					     : response->error != NULL;
}

static json_object *take_result(struct bridge *bridge, const struct wire_response *response,
				GError **error)
{
	bridge->has_answered = true;
	hide_token(bridge, response);
	if (json_object_is_type(response->error, json_type_string))
		python_failed(json_object_get_string(response->error), error);
	else if (response->error)
		go_failed(bridge, response->error, error);
	return json_object_get(response->result);
}

static json_object *await_result(struct bridge *bridge, const char *id,
				 const struct patience *patience, GError **error)
{
	const char *line;
	size_t length;

	while ((line = connection_receive(bridge->connection, &length, patience, error))) {
		g_auto(wire_response_value) response = {0};
		g_autoptr(GError) flaw = NULL;

		if (!wire_parse_response(line, length, &response, &flaw)) {
			fail(error, ERROR_REPLY_LOST, "the reply is garbled (%s)", flaw->message);
			return NULL;
		}
		if (response.is_event)
			continue;
		if (answers(&response, id))
			return take_result(bridge, &response, error);
		fail(error, ERROR_REPLY_LOST, "the reply is to another request");
		return NULL;
	}
	return NULL;
}

static bool connect_if_need_be(struct bridge *bridge, const struct patience *patience,
			       GError **error)
{
	const char *origin = bridge->endpoint.origin;
	g_autoptr(GError) cause = NULL;

	if (bridge->connection && connection_is_quiet(bridge->connection))
		return true;
	g_clear_pointer(&bridge->connection, connection_close);
	bridge->connection = connection_open(&bridge->endpoint, patience, &cause);
	if (bridge->connection || !task_continues(patience->task, error))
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

static void blame(const struct bridge *bridge, const char *method, GError *cause, GError **error)
{
	g_propagate_prefixed_error(error, cause, "the bridge on port %u: %s: ", bridge_port(bridge),
				   method);
}

static json_object *call_by_socket(struct bridge *bridge, const char *method, json_object *params,
				   const struct patience *patience, GError **error)
{
	g_autofree char *id = g_strdup_printf("%" G_GUINT64_FORMAT, ++bridge->calls);
	g_autoptr(GString) line = encode(bridge, id, method, params);
	json_object *result = NULL;
	GError *cause = NULL;

	if (!connect_if_need_be(bridge, patience, error))
		return NULL;
	if (!line_fits(bridge, line))
		fail(&cause, ERROR_REFUSED, "the request is longer than its limit of %zu bytes",
		     request_limit(bridge));
	else if (connection_send(bridge->connection, line, patience, &cause))
		result = await_result(bridge, id, patience, &cause);
	if (result)
		return result;
	if (!error_is(cause, ERROR_REFUSED))
		g_clear_pointer(&bridge->connection, connection_close);
	blame(bridge, method, cause, error);
	return NULL;
}

/* A round trip over loopback costs more than the summon that it carries. */
static json_object *call_by_shortcut(const struct bridge *bridge, const char *method,
				     json_object *params, const struct task *task, GError **error)
{
	g_autoptr(GError) refusal = NULL;
	g_autoptr(json_object) result =
		bridge->shortcut(bridge->lab, method, params, task, &refusal);
	GError *cause = NULL;

	if (task_continues(task, &cause) &&
	    (result || fail(&cause, ERROR_REFUSED, "%s", refusal->message)))
		return g_steal_pointer(&result);
	blame(bridge, method, cause, error);
	return NULL;
}

json_object *bridge_call(struct bridge *bridge, const char *method, json_object *params,
			 double seconds, struct task *task, GError **error)
{
	struct patience patience = {.start = g_get_monotonic_time(),
				    .seconds = bridge->timeout > 0 ? bridge->timeout : seconds,
				    .task = task};

	if (!task_continues(task, error))
		return NULL;
	return bridge->shortcut ? call_by_shortcut(bridge, method, params, task, error)
				: call_by_socket(bridge, method, params, &patience, error);
}
