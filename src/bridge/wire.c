/*
 * wire_poll is a fast path. With plain poll at both ends, restoring 20,000 entities into `mcfork
 * lab` took 1.3 to 1.9 times as long (medians of wall time, on two busy cores).
 */
#include "bridge/wire.h"

#include <poll.h>
#include <sched.h>
#include <string.h>

#include "base/json.h"

#define AWAKE_MICROSECONDS 60

int wire_poll(struct pollfd *watches, size_t count, int timeout_ms)
{
	gint64 bedtime = g_get_monotonic_time() + AWAKE_MICROSECONDS;
	int ready;

	while ((ready = poll(watches, count, 0)) == 0 && timeout_ms != 0) {
		if (g_get_monotonic_time() >= bedtime)
			return poll(watches, count, timeout_ms);
		sched_yield();
	}
	return ready;
}

void line_buffer_add(struct line_buffer *buffer, const char *bytes, size_t length)
{
	if (!buffer->bytes)
		buffer->bytes = g_string_new(NULL);
	g_string_erase(buffer->bytes, 0, buffer->start);
	buffer->scanned -= buffer->start;
	buffer->start = 0;
	g_string_append_len(buffer->bytes, bytes, length);
}

const char *line_buffer_take(struct line_buffer *buffer, size_t *length)
{
	while (buffer->bytes) {
		const char *bytes = buffer->bytes->str, *line = bytes + buffer->start;
		const char *end =
			memchr(bytes + buffer->scanned, '\n', buffer->bytes->len - buffer->scanned);

		if (!end) {
			buffer->scanned = buffer->bytes->len;
			break;
		}
		buffer->start = buffer->scanned = end + 1 - bytes;
		*length = end - line - (end > line && end[-1] == '\r');
		if (*length > 0)
			return line;
	}
	return NULL;
}

size_t line_buffer_pending(const struct line_buffer *buffer)
{
	return buffer->bytes ? buffer->bytes->len - buffer->start : 0;
}

void line_buffer_clear(struct line_buffer *buffer)
{
	if (buffer->bytes)
		g_string_free(buffer->bytes, TRUE);
	*buffer = (struct line_buffer){0};
}

static void append_line(GString *out, json_object *message)
{
	g_string_append(out, json_text(message));
	g_string_append_c(out, '\n');
}

void wire_append_request(GString *out, const char *id, const char *method, json_object *params,
			 const char *auth)
{
	g_autoptr(json_object) request = json_object_new_object();

	json_set_string(request, "id", id);
	json_set_string(request, "method", method);
	json_set(request, "params", json_object_get(params));
	if (auth)
		json_set_string(request, "auth", auth);
	append_line(out, request);
}

bool wire_parse_request(const char *line, size_t length, struct wire_request *request)
{
	*request = (struct wire_request){0};
	if (!json_parse(line, length, &request->root, NULL, NULL))
		return false;
	request->method = json_get_string(request->root, "method");
	if (!request->method)
		return false;
	request->id = json_object_object_get(request->root, "id");
	request->auth = json_get_string(request->root, "auth");
	request->params = json_object_object_get(request->root, "params");
	if (!request->params)
		request->params = json_set_object(request->root, "params");
	return json_object_is_type(request->params, json_type_object);
}

void wire_request_clear(struct wire_request *request)
{
	g_clear_pointer(&request->root, json_object_put);
}

static json_object *new_response(json_object *id, bool ok)
{
	json_object *response = json_object_new_object();

	json_set_string(response, "type", "response");
	json_set(response, "id", json_object_get(id));
	json_set_bool(response, "ok", ok);
	return response;
}

void wire_append_result(GString *out, json_object *id, json_object *result)
{
	g_autoptr(json_object) response = new_response(id, true);

	json_set(response, "result", json_object_get(result));
	append_line(out, response);
}

void wire_append_error(GString *out, json_object *id, const char *code, const char *message)
{
	g_autoptr(json_object) response = new_response(id, false);

	if (code) {
		json_object *error = json_set_object(response, "error");

		json_set_string(error, "code", code);
		json_set_string(error, "message", message);
		json_set_bool(error, "retryable", false);
		json_set_bool(error, "resultUnknown", false);
	} else {
		json_set_string(response, "error", message);
	}
	append_line(out, response);
}

bool wire_parse_response(const char *line, size_t length, struct wire_response *response,
			 GError **error)
{
	json_object *ok;

	*response = (struct wire_response){0};
	if (!json_parse(line, length, &response->root, NULL, error))
		return false;
	response->is_event = g_strcmp0(json_get_string(response->root, "type"), "event") == 0;
	if (response->is_event)
		return true;
	ok = json_get(response->root, "ok", json_type_boolean);
	if (!ok)
		return fail(error, ERROR_INPUT, "neither a response nor an event");
	response->id = json_get_string(response->root, "id");
	if (json_object_get_boolean(ok)) {
		response->result = json_get(response->root, "result", json_type_object);
		return response->result || fail(error, ERROR_INPUT, "a success with no result");
	}
	response->error = json_get(response->root, "error", json_type_object);
	if (!response->error)
		response->error = json_get(response->root, "error", json_type_string);
	return response->error || fail(error, ERROR_INPUT, "a failure with no reason");
}

void wire_response_clear(struct wire_response *response)
{
	g_clear_pointer(&response->root, json_object_put);
}
