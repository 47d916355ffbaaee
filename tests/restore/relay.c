#include "tests/restore/relay.h"

#include <string.h>

#include "bridge/call.h"
#include "lab/server.h"
#include "tests/support/standin.h"

#define SECONDS 30

static void reword(struct habits *habits, json_object *result)
{
	json_object *output = json_get(result, "output", json_type_array);

	for (size_t i = 0; output && i < json_object_array_length(output); i++) {
		const char *line = json_object_get_string(json_object_array_get_idx(output, i));
		g_autofree char *foreign =
			g_strdup_printf("消息%x", habits->mumbles ? 0 : g_str_hash(line));

		/* In any language, the game time is the only number in its reply. */
		if (!habits->mumbles && strstr(line, "time is ")) {
			g_free(foreign);
			foreign = g_strconcat("时间", strpbrk(line, G_CSET_DIGITS), NULL);
		}
		if (habits->foreign || habits->mumbles)
			json_object_array_put_idx(output, i, json_object_new_string(foreign));
	}
}

static void follow_command(struct relay *relay, const char *command, json_object *result)
{
	struct habits *habits = &relay->habits;

	if (habits->late_from && strstr(command, habits->late_from)) {
		habits->late_from = "";
		json_set_string(result, "detail", "say something earlier");
	}
	if (habits->drops && strstr(command, "run kill ")) {
		habits->drops--;
		g_free(bridge_command(relay->inner,
				      "summon item 1.5 64.0 -20.5 {Item:{id:\"porkchop\",count:1}}",
				      NULL, NULL));
	}
	reword(habits, result);
}

/* The answer to `other`, given as the answer to `command`. */
static json_object *call_instead(struct relay *relay, const char *command, const char *other,
				 GError **error)
{
	g_autoptr(json_object) params = json_object_new_object();
	json_object *result;

	json_set_string(params, "command", other);
	result = bridge_call(relay->inner, "command", params, SECONDS, NULL, error);
	if (result)
		json_set_string(result, "detail", command);
	return result;
}

static enum server_next pass_on(const struct wire_request *request, GString *reply, void *data)
{
	struct relay *relay = data;
	const struct habits *habits = &relay->habits;
	const char *command = json_get_string(request->params, "command");
	bool lost = ++relay->requests == habits->lose;
	g_autoptr(json_object) result = NULL;
	g_autoptr(GError) error = NULL;

	if ((lost && habits->lose_unrun) ||
	    (command && habits->deaf_to && strstr(command, habits->deaf_to)))
		return SERVER_CLOSE;
	if (command && habits->no_riding && strstr(command, " run ride "))
		result = call_instead(relay, command, "time query gametime", &error);
	else if (command && habits->single_player && strstr(command, "save-all"))
		result = call_instead(relay, command, "no-such-command", &error);
	else
		result = bridge_call(relay->inner, request->method, request->params, SECONDS, NULL,
				     &error);
	if (result && command)
		follow_command(relay, command, result);
	/* That spares the tests the wait for the killed to finish dying. */
	if (result && strcmp(request->method, "state") == 0)
		json_set_bool(result, "sandbox", !habits->paused && !habits->late_from);
	if (result && habits->paused && strcmp(request->method, "state") == 0)
		json_set_integer(result, "tick", 1200);
	if (result && habits->world_dir && strcmp(request->method, "state") == 0)
		json_set_string(result, "worldDir", habits->world_dir);
	if (lost)
		return SERVER_CLOSE;
	if (result)
		wire_append_result(reply, request->id, result);
	else
		wire_append_error(reply, request->id, NULL, error->message);
	return SERVER_KEEP;
}

static struct bridge *connect_to(unsigned port)
{
	return bridge_new(&(struct bridge_options){.port = port}, NULL);
}

struct relay *relay_new(struct habits habits)
{
	struct relay *relay = g_new0(struct relay, 1);

	relay->habits = habits;
	relay->standin = standin_new(&(struct standin_options){.dir = "lab"}, NULL);
	relay->inner = connect_to(standin_port(relay->standin));
	relay->direct = connect_to(standin_port(relay->standin));
	relay->server = server_new(0, pass_on, relay, NULL);
	relay->bridge = connect_to(server_port(relay->server));
	server_start(relay->server);
	return relay;
}

void relay_free(struct relay *relay)
{
	bridge_free(relay->bridge);
	server_free(relay->server);
	bridge_free(relay->direct);
	bridge_free(relay->inner);
	standin_free(relay->standin);
	g_free(relay);
}
