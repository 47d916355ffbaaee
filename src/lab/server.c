#include "lab/server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#define POLL_MS 40		/* between checks for a cancelled task or a free descriptor */
#define BACKLOG_BYTES (1 << 16) /* with this much unsent, a client's next request waits */

enum {
	WATCH_STOP,
	WATCH_LISTENER,
	WATCH_CLIENTS
};

struct client {
	int socket;
	struct line_buffer input;
	GString *output;
	size_t sent;
	bool closing; /* nothing more is read or answered */
};

struct server {
	int listener, stop;
	unsigned port;
	server_handler handle;
	void *data;
	GPtrArray *clients;
	GThread *thread;
};

static void client_free(gpointer data)
{
	struct client *client = data;

	close(client->socket);
	line_buffer_clear(&client->input);
	g_string_free(client->output, TRUE);
	g_free(client);
}

static bool listen_on(struct server *server, unsigned port)
{
	struct sockaddr_in address = {.sin_family = AF_INET,
				      .sin_port = htons(port),
				      .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	socklen_t size = sizeof address;

	server->listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	if (server->listener < 0 ||
	    setsockopt(server->listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
	    bind(server->listener, (struct sockaddr *)&address, size) != 0 ||
	    listen(server->listener, SOMAXCONN) != 0 ||
	    getsockname(server->listener, (struct sockaddr *)&address, &size) != 0)
		return false;
	server->port = ntohs(address.sin_port);
	return true;
}

struct server *server_new(unsigned port, server_handler handle, void *data, GError **error)
{
	g_autoptr(server_t) server = g_new(struct server, 1);

	*server = (struct server){.listener = -1,
				  .handle = handle,
				  .data = data,
				  .clients = g_ptr_array_new_with_free_func(client_free)};
	server->stop = eventfd(0, EFD_CLOEXEC);
	if (server->stop >= 0 && listen_on(server, port))
		return g_steal_pointer(&server);
	fail(error, ERROR_INPUT, "cannot listen on port %u: %s", port, g_strerror(errno));
	return NULL;
}

void server_free(struct server *server)
{
	if (!server)
		return;
	if (server->thread) {
		eventfd_write(server->stop, 1);
		g_thread_join(server->thread);
	}
	g_ptr_array_unref(server->clients);
	if (server->listener >= 0)
		close(server->listener);
	if (server->stop >= 0)
		close(server->stop);
	g_free(server);
}

unsigned server_port(const struct server *server)
{
	return server->port;
}

unsigned server_client_count(const struct server *server)
{
	return server->clients->len;
}

static bool would_block(void)
{
	return errno == EAGAIN || errno == EINTR;
}

/* Returns false when descriptors have run out, since polling the listener would then spin. */
static bool accept_client(struct server *server)
{
	int socket = accept4(server->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
	struct client *client;

	if (socket < 0)
		return would_block();
	setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
	client = g_new(struct client, 1);
	*client = (struct client){.socket = socket, .output = g_string_new(NULL)};
	g_ptr_array_add(server->clients, client);
	return true;
}

static void receive(struct client *client)
{
	char bytes[1 << 16];
	ssize_t count = recv(client->socket, bytes, sizeof bytes, 0);

	if (count > 0)
		line_buffer_add(&client->input, bytes, count);
	else if (count == 0 || !would_block())
		client->closing = true;
}

/* Returns false if there is no request to answer. */
static bool answer_one(struct server *server, struct client *client)
{
	g_auto(wire_request_t) request = {0};
	size_t length;
	const char *line = client->closing ? NULL : line_buffer_take(&client->input, &length);

	if (line)
		client->closing =
			!wire_parse_request(line, length, &request) ||
			server->handle(&request, client->output, server->data) == SERVER_CLOSE;
	else if (line_buffer_pending(&client->input) > WIRE_LIMIT)
		client->closing = true;
	return line != NULL;
}

/* Returns false if the client has gone. */
static bool flush(struct client *client)
{
	GString *output = client->output;

	while (client->sent < output->len) {
		ssize_t count = send(client->socket, output->str + client->sent,
				     output->len - client->sent, MSG_NOSIGNAL);

		if (count < 0)
			return would_block();
		client->sent += count;
	}
	g_string_truncate(output, 0);
	client->sent = 0;
	return true;
}

/* Reads only once every earlier reply is sent. It returns false when the client is finished. */
static bool serve_client(struct server *server, struct client *client)
{
	bool more = true;

	if (client->output->len == 0)
		receive(client);
	do {
		while (more && client->output->len < BACKLOG_BYTES)
			more = answer_one(server, client);
		if (!flush(client))
			return false;
	} while (more && client->output->len == 0);
	return client->output->len > 0 || !client->closing;
}

static struct pollfd *fill_watches(const struct server *server, GArray *array, bool accepting)
{
	struct pollfd *watches =
		(void *)g_array_set_size(array, WATCH_CLIENTS + server->clients->len)->data;

	watches[WATCH_STOP] = (struct pollfd){.fd = server->stop, .events = POLLIN};
	watches[WATCH_LISTENER] =
		(struct pollfd){.fd = accepting ? server->listener : -1, .events = POLLIN};
	for (guint i = 0; i < server->clients->len; i++) {
		const struct client *client = server->clients->pdata[i];

		watches[WATCH_CLIENTS + i] = (struct pollfd){
			.fd = client->socket, .events = client->output->len ? POLLOUT : POLLIN};
	}
	return watches;
}

void server_run(struct server *server, const struct task *task)
{
	g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(struct pollfd));
	bool accepting = true;

	while (!task_cancelled(task)) {
		struct pollfd *watches = fill_watches(server, array, accepting);

		wire_poll(watches, array->len, task || !accepting ? POLL_MS : -1);
		if (watches[WATCH_STOP].revents)
			return;
		for (guint i = server->clients->len; i-- > 0;)
			if (watches[WATCH_CLIENTS + i].revents &&
			    !serve_client(server, server->clients->pdata[i]))
				g_ptr_array_remove_index(server->clients, i);
		accepting = !watches[WATCH_LISTENER].revents || accept_client(server);
	}
}

static gpointer serve(gpointer server)
{
	server_run(server, NULL);
	return NULL;
}

void server_start(struct server *server)
{
	sigset_t all, before;

	/* Signals must wake the thread that waits for them, so the new one inherits none. */
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	server->thread = g_thread_new("server", serve, server);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}
