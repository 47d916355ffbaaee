#include "tests/bridge/daemon.h"

#include <string.h>

#include "base/json.h"

static json_object *inline_entities(struct daemon *daemon, json_object *params, GError **error)
{
	g_autofree char *text = NULL;
	g_auto(GStrv) lines = NULL;
	json_object *result, *records;

	if (daemon->too_large) {
		fail(error, ERROR_REFUSED, "more than 8 MiB");
		return NULL;
	}
	json_set_string(params, "name", "inline");
	result = lab_call(daemon->lab, "snapshot", params, error);
	json_set_string(result, "type", "entities");
	json_set_string(result, "schema", "entity-nbt/1");
	records = json_set_array(result, "entities");
	text = scratch_read("lab/snapshots/inline/entities.jsonl");
	lines = g_strsplit(text, "\n", -1);
	for (char **line = lines; *line && **line; line++)
		json_object_array_add(records, json_tokener_parse(*line));
	return result;
}

static json_object *fork_world(struct daemon *daemon, json_object *params, GError **error)
{
	json_object *freeze = json_get(params, "freeze", json_type_boolean);
	json_object *result;

	daemon_assert_game(daemon, "tick query", "frozen");
	if (!freeze || json_object_get_boolean(freeze))
		daemon_assert_game(daemon, "tick unfreeze", "running");
	json_object_object_del(params, "freeze");
	result = lab_call(daemon->lab, "snapshot", params, error);
	if (result) {
		json_set_string(result, "snapshotDir", json_get_string(result, "dir"));
		json_set_string(result, "forkDir", "copy");
	}
	return result;
}

static void move_to_windows(const struct daemon *daemon, json_object *result, const char *key)
{
	const char *path = json_get_string(result, key);
	g_autofree char *moved =
		path ? g_strconcat("F:/Lab/.", path + strlen(daemon->root), NULL) : NULL;

	if (moved)
		json_set_string(result, key, g_strdelimit(moved, "/", '\\'));
}

/* A result, or an error's text. */
static json_object *answer(struct daemon *daemon, const struct wire_request *request)
{
	const char *command = json_get_string(request->params, "command");
	g_autoptr(GError) error = NULL;
	json_object *result;

	if (g_str_equal(request->method, "entities"))
		result = inline_entities(daemon, request->params, &error);
	else if (g_str_equal(request->method, "fork"))
		result = fork_world(daemon, request->params, &error);
	else
		result = lab_call(daemon->lab, request->method, request->params, &error);
	if (!result)
		return json_object_new_string(error->message);
	json_object_object_del(result, "sandbox");
	if (g_str_equal(request->method, "capabilities"))
		json_object_array_add(json_get(result, "capabilities", json_type_array),
				      json_object_new_string("entities:nbt"));
	if (daemon->single_player && command && g_str_has_prefix(command, "save-all"))
		json_object_array_add(json_set_array(result, "output"),
				      json_object_new_string("Unknown or incomplete command"));
	if (daemon->windows) {
		move_to_windows(daemon, result, "dir");
		move_to_windows(daemon, result, "worldDir");
	}
	return result;
}

static enum server_next handle(const struct wire_request *request, GString *reply, void *data)
{
	struct daemon *daemon = data;
	const char *what = json_get_string(request->params, "command") ?: request->method;
	g_autoptr(json_object) oldest = NULL;

	if (daemon->stall_on && strstr(what, daemon->stall_on)) {
		daemon->stall_on = NULL;
		daemon->late++;
	}
	g_queue_push_tail(&daemon->replies, answer(daemon, request));
	if (daemon->late > 0) {
		daemon->late--;
		wire_append_error(reply, request->id, NULL, "no response for 'it' within 15.0s");
		return SERVER_KEEP;
	}
	oldest = g_queue_pop_head(&daemon->replies);
	if (json_object_is_type(oldest, json_type_string))
		wire_append_error(reply, request->id, NULL, json_object_get_string(oldest));
	else
		wire_append_result(reply, request->id, oldest);
	return SERVER_KEEP;
}

struct daemon *daemon_new(bool go)
{
	struct daemon *daemon = g_new0(struct daemon, 1);

	daemon->root = g_canonicalize_filename("lab", NULL);
	daemon->lab = lab_new(
		&(struct lab_options){.dir = daemon->root, .intercept = handle, .data = daemon},
		NULL);
	cr_assert(daemon->lab);
	daemon->port = lab_port(daemon->lab);
	if (go)
		script_announce(daemon->port);
	lab_start(daemon->lab);
	return daemon;
}

void daemon_free(struct daemon *daemon)
{
	lab_free(daemon->lab);
	while (daemon->replies.length)
		json_object_put(g_queue_pop_head(&daemon->replies));
	g_free(daemon->root);
	g_free(daemon);
}

void daemon_assert_game(struct daemon *daemon, const char *command, const char *part)
{
	g_autoptr(json_object) params = json_object_new_object();
	g_autoptr(json_object) result = NULL;

	json_set_string(params, "command", command);
	result = lab_call(daemon->lab, "command", params, NULL);
	assert_contains(json_text(json_object_object_get(result, "output")), part);
}
