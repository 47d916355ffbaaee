/* The state of a bridge, its capabilities and its transports. It is private to this folder. */
#pragma once

#include "base/json.h"
#include "bridge/bridge.h"
#include "bridge/connection.h"

/* Why a request failed, more finely than an error's code. */
enum failure {
	FAILURE_LOST,	   /* it may have run */
	FAILURE_NO_GAME,   /* it reached no game */
	FAILURE_NOT_READY, /* the same, for a cause that passes by itself */
	FAILURE_DAEMON,	   /* the daemon refused it, without asking the game */
	FAILURE_GAME,	   /* the daemon passes on the mod's refusal */
};

/* Sets the error from the `error` member of either daemon's reply. */
enum failure failure_read(const struct endpoint *endpoint, json_object *reported, GError **error);

#define LONGEST_ID "18446744073709551615"

/* What the other end can do. It starts from how the daemon was found, and grows as it answers. */
struct capabilities {
	size_t request_limit; /* in bytes */
	bool takes_timeout;   /* a request may have timeoutSeconds */
	bool takes_radius;
	bool lacks_fork;      /* it is known to have no method that copies the world */
	bool pairs_by_id;     /* it cannot give one request another's reply */
	bool inline_entities; /* it has the `entities` method */
	bool more_to_ask;     /* the `capabilities` method could add to these */
};

/* Whether a daemon that pairs the mod's replies by their order is known to be in step. */
enum sync_state {
	SYNC_UNPROVED,
	SYNC_PROVED,
	SYNC_IN_DOUBT, /* a reply was lost, or did not fit */
};

struct request {
	const char *id, *method;
	json_object *params;
	struct deadline deadline;
};

/* A transport carries a request to a daemon or a lab, and brings the reply back. */
struct transport {
	/* The result, for the caller to free. Errors name the port. */
	json_object *(*exchange)(struct bridge *bridge, const struct request *request,
				 enum failure *failure, GError **error);
};

extern const struct transport socket_transport, direct_transport;

struct bridge {
	const struct transport *transport;
	struct capabilities can;
	struct endpoint endpoint;
	char *target;
	double timeout;
	char **path_map;
	guint64 calls;
	enum sync_state sync;

	/* For the socket transport. */
	struct connection *connection; /* NULL until a call needs one */
	bool has_answered;

	/* For the direct transport. */
	bridge_direct_fn *direct_call;
	void *lab;
};

/* Sends a request, and again while the daemon is not ready. `id` may be NULL for the next one. */
json_object *client_send(struct bridge *bridge, const char *id, const char *method,
			 json_object *params, double seconds, enum failure *failure,
			 struct task *task, GError **error);

/* The request's line. `params` gains the keys that route it. */
GString *client_encode(const struct bridge *bridge, const char *id, const char *method,
		       json_object *params);
bool client_line_fits(const struct bridge *bridge, const GString *line);

/* Passes on `cause`, with the port and the method in front. */
void client_prefix_error(const struct bridge *bridge, const char *method, GError *cause,
			 GError **error);

/* What a daemon can do before it is asked. Only the Go daemon announces its endpoint. */
struct capabilities client_first_capabilities(const struct endpoint *endpoint);

/* Notes whether the other end is the built-in lab. */
void client_set_lab(struct bridge *bridge, bool is_lab);
