#include "bridge/connection.h"

#include "tests/bridge/script.h"

SCRATCH_SUITE(bridge_endpoint);

static void assert_finds(unsigned asked, const char *expected)
{
	struct endpoint endpoint;
	g_autoptr(GError) error = NULL;
	g_autofree char *found = NULL;

	if (endpoint_find(&endpoint, asked, &error))
		found = g_strdup_printf("%s:%u %s", endpoint.host, endpoint.port,
					endpoint.token ?: "without a token");
	endpoint_clear(&endpoint);
	assert_contains(found ? found : error->message, expected);
}

Test(bridge_endpoint, defaults_to_the_python_daemon)
{
	assert_finds(0, "127.0.0.1:8765 without a token");
	assert_finds(7, "127.0.0.1:7 without a token");
}

Test(bridge_endpoint, gives_a_token_only_to_its_own_daemon)
{
	script_announce(7);
	assert_finds(0, "127.0.0.1:7 " SCRIPT_TOKEN);
	g_setenv("MC_AGENT_DAEMON_ADDR", "[::1]:8", TRUE);
	assert_finds(0, "MC_AGENT_IPC_TOKEN is not");
	g_setenv("MC_AGENT_IPC_TOKEN", "other", TRUE);
	assert_finds(0, "[::1]:8 other");
	assert_finds(8, "[::1]:8 other");
	assert_finds(7, "127.0.0.1:7 " SCRIPT_TOKEN);
	assert_finds(9, "127.0.0.1:9 without a token");
}

Test(bridge_endpoint, takes_only_loopback_addresses)
{
	static const char *const cases[][2] = {
		{"localhost:7", "127.0.0.1:7 t"},
		{":7", "127.0.0.1:7 t"},
		{"127.0.0.2:7", "127.0.0.2:7 t"},
		{"192.0.2.1:7", "not a loopback address"},
		{"127.0.0.1.invalid:7", "not a loopback address"},
		{"127.0.0.1", "not HOST:PORT"},
		{"127.0.0.1:0", "not HOST:PORT"},
		{"127.0.0.1:65536", "not HOST:PORT"},
	};

	g_setenv("MC_AGENT_IPC_TOKEN", "t", TRUE);
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_setenv("MC_AGENT_DAEMON_ADDR", cases[i][0], TRUE);
		assert_finds(0, cases[i][1]);
	}
}

Test(bridge_endpoint, a_broken_announcement_matters_only_without_a_port)
{
	scratch_write("daemon.json", "{\"address\":\"127.0.0.1:7\"}");
	assert_finds(0, "daemon.json: it holds no token");
	scratch_write("daemon.json", "{");
	assert_finds(0, "daemon.json: line 1");
	assert_finds(7, "127.0.0.1:7 without a token");
}

Test(bridge_endpoint, a_dead_daemon_does_not_claim_a_named_port)
{
	scratch_write("daemon.json",
		      "{\"pid\":2147483647,\"address\":\"127.0.0.1:7\",\"token\":\"t\"}");
	assert_finds(7, "127.0.0.1:7 without a token");
}

Test(bridge_endpoint, names_a_stale_announcement)
{
	struct script *script = SCRIPT("");
	g_autoptr(bridge_t) bridge = NULL;

	script_announce(script->port);
	script_free(script);
	bridge = script_connect(0);
	assert_fails(bridge, ERROR_NO_BRIDGE, "daemon.json is stale");
}
