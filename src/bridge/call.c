/*
 * Each reply is checked against its request. A daemon that pairs the mod's replies by their order
 * stays one behind after each timeout, whichever client had it. Most such replies are of the wrong
 * type, or name another command or snapshot. But an error, a list, or the reply to the same request
 * made earlier shows nothing. Those are settled by a probe: a harmless command whose text is new,
 * so that only a daemon in step can echo it.
 */
#include "bridge/call.h"

#include <string.h>

#include "bridge/client.h"

struct reply_rule {
	const char *method;
	const char *type;	  /* of the mod's reply; NULL if the daemon makes its own */
	const char *param, *echo; /* the reply's member `echo` repeats the request's `param` */
	bool changes_game;	  /* so the daemon must have been shown to be in step */
	bool probe_after;	  /* an older reply could fit, and would be believed */
};

static const struct reply_rule rules[] = {
	{.method = "command",
	 .type = "cmd_ack",
	 .param = "command",
	 .echo = "detail",
	 .changes_game = true},
	{.method = "state", .type = "state"},
	{.method = "capabilities", .type = "capabilities"},
	{.method = "snapshot",
	 .type = "snapshot_ack",
	 .param = "name",
	 .echo = "id",
	 .probe_after = true},
	{.method = "snapshots", .type = "snapshots", .probe_after = true},
	{.method = "entities", .type = "entities", .probe_after = true},
	{.method = "fork",
	 .param = "name",
	 .echo = "name",
	 .changes_game = true,
	 .probe_after = true},
	{.method = "restore", .changes_game = true, .probe_after = true},
	{.method = "order", .probe_after = true},
};

static const struct reply_rule *rule_for(const char *method)
{
	static const struct reply_rule not_relayed = {0};

	for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
		if (strcmp(rules[i].method, method) == 0)
			return &rules[i];
	return &not_relayed;
}

/* The daemons and the mod trim a command, turn its line ends into spaces and drop its slash. */
static char *as_echoed(const char *command)
{
	g_autofree char *text = g_strdelimit(g_utf8_make_valid(command, -1), "\r\n", ' ');
	const char *start = text, *end = text + strlen(text);

	while (*start == '/' || g_unichar_isspace(g_utf8_get_char(start)))
		start = g_utf8_next_char(start);
	while (end > start && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
		end = g_utf8_prev_char(end);
	return g_strndup(start, end - start);
}

static bool echoes(const char *sent, const char *echo)
{
	g_autofree char *expected = NULL, *found = NULL;

	if (!sent || !echo || strcmp(sent, echo) == 0)
		return true;
	expected = as_echoed(sent);
	found = as_echoed(echo);
	return strcmp(expected, found) == 0;
}

/* The mod always sends these members, so a reply without one is not a late reply. */
static bool fits(const struct reply_rule *rule, json_object *params, json_object *result)
{
	const char *type = json_get_string(result, "type");

	if (rule->type && type && strcmp(type, rule->type) != 0)
		return false;
	return !rule->echo ||
	       echoes(json_get_string(params, rule->param), json_get_string(result, rule->echo));
}

static bool out_of_step(struct bridge *bridge, const char *how, GError **error)
{
	bridge->sync = SYNC_IN_DOUBT;
	return fail(error, ERROR_OUT_OF_STEP,
		    "the bridge on port %u is out of step: %s; restart the daemon",
		    bridge_port(bridge), how);
}

static bool probe(struct bridge *bridge, struct task *task, GError **error)
{
	g_autofree char *uuid = g_uuid_string_random();
	g_autofree char *command = g_strconcat(STEP_PROBE, uuid, NULL);
	g_autoptr(json_object) params = json_object_new_object();
	g_autoptr(json_object) result = NULL;
	g_autoptr(GError) cause = NULL;
	g_autofree char *how = NULL;
	enum failure failure;

	json_set_string(params, "command", command);
	result = client_send(bridge, STEP_PROBE_ID, "command", params, QUICK_SECONDS, &failure,
			     task, &cause);
	if (result && !fits(rule_for("command"), params, result))
		return out_of_step(bridge, "it gives each request an earlier one's reply", error);
	/* A daemon that takes no commands cannot be probed, so its replies are trusted. */
	if (result || failure == FAILURE_DAEMON) {
		bridge->sync = SYNC_PROVED;
		return true;
	}
	if (failure != FAILURE_GAME) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return false;
	}
	/* The mod acknowledges even a command that the game rejects. */
	how = g_strdup_printf("a harmless command got an error (%s)", cause->message);
	return out_of_step(bridge, how, error);
}

/* Probes after a request was sent, so any failure means that the request may have run. */
static bool probe_after(struct bridge *bridge, struct task *task, GError **error)
{
	GError *cause = NULL;

	if (probe(bridge, task, &cause))
		return true;
	if (error_is(cause, ERROR_NO_BRIDGE))
		cause->code = ERROR_REPLY_LOST;
	g_propagate_error(error, cause);
	return false;
}

static bool needs_probe_before(const struct bridge *bridge, const struct reply_rule *rule)
{
	return bridge->sync == SYNC_IN_DOUBT ||
	       (bridge->sync == SYNC_UNPROVED && rule->changes_game);
}

json_object *bridge_call(struct bridge *bridge, const char *method, json_object *params,
			 double seconds, struct task *task, GError **error)
{
	const struct reply_rule *rule = rule_for(method);
	g_autoptr(json_object) result = NULL;
	g_autoptr(GError) cause = NULL;
	enum failure failure;

	if (bridge->can.pairs_by_id)
		return client_send(bridge, NULL, method, params, seconds, &failure, task, error);
	if (needs_probe_before(bridge, rule) && !probe(bridge, task, error))
		return NULL;
	result = client_send(bridge, NULL, method, params, seconds, &failure, task, &cause);
	if (!result) {
		if (failure != FAILURE_GAME || probe_after(bridge, task, error))
			g_propagate_error(error, g_steal_pointer(&cause));
		return NULL;
	}
	if (!fits(rule, params, result)) {
		g_autofree char *how =
			g_strdup_printf("'%s' got an earlier request's reply", method);

		out_of_step(bridge, how, error);
		return NULL;
	}
	if (rule->probe_after && !probe_after(bridge, task, error))
		return NULL;
	return g_steal_pointer(&result);
}
