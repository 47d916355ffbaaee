#include "tests/bridge/script.h"

SCRATCH_SUITE(bridge_call);

Test(bridge_call, skips_events_and_blank_lines)
{
	g_autoptr(script_t) script = SCRIPT("{'type':'event','event':'game','data':{}}\r\n\r\n"
					    "{'type': 'response', 'id': @, 'ok': true, 'result': "
					    "{'output': ['a', '\\u003cb']}}\r\n",
					    RESULT("{}"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);

	assert_reply(bridge, "a\n<b");
	assert_reply(bridge, "");
	assert_request(script, "{'id':'1','method':'command','params':{'command':'list'}}");
	assert_request(script, "{'id':'2','method':'command','params':{'command':'list'}}");
}

Test(bridge_call, tells_what_a_fault_means_and_recovers_without_resending)
{
	static const struct {
		const char *reply;
		enum error_code code;
		const char *part;
	} faults[] = {
		{"!", ERROR_REPLY_LOST, "closed before"},
		{"{'type':'resp!", ERROR_REPLY_LOST, "part way"},
		{"HTTP/1.1 400 Bad Request\r\n", ERROR_REPLY_LOST, "garbled"},
		{"[1]\n", ERROR_REPLY_LOST, "garbled"},
		{"null\n", ERROR_REPLY_LOST, "garbled"},
		{SAYS("\xff"), ERROR_REPLY_LOST, "UTF-8"},
		{RESULT("7"), ERROR_REPLY_LOST, "no result"},
		{FAILURE("null"), ERROR_REPLY_LOST, "no reason"},
		{"{'id':'x','ok':true,'result':{}}\n", ERROR_REPLY_LOST, "another request"},
		{"{'id':1,'ok':true,'result':{}}\n", ERROR_REPLY_LOST, "another request"},
		{"{'id':'x','ok':false,'error':'no'}\n", ERROR_REPLY_LOST, "another request"},
		{"{'id':'','ok':false,'error':{'code':'bad_request'}}\n", ERROR_REFUSED,
		 "bad_request"},
		{FAILURE("'unknown bridge method: x'"), ERROR_REFUSED, "unknown bridge method"},
		{FAILURE("'no response for CMD within 15.0s'"), ERROR_REPLY_LOST, "15.0s"},
		{FAILURE("'interface mod is not connected'"), ERROR_NO_BRIDGE, "not connected"},
		{FAILURE("{'code':'game_error','message':'m','hint':'h'}"), ERROR_REFUSED,
		 "m (game_error); h"},
		{FAILURE("{'code':'internal','resultUnknown':true}"), ERROR_REPLY_LOST, "internal"},
		{FAILURE("{'code':'timeout'}"), ERROR_REPLY_LOST, "timeout"},
		{FAILURE("{'code':'target_required'}"), ERROR_NO_BRIDGE, "--target"},
		{FAILURE("{'code':'unauthorized'}") "!", ERROR_NO_BRIDGE, "MC_AGENT_HOME"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
		g_autoptr(script_t) script = SCRIPT(faults[i].reply, SAYS("next"));
		g_autoptr(bridge_t) bridge = script_connect(script->port);

		assert_fails(bridge, faults[i].code, faults[i].part);
		assert_reply(bridge, "next");
		cr_assert_eq(g_async_queue_length(script->requests), 2);
	}
}

Test(bridge_call, times_out_on_silence_and_on_half_a_line)
{
	g_autoptr(script_t) script = SCRIPT("", "{'type':");
	g_autoptr(bridge_t) bridge =
		bridge_new(&(struct bridge_options){.port = script->port, .timeout = 0.05}, NULL);

	assert_fails(bridge, ERROR_REPLY_LOST, "timed out after 0.05 s");
	assert_fails(bridge, ERROR_REPLY_LOST, "timed out");
}

Test(bridge_call, stops_waiting_when_cancelled_and_then_sends_nothing)
{
	struct task task = {0};
	g_autoptr(script_t) script = SCRIPT("");
	g_autoptr(bridge_t) bridge = script_connect(script->port);

	script->cancels = &task;
	for (int round = 0; round < 2; round++) {
		g_autoptr(GError) error = NULL;

		cr_assert_null(bridge_command(bridge, "list", &task, &error));
		cr_assert(error_is(error, ERROR_CANCELLED));
		cr_assert_eq(g_async_queue_length(script->requests), 1);
	}
}

Test(bridge_call, reopens_a_connection_that_was_dropped_while_idle)
{
	g_autoptr(script_t) script = SCRIPT(SAYS("one") "!", SAYS("other"), SAYS("two"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);
	g_autoptr(bridge_t) other = script_connect(script->port);

	assert_reply(bridge, "one");
	/* The server has one thread, so by this reply it has closed the first connection. */
	assert_reply(other, "other");
	assert_reply(bridge, "two");
}

Test(bridge_call, a_repeated_reply_does_not_answer_the_next_request)
{
	g_autoptr(script_t) script = SCRIPT(SAYS("one") SAYS("one again"), SAYS("two"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);

	assert_reply(bridge, "one");
	assert_reply(bridge, "two");
}

Test(bridge_call, a_daemon_that_went_away_got_nothing)
{
	struct script *script = SCRIPT(SAYS("one"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);

	assert_reply(bridge, "one");
	script_free(script);
	assert_fails(bridge, ERROR_NO_BRIDGE, "gone away");
}

Test(bridge_call, limits_a_reply)
{
	g_autofree char *text = g_strnfill(WIRE_LIMIT + 1, 'x');
	g_autofree char *large = g_strdup_printf(SAYS("%s"), text + 100);
	g_autoptr(script_t) script = SCRIPT(large, text);
	g_autoptr(bridge_t) bridge = script_connect(script->port);

	scratch_cap(512);
	assert_reply(bridge, text + 100);
	assert_fails(bridge, ERROR_REPLY_LOST, "16 MiB");
}

Test(bridge_call, measures_a_request_as_encoded)
{
	g_autofree char *plain = g_strnfill(65000, 'x'), *quotes = g_strnfill(33000, '"');
	g_autoptr(script_t) script = SCRIPT(SAYS("long"));
	g_autoptr(bridge_t) python = script_connect(script->port);
	g_autoptr(bridge_t) go = NULL;
	g_autoptr(GError) error = NULL;
	g_autofree char *reply = NULL;

	cr_assert(bridge_command_fits(python, plain));
	cr_assert_not(bridge_command_fits(python, quotes));
	cr_assert_null(bridge_command(python, quotes, NULL, &error));
	cr_assert(error_is(error, ERROR_REFUSED));
	assert_contains(error->message, "65536");
	assert_request(script, NULL);

	script_announce(script->port);
	go = script_connect(0);
	cr_assert(bridge_command_fits(go, quotes));
	reply = bridge_command(go, quotes, NULL, NULL);
	cr_assert_str_eq(reply, "long");
}

Test(bridge_call, hides_an_echoed_token)
{
	g_autoptr(script_t) script =
		SCRIPT(SAYS("a " SCRIPT_TOKEN), SAYS("\\u0030123456789abcdef0123456789abcdef"),
		       FAILURE("{'code':'unauthorized','message':'bad " SCRIPT_TOKEN "'}"),
		       FAILURE("'" SCRIPT_TOKEN "'"), SCRIPT_TOKEN "\n");
	g_autoptr(bridge_t) bridge = NULL;

	script_announce(script->port);
	bridge = script_connect(0);
	assert_reply(bridge, "a [hidden]");
	assert_reply(bridge, "[hidden]");
	assert_fails(bridge, ERROR_NO_BRIDGE, "daemon.json is stale");
	assert_fails(bridge, ERROR_REFUSED, "[hidden]");
	assert_fails(bridge, ERROR_REPLY_LOST, "garbled");
}

Test(bridge_call, routes_to_a_target_with_the_users_timeout)
{
	struct bridge_options options = {.target = "lab", .timeout = 59.5};
	g_autoptr(script_t) script = SCRIPT(SAYS("ok"));
	g_autoptr(bridge_t) bridge = NULL;

	script_announce(script->port);
	bridge = bridge_new(&options, NULL);
	assert_reply(bridge, "ok");
	assert_request(script, "{'id':'1','method':'command','params':{'command':'list',"
			       "'target':'lab','timeoutSeconds':60},'auth':'" SCRIPT_TOKEN "'}");
}

Test(bridge_call, ignores_proxies)
{
	g_autoptr(script_t) proxy = SCRIPT(SAYS("proxy"));
	g_autoptr(script_t) script = SCRIPT(SAYS("daemon"));
	g_autofree char *url = g_strdup_printf("http://127.0.0.1:%u", proxy->port);
	g_autoptr(bridge_t) bridge = script_connect(script->port);

	g_setenv("http_proxy", url, TRUE);
	g_unsetenv("no_proxy");
	g_unsetenv("NO_PROXY");
	assert_reply(bridge, "daemon");
}
