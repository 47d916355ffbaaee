#include "bridge/endpoint.h"

#include <arpa/inet.h>
#include <errno.h>
#include <signal.h>
#include <string.h>

#include "base/json.h"
#include "bridge/bridge.h"

#define ADDRESS_VARIABLE "MC_AGENT_DAEMON_ADDR"
#define TOKEN_VARIABLE "MC_AGENT_IPC_TOKEN"
#define LOOPBACK "127.0.0.1"

/* An empty variable counts as unset. */
static const char *variable(const char *name)
{
	const char *value = g_getenv(name);

	return value && *value ? value : NULL;
}

/* No name is ever resolved, so that nothing can lead the token off this machine. */
static const char *loopback_host(const char *host)
{
	struct in_addr address;

	if (!*host || g_ascii_strcasecmp(host, "localhost") == 0)
		return LOOPBACK;
	if (strcmp(host, "[::1]") == 0)
		return host;
	if (inet_pton(AF_INET, host, &address) == 1 &&
	    ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET)
		return host;
	return NULL;
}

static bool set_address(struct endpoint *endpoint, const char *address, GError **error)
{
	const char *colon = address ? strrchr(address, ':') : NULL;
	g_autofree char *host = NULL;
	guint64 port;

	if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXUINT16, &port, NULL))
		return fail(error, ERROR_NO_BRIDGE, "%s: the address is not HOST:PORT",
			    endpoint->origin);
	host = g_strndup(address, colon - address);
	if (!loopback_host(host))
		return fail(error, ERROR_NO_BRIDGE,
			    "%s: %s is not a loopback address, and mcfork talks to no other",
			    endpoint->origin, address);
	endpoint->host = g_strdup(loopback_host(host));
	endpoint->port = port;
	return true;
}

static bool from_environment(struct endpoint *endpoint, GError **error)
{
	endpoint->origin = g_strdup(ADDRESS_VARIABLE);
	endpoint->token = g_strdup(variable(TOKEN_VARIABLE));
	return set_address(endpoint, variable(ADDRESS_VARIABLE), error) &&
	       (endpoint->token || fail(error, ERROR_NO_BRIDGE,
					ADDRESS_VARIABLE " is set, but " TOKEN_VARIABLE " is not"));
}

static char *announcement_path(void)
{
	const char *home = variable("MC_AGENT_HOME");

	return home ? g_build_filename(home, "daemon.json", NULL)
		    : g_build_filename(g_get_user_config_dir(), "mc-agent", "daemon.json", NULL);
}

static bool has_exited(json_object *announcement)
{
	int64_t pid;

	return json_get_integer(announcement, "pid", &pid) && pid > 0 && pid <= G_MAXINT &&
	       kill(pid, 0) != 0 && errno == ESRCH;
}

static bool from_file(struct endpoint *endpoint, const char *path, bool *exited, GError **error)
{
	g_autoptr(json_object) announcement = json_file_read(path, error);

	if (!announcement)
		return false;
	*exited = has_exited(announcement);
	endpoint->origin = g_strdup(path);
	endpoint->token = g_strdup(json_get_string(announcement, "token"));
	return set_address(endpoint, json_get_string(announcement, "address"), error) &&
	       ((endpoint->token && *endpoint->token) ||
		fail(error, ERROR_NO_BRIDGE, "%s: it holds no token", path));
}

/* With a port given, a broken announcement, or one of another daemon, is of no concern. */
static bool is_announced(struct endpoint *endpoint, const char *path, unsigned port)
{
	bool exited = false;

	if (from_environment(endpoint, NULL) && endpoint->port == port)
		return true;
	endpoint_clear(endpoint);
	if (from_file(endpoint, path, &exited, NULL) && endpoint->port == port && !exited)
		return true;
	endpoint_clear(endpoint);
	return false;
}

bool endpoint_find(struct endpoint *endpoint, unsigned port, GError **error)
{
	g_autofree char *path = announcement_path();
	bool exited;

	*endpoint = (struct endpoint){0};
	if (port && is_announced(endpoint, path, port))
		return true;
	if (!port && variable(ADDRESS_VARIABLE))
		return from_environment(endpoint, error);
	/* A process id proves little here: a daemon in a container has one of its own. */
	if (!port && g_file_test(path, G_FILE_TEST_EXISTS))
		return from_file(endpoint, path, &exited, error);
	endpoint_plain(endpoint, port ? port : BRIDGE_DEFAULT_PORT);
	return true;
}

void endpoint_plain(struct endpoint *endpoint, unsigned port)
{
	*endpoint = (struct endpoint){.host = g_strdup(LOOPBACK), .port = port};
}

void endpoint_clear(struct endpoint *endpoint)
{
	g_free(endpoint->host);
	g_free(endpoint->token);
	g_free(endpoint->origin);
	*endpoint = (struct endpoint){0};
}
