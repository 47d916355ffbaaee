#include "bridge/client.h"

#include <curl/curl.h>
#include <math.h>
#include <string.h>

#include "bridge/paths.h"
#include "bridge/wire.h"

#define READY_SECONDS 3 /* how long a daemon that is not ready is waited for */
#define READY_PAUSE (50 * G_TIME_SPAN_MILLISECOND)

static const struct capabilities python_daemon = {.request_limit = WIRE_PYTHON_LIMIT,
						  .takes_radius = true};
static const struct capabilities go_daemon = {.request_limit = WIRE_LIMIT,
					      .takes_timeout = true,
					      .lacks_fork = true,
					      .more_to_ask = true};

/* Only the Go daemon announces itself. */
static struct capabilities first_capabilities(const struct endpoint *endpoint)
{
	return endpoint->origin ? go_daemon : python_daemon;
}

struct bridge *bridge_new(const struct bridge_options *options, GError **error)
{
	g_autoptr(bridge_t) bridge = g_new0(struct bridge, 1);

	curl_global_init(CURL_GLOBAL_DEFAULT);
	if (options->target && !g_utf8_validate(options->target, -1, NULL)) {
		fail(error, ERROR_INPUT, "the target's name is not UTF-8 text");
		return NULL;
	}
	if (options->own_lab)
		endpoint_plain(&bridge->endpoint, options->port);
	else if (!endpoint_find(&bridge->endpoint, options->port, error))
		return NULL;
	bridge->transport = options->shortcut ? &direct_transport : &socket_transport;
	bridge->can = first_capabilities(&bridge->endpoint);
	client_set_lab(bridge, options->own_lab);
	bridge->target = g_strdup(options->target);
	bridge->timeout = options->timeout;
	bridge->path_map = g_strdupv(options->path_map);
	bridge->shortcut = options->shortcut;
	bridge->lab = options->lab;
	return g_steal_pointer(&bridge);
}

void bridge_free(struct bridge *bridge)
{
	if (!bridge)
		return;
	g_clear_pointer(&bridge->connection, connection_close);
	endpoint_clear(&bridge->endpoint);
	g_strfreev(bridge->path_map);
	g_free(bridge->target);
	g_free(bridge);
	curl_global_cleanup();
}

unsigned bridge_port(const struct bridge *bridge)
{
	return bridge->endpoint.port;
}

bool bridge_maps_paths(const struct bridge *bridge)
{
	return bridge->path_map || path_drives_are_mounted();
}

void client_set_lab(struct bridge *bridge, bool is_lab)
{
	/* A lab and a daemon may take turns on one port. */
	if (bridge->can.pairs_by_id && !is_lab)
		bridge->can = first_capabilities(&bridge->endpoint);
	if (is_lab) {
		bridge->can.request_limit = WIRE_LIMIT;
		bridge->can.pairs_by_id = true;
	}
}

GString *client_encode(const struct bridge *bridge, const char *id, const char *method,
		       json_object *params)
{
	GString *line = g_string_sized_new(512);

	if (bridge->target)
		json_set_string(params, "target", bridge->target);
	/* This can only shorten the daemon's own wait for the game. */
	if (bridge->can.takes_timeout && bridge->timeout > 0)
		json_set_integer(params, "timeoutSeconds", ceil(MIN(bridge->timeout, G_MAXINT)));
	wire_append_request(line, id, method, params, bridge->endpoint.token);
	return line;
}

bool client_line_fits(const struct bridge *bridge, const GString *line)
{
	return line->len - strlen("\n") <= bridge->can.request_limit;
}

void client_prefix_error(const struct bridge *bridge, const char *method, GError *cause,
			 GError **error)
{
	g_propagate_prefixed_error(error, cause, "the bridge on port %u: %s: ", bridge_port(bridge),
				   method);
}

json_object *client_send(struct bridge *bridge, const char *id, const char *method,
			 json_object *params, double seconds, enum failure *failure,
			 struct task *task, GError **error)
{
	char number[sizeof(LONGEST_ID)];
	struct request request = {
		.id = id ?: number,
		.method = method,
		.params = params,
		.deadline = {.start = g_get_monotonic_time(),
			     .seconds = bridge->timeout > 0 ? bridge->timeout : seconds,
			     .task = task}};
	gint64 deadline = request.deadline.start +
			  (gint64)(MIN(READY_SECONDS, request.deadline.seconds) * G_USEC_PER_SEC);

	*failure = FAILURE_NO_GAME;
	if (!id)
		g_snprintf(number, sizeof(number), "%" G_GUINT64_FORMAT, ++bridge->calls);
	while (task_continues(task, error)) {
		g_autoptr(GError) cause = NULL;
		json_object *result =
			bridge->transport->exchange(bridge, &request, failure, &cause);

		if (result)
			return result;
		if (*failure == FAILURE_LOST)
			bridge->sync = SYNC_IN_DOUBT;
		if (*failure != FAILURE_NOT_READY ||
		    g_get_monotonic_time() + READY_PAUSE >= deadline) {
			g_propagate_error(error, g_steal_pointer(&cause));
			break;
		}
		g_usleep(READY_PAUSE);
		request.deadline.start = g_get_monotonic_time();
	}
	return NULL;
}
