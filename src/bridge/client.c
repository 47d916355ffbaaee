#include "bridge/client.h"

#include <math.h>
#include <string.h>

#include "bridge/wire.h"

#define READY_SECONDS 3 /* how long a daemon that is not ready is waited for */
#define READY_PAUSE (50 * G_TIME_SPAN_MILLISECOND)

static const struct capabilities python_daemon = {.request_limit = WIRE_PYTHON_LIMIT,
						  .takes_radius = true};
static const struct capabilities go_daemon = {.request_limit = WIRE_LIMIT,
					      .takes_timeout = true,
					      .lacks_fork = true,
					      .more_to_ask = true};

struct capabilities client_first_capabilities(const struct endpoint *endpoint)
{
	return endpoint->origin ? go_daemon : python_daemon;
}

void client_set_lab(struct bridge *bridge, bool is_lab)
{
	/* A lab and a daemon may take turns on one port. */
	if (bridge->can.pairs_by_id && !is_lab)
		bridge->can = client_first_capabilities(&bridge->endpoint);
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
