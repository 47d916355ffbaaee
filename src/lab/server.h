/*
 * The bridge's server side, on loopback only. One thread serves every client, so handlers never
 * overlap, and a client's requests are answered in order. No client can hold up another. A line
 * that is not a request, such as a browser's, closes its connection.
 */
#pragma once

#include "base/task.h"
#include "bridge/wire.h"

enum server_next {
	SERVER_KEEP,
	SERVER_CLOSE, /* the connection, once what is in `reply` has been sent */
};

/* Appends to `reply` the bytes to send: as a rule, wire_append_result or wire_append_error. */
typedef enum server_next (*server_handler)(const struct wire_request *request, GString *reply,
					   void *data);

/* Listens at once, but answers nobody until it is run or started. Port 0 picks a free one. */
struct server *server_new(unsigned port, server_handler handle, void *data, GError **error);
/* Stops its thread, if it was started, and closes every connection. */
void server_free(struct server *server);
DEFINE_AUTOPTR(server, server_free)

unsigned server_port(const struct server *server);
/* Only a handler may call this. */
unsigned server_client_count(const struct server *server);

/* Serves on the caller's thread until the task is cancelled. */
void server_run(struct server *server, const struct task *task);

/* Serves on a thread of its own until it is freed. */
void server_start(struct server *server);
