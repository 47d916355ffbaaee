/* Finds the daemon, and carries lines to it over TCP. Errors leave the port to the caller. */
#pragma once

#include "base/error.h"
#include "base/task.h"

/* Where the daemon listens. The Go daemon announces itself; the Python daemon does not. */
struct endpoint {
	char *host; /* a numeric loopback address, as a URL spells it */
	unsigned port;
	char *token;  /* NULL unless a Go daemon announced this very address */
	char *origin; /* the file or variable that announced it, or NULL */
};

/* A port of 0 takes the announced daemon, or else the default port. Clear it either way. */
bool endpoint_find(struct endpoint *endpoint, unsigned port, GError **error);
/* That port on loopback, whatever is announced. */
void endpoint_plain(struct endpoint *endpoint, unsigned port);
void endpoint_clear(struct endpoint *endpoint);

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
DEFINE_AUTOPTR(connection, connection_close)

/* False once the peer has closed it, or has sent something that nobody asked for. */
bool connection_is_quiet(const struct connection *connection);

/* These two fail with ERROR_REPLY_LOST or ERROR_CANCELLED. */
bool connection_send(struct connection *connection, const GString *bytes,
		     const struct deadline *deadline, GError **error);
/* The line is borrowed until the next call. */
const char *connection_receive(struct connection *connection, size_t *length,
			       const struct deadline *deadline, GError **error);
