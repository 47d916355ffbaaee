#include "bridge/connection.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <poll.h>

#include "base/number.h"
#include "bridge/wire.h"

#define POLL_MS 20 /* how often a wait checks the task and the clock */

struct connection {
	CURLM *multi; /* it owns the socket, and lets the wait for it be cancelled */
	CURL *easy;
	curl_socket_t socket;
	struct line_buffer input;
};

static bool may_wait(const struct deadline *deadline, enum error_code code, GError **error)
{
	double waited = (double)(g_get_monotonic_time() - deadline->start) / G_USEC_PER_SEC;

	return task_continues(deadline->task, error) &&
	       (waited < deadline->seconds ||
		fail(error, code, "timed out after %s s", number_brief(deadline->seconds).text));
}

static bool is_ready(const struct connection *connection, short events, int timeout_ms)
{
	struct pollfd watch = {.fd = connection->socket, .events = events};

	return wire_poll(&watch, 1, timeout_ms) > 0;
}

static bool await_connect(struct connection *connection, const struct deadline *deadline,
			  GError **error)
{
	const CURLMsg *done;
	long cause = 0;
	int count;

	while (curl_multi_perform(connection->multi, &count) == CURLM_OK && count > 0) {
		if (!may_wait(deadline, ERROR_NO_BRIDGE, error))
			return false;
		curl_multi_poll(connection->multi, NULL, 0, POLL_MS, NULL);
	}
	done = curl_multi_info_read(connection->multi, &count);
	if (done && done->data.result == CURLE_OK)
		return true;
	curl_easy_getinfo(connection->easy, CURLINFO_OS_ERRNO, &cause);
	if (cause)
		return fail(error, ERROR_NO_BRIDGE, "%s", g_strerror(cause));
	return fail(error, ERROR_NO_BRIDGE, "%s",
		    curl_easy_strerror(done ? done->data.result : CURLE_FAILED_INIT));
}

struct connection *connection_open(const struct endpoint *endpoint, const struct deadline *deadline,
				   GError **error)
{
	g_autoptr(connection_t) connection = g_new0(struct connection, 1);
	/* The scheme only satisfies the URL parser: connect-only mode speaks no protocol. */
	g_autofree char *url = g_strdup_printf("http://%s:%u", endpoint->host, endpoint->port);

	connection->easy = curl_easy_init();
	connection->multi = curl_multi_init();
	curl_easy_setopt(connection->easy, CURLOPT_URL, url);
	curl_easy_setopt(connection->easy, CURLOPT_CONNECT_ONLY, 1L);
	curl_easy_setopt(connection->easy, CURLOPT_PROXY, "");
	curl_easy_setopt(connection->easy, CURLOPT_NOSIGNAL, 1L);
	curl_multi_add_handle(connection->multi, connection->easy);
	if (!await_connect(connection, deadline, error))
		return NULL;
	curl_easy_getinfo(connection->easy, CURLINFO_ACTIVESOCKET, &connection->socket);
	fcntl(connection->socket, F_SETFD, FD_CLOEXEC);
	return g_steal_pointer(&connection);
}

void connection_close(struct connection *connection)
{
	curl_multi_remove_handle(connection->multi, connection->easy);
	curl_easy_cleanup(connection->easy);
	curl_multi_cleanup(connection->multi);
	line_buffer_clear(&connection->input);
	g_free(connection);
}

bool connection_is_quiet(const struct connection *connection)
{
	return line_buffer_pending(&connection->input) == 0 && !is_ready(connection, POLLIN, 0);
}

bool connection_send(struct connection *connection, const GString *bytes,
		     const struct deadline *deadline, GError **error)
{
	for (size_t at = 0; at < bytes->len;) {
		size_t sent = 0;
		CURLcode code =
			curl_easy_send(connection->easy, bytes->str + at, bytes->len - at, &sent);

		if (code == CURLE_AGAIN) {
			if (!may_wait(deadline, ERROR_REPLY_LOST, error))
				return false;
			is_ready(connection, POLLOUT, POLL_MS);
		} else if (code != CURLE_OK) {
			return fail(error, ERROR_REPLY_LOST,
				    "the connection closed during the request");
		}
		at += sent;
	}
	return true;
}

static bool read_some(struct connection *connection, GError **error)
{
	char bytes[1 << 16];
	size_t count = 0;
	CURLcode code = curl_easy_recv(connection->easy, bytes, sizeof bytes, &count);

	if (code != CURLE_AGAIN && count == 0)
		return fail(error, ERROR_REPLY_LOST, "the connection closed %s the reply",
			    line_buffer_pending(&connection->input) ? "part way through"
								    : "before");
	line_buffer_add(&connection->input, bytes, count);
	return true;
}

const char *connection_receive(struct connection *connection, size_t *length,
			       const struct deadline *deadline, GError **error)
{
	for (;;) {
		const char *line = line_buffer_take(&connection->input, length);

		if ((line ? *length : line_buffer_pending(&connection->input)) > WIRE_LIMIT) {
			fail(error, ERROR_REPLY_LOST,
			     "the reply is longer than the limit of 16 MiB");
			return NULL;
		}
		if (line)
			return line;
		if (!may_wait(deadline, ERROR_REPLY_LOST, error) ||
		    (is_ready(connection, POLLIN, POLL_MS) && !read_some(connection, error)))
			return NULL;
	}
}
