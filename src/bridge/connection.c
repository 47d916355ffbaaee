#include "bridge/connection.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>

#include "base/json.h"
#include "base/number.h"
#include "bridge/bridge.h"
#include "bridge/libcurl.h"
#include "bridge/wire.h"

#define ADDRESS_VARIABLE "MC_AGENT_DAEMON_ADDR"
#define TOKEN_VARIABLE "MC_AGENT_IPC_TOKEN"
#define LOOPBACK "127.0.0.1"
#define POLL_MS 20 /* how often a wait checks the task and the clock */

/* An empty variable counts as unset. */
static const char *variable(const char *name)
{
	const char *value = g_getenv(name);

	return value && *value ? value : NULL;
}

/* No name is ever resolved, so that nothing can lead the token off this machine. */
static const char *loopback_host(const char *host)
{
	struct in_addr address;

	if (!*host || g_ascii_strcasecmp(host, "localhost") == 0)
		return LOOPBACK;
	if (strcmp(host, "[::1]") == 0)
		return host;
	if (inet_pton(AF_INET, host, &address) == 1 &&
	    ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET)
		return host;
	return NULL;
}

static bool set_address(struct endpoint *endpoint, const char *address, GError **error)
{
	const char *colon = address ? strrchr(address, ':') : NULL;
	g_autofree char *host = NULL;
	guint64 port;

	if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXUINT16, &port, NULL))
		return fail(error, ERROR_NO_BRIDGE, "%s: the address is not HOST:PORT",
			    endpoint->origin);
	host = g_strndup(address, colon - address);
	if (!loopback_host(host))
		return fail(error, ERROR_NO_BRIDGE,
			    "%s: %s is not a loopback address, and mcfork talks to no other",
			    endpoint->origin, address);
	endpoint->host = g_strdup(loopback_host(host));
	endpoint->port = port;
	return true;
}

static bool from_environment(struct endpoint *endpoint, GError **error)
{
	endpoint->origin = g_strdup(ADDRESS_VARIABLE);
	endpoint->token = g_strdup(variable(TOKEN_VARIABLE));
	return set_address(endpoint, variable(ADDRESS_VARIABLE), error) &&
	       (endpoint->token || fail(error, ERROR_NO_BRIDGE,
					ADDRESS_VARIABLE " is set, but " TOKEN_VARIABLE " is not"));
}

static char *announcement_path(void)
{
	const char *home = variable("MC_AGENT_HOME");

	return home ? g_build_filename(home, "daemon.json", NULL)
		    : g_build_filename(g_get_user_config_dir(), "mc-agent", "daemon.json", NULL);
}

static bool has_exited(json_object *announcement)
{
	int64_t pid;

	return json_get_integer(announcement, "pid", &pid) && pid > 0 && pid <= G_MAXINT &&
	       kill(pid, 0) != 0 && errno == ESRCH;
}

static bool from_file(struct endpoint *endpoint, const char *path, bool *exited, GError **error)
{
	g_autoptr(json_object) announcement = json_file_read(path, error);

	if (!announcement)
		return false;
	*exited = has_exited(announcement);
	endpoint->origin = g_strdup(path);
	endpoint->token = g_strdup(json_get_string(announcement, "token"));
	return set_address(endpoint, json_get_string(announcement, "address"), error) &&
	       ((endpoint->token && *endpoint->token) ||
		fail(error, ERROR_NO_BRIDGE, "%s: it holds no token", path));
}

/* With a port given, a broken announcement, or one of another daemon, is of no concern. */
static bool is_announced(struct endpoint *endpoint, const char *path, unsigned port)
{
	bool exited = false;

	if (from_environment(endpoint, NULL) && endpoint->port == port)
		return true;
	endpoint_clear(endpoint);
	if (from_file(endpoint, path, &exited, NULL) && endpoint->port == port && !exited)
		return true;
	endpoint_clear(endpoint);
	return false;
}

bool endpoint_find(struct endpoint *endpoint, unsigned port, GError **error)
{
	g_autofree char *path = announcement_path();
	bool exited;

	*endpoint = (struct endpoint){0};
	if (port && is_announced(endpoint, path, port))
		return true;
	if (!port && variable(ADDRESS_VARIABLE))
		return from_environment(endpoint, error);
	/* A process id proves little here: a daemon in a container has one of its own. */
	if (!port && g_file_test(path, G_FILE_TEST_EXISTS))
		return from_file(endpoint, path, &exited, error);
	endpoint_plain(endpoint, port ? port : BRIDGE_DEFAULT_PORT);
	return true;
}

void endpoint_plain(struct endpoint *endpoint, unsigned port)
{
	*endpoint = (struct endpoint){.host = g_strdup(LOOPBACK), .port = port};
}

void endpoint_clear(struct endpoint *endpoint)
{
	g_free(endpoint->host);
	g_free(endpoint->token);
	g_free(endpoint->origin);
	*endpoint = (struct endpoint){0};
}

struct connection {
	const struct libcurl *curl;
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
	const struct libcurl *curl = connection->curl;
	const CURLMsg *done;
	long cause = 0;
	int count;

	while (curl->multi_perform(connection->multi, &count) == CURLM_OK && count > 0) {
		if (!may_wait(deadline, ERROR_NO_BRIDGE, error))
			return false;
		curl->multi_poll(connection->multi, NULL, 0, POLL_MS, NULL);
	}
	done = curl->multi_info_read(connection->multi, &count);
	if (done && done->data.result == CURLE_OK)
		return true;
	curl->easy_getinfo(connection->easy, CURLINFO_OS_ERRNO, &cause);
	if (cause)
		return fail(error, ERROR_NO_BRIDGE, "%s", g_strerror(cause));
	return fail(error, ERROR_NO_BRIDGE, "%s",
		    curl->easy_strerror(done ? done->data.result : CURLE_FAILED_INIT));
}

struct connection *connection_open(const struct endpoint *endpoint, const struct deadline *deadline,
				   GError **error)
{
	const struct libcurl *curl = libcurl_get(error);
	g_autoptr(connection_t) connection = NULL;
	/* The scheme only satisfies the URL parser: connect-only mode speaks no protocol. */
	g_autofree char *url = g_strdup_printf("http://%s:%u", endpoint->host, endpoint->port);

	if (!curl)
		return NULL;
	connection = g_new0(struct connection, 1);
	connection->curl = curl;
	connection->easy = curl->easy_init();
	connection->multi = curl->multi_init();
	curl->easy_setopt(connection->easy, CURLOPT_URL, url);
	curl->easy_setopt(connection->easy, CURLOPT_CONNECT_ONLY, 1L);
	curl->easy_setopt(connection->easy, CURLOPT_PROXY, "");
	curl->easy_setopt(connection->easy, CURLOPT_NOSIGNAL, 1L);
	curl->multi_add_handle(connection->multi, connection->easy);
	if (!await_connect(connection, deadline, error))
		return NULL;
	curl->easy_getinfo(connection->easy, CURLINFO_ACTIVESOCKET, &connection->socket);
	fcntl(connection->socket, F_SETFD, FD_CLOEXEC);
	return g_steal_pointer(&connection);
}

void connection_close(struct connection *connection)
{
	connection->curl->multi_remove_handle(connection->multi, connection->easy);
	connection->curl->easy_cleanup(connection->easy);
	connection->curl->multi_cleanup(connection->multi);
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
		CURLcode code = connection->curl->easy_send(connection->easy, bytes->str + at,
							    bytes->len - at, &sent);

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
	CURLcode code = connection->curl->easy_recv(connection->easy, bytes, sizeof bytes, &count);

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
