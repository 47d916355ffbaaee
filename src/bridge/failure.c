#include "bridge/failure.h"

#include <string.h>

/* The Python daemon's errors are only text. Any that is not here is the mod's own. */
static const struct {
	const char *pattern;
	enum failure failure;
} python_errors[] = {
	{"^no response for", FAILURE_LOST}, /* first, since it quotes the request */
	{"mod is not connected", FAILURE_NO_GAME},
	{"still negotiating capabilities|mod connection is not available", FAILURE_NOT_READY},
	{"^$|timed out|connection (was )?(closed|lost|reset)|disconnected|broken pipe",
	 FAILURE_LOST},
	{"^unknown bridge method|capabilit(y|ies)", FAILURE_DAEMON},
};

static const struct {
	const char *code;
	enum failure failure;
} go_errors[] = {
	{"result_unknown", FAILURE_LOST},
	{"timeout", FAILURE_LOST},
	{"connection_lost", FAILURE_LOST},
	{"internal", FAILURE_LOST},
	{"unauthorized", FAILURE_NO_GAME},
	{"connection_failed", FAILURE_NO_GAME},
	{"target_required", FAILURE_NO_GAME},
	{"target_unknown", FAILURE_NO_GAME},
	{"bad_request", FAILURE_DAEMON},
	{"forbidden", FAILURE_DAEMON},
	{"capability_not_supported", FAILURE_DAEMON},
};

static enum failure read_python(const char *message, GString *text)
{
	g_string_append(text, *message ? message : "it gave no reason");
	if (g_str_has_prefix(message, "no response for"))
		g_string_append(text,
				"; its later replies will be out of step, so restart the daemon");
	for (size_t i = 0; i < G_N_ELEMENTS(python_errors); i++)
		if (g_regex_match_simple(python_errors[i].pattern, message, G_REGEX_CASELESS, 0))
			return python_errors[i].failure;
	return FAILURE_GAME;
}

static bool is_true(json_object *reported, const char *key)
{
	return json_object_get_boolean(json_get(reported, key, json_type_boolean));
}

static enum failure go_failure(json_object *reported, const char *code)
{
	enum failure failure = FAILURE_GAME;

	for (size_t i = 0; i < G_N_ELEMENTS(go_errors); i++)
		if (strcmp(go_errors[i].code, code) == 0)
			failure = go_errors[i].failure;
	if (failure == FAILURE_LOST || is_true(reported, "resultUnknown"))
		return FAILURE_LOST;
	return is_true(reported, "retryable") ? FAILURE_NOT_READY : failure;
}

static enum failure read_go(const struct endpoint *endpoint, json_object *reported, GString *text)
{
	const char *code = json_get_string(reported, "code") ?: "error";
	const char *hint = json_get_string(reported, "hint");

	g_string_printf(text, "%s (%s)",
			json_get_string(reported, "message") ?: "it gave no reason", code);
	if (hint)
		g_string_append_printf(text, "; %s", hint);
	if (strcmp(code, "target_required") == 0)
		g_string_append(text, "; name one with --target");
	if (strcmp(code, "unauthorized") == 0 && endpoint->token)
		g_string_append_printf(text, "; the token that goes with %s is stale",
				       endpoint->origin);
	else if (strcmp(code, "unauthorized") == 0)
		g_string_append(text, "; set MC_AGENT_HOME to the folder of its daemon.json");
	return go_failure(reported, code);
}

enum failure failure_read(const struct endpoint *endpoint, json_object *reported, GError **error)
{
	static const enum error_code codes[] = {
		[FAILURE_LOST] = ERROR_REPLY_LOST,     [FAILURE_NO_GAME] = ERROR_NO_BRIDGE,
		[FAILURE_NOT_READY] = ERROR_NO_BRIDGE, [FAILURE_DAEMON] = ERROR_REFUSED,
		[FAILURE_GAME] = ERROR_REFUSED,
	};
	g_autoptr(GString) text = g_string_new(NULL);
	enum failure failure = json_object_is_type(reported, json_type_string)
				       ? read_python(json_object_get_string(reported), text)
				       : read_go(endpoint, reported, text);

	if (failure == FAILURE_NOT_READY)
		g_string_append(text, "; the daemon is not ready, so try again in a moment");
	fail(error, codes[failure], "%s", text->str);
	return failure;
}
