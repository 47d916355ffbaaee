#include <arpa/inet.h>
#include <unistd.h>

#include "tests/bridge/script.h"

SCRATCH_SUITE(lab_server);

#define PING "{\"id\":1,\"method\":\"ping\"}\n"

static int dial(unsigned port)
{
	struct sockaddr_in address = {.sin_family = AF_INET,
				      .sin_port = htons(port),
				      .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	int peer = socket(AF_INET, SOCK_STREAM, 0);

	cr_assert_eq(connect(peer, (struct sockaddr *)&address, sizeof address), 0);
	return peer;
}

static void put(int peer, const char *text)
{
	cr_assert_eq(send(peer, text, strlen(text), MSG_NOSIGNAL), (ssize_t)strlen(text));
}

/* All that comes until the server closes the connection. */
static void assert_rest(int peer, const char *expected)
{
	g_autoptr(GString) text = g_string_new(NULL);
	char bytes[1 << 16];
	ssize_t count;

	while ((count = read(peer, bytes, sizeof bytes)) > 0)
		g_string_append_len(text, bytes, count);
	close(peer);
	cr_assert(strcmp(text->str, expected) == 0, "got %zu bytes: %.80s", text->len, text->str);
}

Test(lab_server, answers_pipelined_requests_in_order_after_a_half_close)
{
	g_autoptr(script_t) script = SCRIPT("a@ ", "b@ ", "c@");
	int peer = dial(script->port);

	put(peer, PING "\r\n{\"id\":[2],\"method\":\"x\"}\r\n{\"method\":\"x\"}\n{\"meth");
	shutdown(peer, SHUT_WR);
	assert_rest(peer, "a1 b[2] cnull");
}

Test(lab_server, closes_at_a_line_that_is_no_request)
{
	static const char *const texts[] = {"POST / HTTP/1.1\r\n\r\n" PING, "[]\n" PING,
					    "{\"id\":1}\n" PING,
					    "{\"method\":\"x\",\"params\":3}\n" PING};
	g_autoptr(script_t) script = SCRIPT("answered");

	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
		int peer = dial(script->port);

		put(peer, texts[i]);
		assert_rest(peer, "");
	}
	assert_request(script, NULL);
}

Test(lab_server, closes_at_a_line_that_never_ends)
{
	g_autofree char *text = g_strnfill(WIRE_LIMIT + 1, ' ');
	g_autoptr(script_t) script = SCRIPT("answered");
	int peer = dial(script->port);

	put(peer, text);
	assert_rest(peer, "");
}

Test(lab_server, slow_clients_hold_up_nobody)
{
	g_autofree char *large = g_strnfill(WIRE_LIMIT, 'x');
	g_autofree char *both = g_strconcat(large, "second", NULL);
	g_autoptr(script_t) script = SCRIPT(large, SAYS("quick"), "second!", "whole!");
	g_autoptr(bridge_t) bridge = script_connect(script->port);
	int slow_writer = dial(script->port), slow_reader = dial(script->port);

	put(slow_writer, "{\"method\":");
	put(slow_reader, PING PING);
	g_free(g_async_queue_pop(script->requests));
	assert_reply(bridge, "quick");
	assert_rest(slow_reader, both);
	put(slow_writer, "\"x\"}\n");
	assert_rest(slow_writer, "whole");
}

static enum server_next cancel_task(const struct wire_request *request, GString *reply, void *data)
{
	((struct task *)data)->cancelled = true;
	g_string_append(reply, request->method);
	return SERVER_CLOSE;
}

Test(lab_server, runs_on_the_callers_thread_until_cancelled)
{
	struct task task = {0};
	g_autoptr(server_t) server = server_new(0, cancel_task, &task, NULL);
	int peer = dial(server_port(server));

	put(peer, PING);
	server_run(server, &task);
	assert_rest(peer, "ping");
}

Test(lab_server, names_a_port_that_is_taken)
{
	g_autoptr(script_t) script = SCRIPT("");
	g_autofree char *port = g_strdup_printf("port %u", script->port);
	g_autoptr(GError) error = NULL;

	cr_assert_null(server_new(script->port, cancel_task, NULL, &error));
	assert_contains(error->message, port);
}
