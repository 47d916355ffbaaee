/* One TCP connection that carries lines. Its errors leave it to the caller to name the port. */
#pragma once

#include "base/task.h"
#include "bridge/endpoint.h"

/* A wait ends when its time is up or its task is cancelled. */
struct deadline {
	gint64 start; /* monotonic time */
	double seconds;
	const struct task *task;
};

/* Fails with ERROR_NO_BRIDGE or ERROR_CANCELLED. */
struct connection *connection_open(const struct endpoint *endpoint, const struct deadline *deadline,
				   GError **error);
void connection_close(struct connection *connection);

typedef struct connection connection_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(connection_t, connection_close)

/* False once the peer has closed it, or has sent something that nobody asked for. */
bool connection_is_quiet(const struct connection *connection);

/* These two fail with ERROR_REPLY_LOST or ERROR_CANCELLED. */
bool connection_send(struct connection *connection, const GString *bytes,
		     const struct deadline *deadline, GError **error);
/* The line is borrowed until the next call. */
const char *connection_receive(struct connection *connection, size_t *length,
			       const struct deadline *deadline, GError **error);
