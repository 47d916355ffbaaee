#include "tests/bridge/script.h"

#include "base/json.h"
#include "tests/support/standin.h"

static enum server_next handle(const struct wire_request *request, GString *reply, void *data)
{
	struct script *script = data;
	const char *at;

	if (standin_answer_probe(request, reply))
		return SERVER_KEEP;
	at = script->replies[script->next] ? script->replies[script->next++] : "!";
	g_async_queue_push(script->requests, g_strdup(json_text(request->root)));
	if (script->cancels)
		script->cancels->cancelled = true;
	for (; *at && *at != '!'; at++)
		if (*at == '@')
			g_string_append(reply, json_text(request->id));
		else
			g_string_append_c(reply, *at == '\'' ? '"' : *at);
	return *at ? SERVER_CLOSE : SERVER_KEEP;
}

struct script *script_new(const char *const *replies)
{
	struct script *script = g_new0(struct script, 1);

	script->replies = g_strdupv((char **)replies);
	script->requests = g_async_queue_new_full(g_free);
	script->server = server_new(0, handle, script, NULL);
	cr_assert(script->server);
	script->port = server_port(script->server);
	server_start(script->server);
	return script;
}

void script_free(struct script *script)
{
	server_free(script->server);
	g_strfreev(script->replies);
	g_async_queue_unref(script->requests);
	g_free(script);
}

void script_announce(unsigned port)
{
	g_autofree char *text = g_strdup_printf(
		"{\"address\":\"127.0.0.1:%u\",\"token\":\"" SCRIPT_TOKEN "\"}", port);

	scratch_write("daemon.json", text);
}

struct bridge *script_connect(unsigned port)
{
	g_autoptr(GError) error = NULL;
	struct bridge *bridge = bridge_new(&(struct bridge_options){.port = port}, &error);

	cr_assert(bridge, "%s", error->message);
	return bridge;
}

void assert_request(struct script *script, const char *expected)
{
	g_autofree char *request = g_async_queue_try_pop(script->requests);

	cr_assert_str_eq(request ? g_strdelimit(request, "\"", '\'') : "none",
			 expected ? expected : "none");
}

void assert_reply(struct bridge *bridge, const char *expected)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *reply = bridge_command(bridge, "list", NULL, &error);

	cr_assert(reply, "%s", error->message);
	cr_assert_str_eq(reply, expected);
}

void assert_fails(struct bridge *bridge, enum error_code code, const char *part)
{
	g_autofree char *port = g_strdup_printf("port %u", bridge_port(bridge));
	g_autoptr(GError) error = NULL;

	cr_assert_null(bridge_command(bridge, "list", NULL, &error), "no failure for %s", part);
	cr_assert(error_is(error, code), "code %d: %s", error->code, error->message);
	assert_contains(error->message, part);
	assert_contains(error->message, port);
	assert_lacks(error->message, SCRIPT_TOKEN);
}
