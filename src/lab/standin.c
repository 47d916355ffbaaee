#include "lab/standin.h"

#include <string.h>

#include "base/json.h"
#include "bridge/bridge.h"
#include "lab/game.h"
#include "lab/server.h"

struct standin {
	struct server *server;
	struct game *game;
	char *snapshots_dir, *world_dir, *token;
	size_t drop_summon;
	bool no_output;
	json_object *snapshots; /* the listing of each, by name */
	GMutex log_lock;
	GString *log;
};

static const char *require(json_object *params, const char *key, GError **error)
{
	const char *value = json_get_string(params, key);

	if (!value)
		fail(error, ERROR_INPUT, "'%s' is required", key);
	return value;
}

static bool answer_state(struct standin *standin, json_object *params, json_object *result,
			 GError **error)
{
	(void)params, (void)error;
	json_set_integer(result, "tick", GAME_TICK);
	json_set_integer(result, "players", 0);
	json_set_string(result, "levelName", STANDIN_LEVEL_NAME);
	json_set_string(result, "worldDir", standin->world_dir);
	return true;
}

static bool answer_command(struct standin *standin, json_object *params, json_object *result,
			   GError **error)
{
	const char *command = require(params, "command", error);
	g_autofree char *said = command ? game_run(standin->game, command) : NULL;
	json_object *output = standin->no_output ? NULL : json_set_array(result, "output");

	if (output && said)
		json_object_array_add(output, json_object_new_string(said));
	return command != NULL;
}

static bool answer_snapshot(struct standin *standin, json_object *params, json_object *result,
			    GError **error)
{
	const char *name = json_get_string(params, "name") ?: "snap-" G_STRINGIFY(GAME_TICK);
	const char *dimension = standin->token ? json_get_string(params, "dimension") : NULL;
	g_autofree char *dir = g_build_filename(standin->snapshots_dir, name, NULL);
	g_autoptr(fork_ptr) fork = NULL;
	double radius;

	if (json_get_number(params, "radius", &radius) && (radius > 0 || standin->token))
		return fail(error, ERROR_INPUT, "a radius needs a player");
	if (!bridge_name_is_valid(name))
		return fail(error, ERROR_INPUT, "that cannot name a snapshot");
	fork = game_snapshot(standin->game, dimension ?: GAME_OVERWORLD, dir, error);
	if (!fork)
		return false;
	json_set_string(result, "id", name);
	json_set_string(result, "dir", dir);
	json_set_integer(result, "entities", fork->count);
	json_set_integer(result, "tick", GAME_TICK);
	json_set_string(result, "orderHash", fork->order_hash);
	json_set_string(result, "dimension", fork_dimension(fork));
	json_set(standin->snapshots, name, json_object_get(result));
	return true;
}

static bool answer_snapshots(struct standin *standin, json_object *params, json_object *result,
			     GError **error)
{
	json_object *list = json_set_array(result, "snapshots");
	struct json_object_iter each;

	(void)params, (void)error;
	json_object_object_foreachC(standin->snapshots, each)
		json_object_array_add(list, json_object_get(each.val));
	return true;
}

/* The game has no blocks, so there is no world to copy. */
static bool answer_fork(struct standin *standin, json_object *params, json_object *result,
			GError **error)
{
	if (!answer_snapshot(standin, params, result, error))
		return false;
	json_set_string(result, "name", json_get_string(result, "id"));
	json_set_string(result, "snapshotDir", json_get_string(result, "dir"));
	return true;
}

static struct fork *load_directory(json_object *params, GError **error)
{
	const char *dir = require(params, "directory", error);

	return dir ? fork_load(dir, NULL, error) : NULL;
}

static bool answer_restore(struct standin *standin, json_object *params, json_object *result,
			   GError **error)
{
	json_object *dry_run = json_get(params, "dry_run", json_type_boolean);
	g_autoptr(fork_ptr) fork = load_directory(params, error);

	(void)standin;
	if (!fork)
		return false;
	if (dry_run && !json_object_get_boolean(dry_run))
		return fail(error, ERROR_INPUT, "this bridge restores only as a dry run");
	json_set_integer(result, "count", fork->count);
	json_set_string(result, "verdict", "dry-run");
	return true;
}

static bool answer_order(struct standin *standin, json_object *params, json_object *result,
			 GError **error)
{
	g_autofree char *dir = g_build_filename(standin->snapshots_dir, "order-check", NULL);
	g_autoptr(fork_ptr) fork = load_directory(params, error);
	g_autoptr(fork_ptr) live =
		fork ? game_snapshot(standin->game, GAME_OVERWORLD, dir, error) : NULL;

	if (!live)
		return false;
	json_set_bool(result, "match", g_strcmp0(fork->meta.order_hash, live->order_hash) == 0);
	json_set_string(result, "expected", fork->meta.order_hash);
	json_set_string(result, "actual", live->order_hash);
	return true;
}

static const struct method {
	const char *name;
	bool (*answer)(struct standin *standin, json_object *params, json_object *result,
		       GError **error);
	bool python_only;
} methods[] = {
	{.name = "command", .answer = answer_command},
	{.name = "state", .answer = answer_state},
	{.name = "snapshot", .answer = answer_snapshot},
	{.name = "snapshots", .answer = answer_snapshots},
	{.name = "fork", .answer = answer_fork, .python_only = true},
	{.name = "restore", .answer = answer_restore, .python_only = true},
	{.name = "order", .answer = answer_order, .python_only = true},
};

static void answer(struct standin *standin, const struct wire_request *request, GString *reply)
{
	g_autoptr(json_object) result = json_object_new_object();
	g_autoptr(GError) error = NULL;
	const struct method *method = NULL;
	bool go = standin->token != NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
		if (strcmp(methods[i].name, request->method) == 0)
			method = &methods[i];
	if (!method || (go && method->python_only))
		wire_append_error(reply, request->id, go ? "capability_not_supported" : NULL,
				  "unknown bridge method");
	else if (method->answer(standin, request->params, result, &error))
		wire_append_result(reply, request->id, result);
	else
		wire_append_error(reply, request->id, go ? "game_error" : NULL, error->message);
}

static enum server_next handle(const struct wire_request *request, GString *reply, void *data)
{
	struct standin *standin = data;
	size_t before = reply->len;

	g_mutex_lock(&standin->log_lock);
	g_string_append_printf(standin->log, "%s %s\n", request->method,
			       json_text(request->params));
	g_mutex_unlock(&standin->log_lock);

	if (standin->token && g_strcmp0(request->auth, standin->token) != 0) {
		wire_append_error(reply, request->id, "unauthorized", "wrong token");
		return SERVER_CLOSE;
	}
	answer(standin, request, reply);
	if (standin->drop_summon == 0 || game_summons(standin->game) != standin->drop_summon)
		return SERVER_KEEP;
	standin->drop_summon = 0;
	g_string_truncate(reply, before);
	return SERVER_CLOSE;
}

struct standin *standin_new(const struct standin_options *options, GError **error)
{
	g_autoptr(standin_ptr) standin = g_new0(struct standin, 1);
	g_autofree char *dir = g_canonicalize_filename(options->dir, NULL);

	standin->game = game_new(options->refuse_uuid);
	standin->snapshots_dir = g_build_filename(dir, "snapshots", NULL);
	standin->world_dir = g_build_filename(dir, "world", NULL);
	standin->token = g_strdup(options->token);
	standin->drop_summon = options->drop_summon;
	standin->no_output = options->no_output;
	standin->snapshots = json_object_new_object();
	standin->log = g_string_new(NULL);
	g_mutex_init(&standin->log_lock);
	standin->server = server_new(0, handle, standin, error);
	if (!standin->server)
		return NULL;
	server_start(standin->server);
	return g_steal_pointer(&standin);
}

void standin_free(struct standin *standin)
{
	if (!standin)
		return;
	server_free(standin->server);
	game_free(standin->game);
	g_free(standin->snapshots_dir);
	g_free(standin->world_dir);
	g_free(standin->token);
	json_object_put(standin->snapshots);
	g_string_free(standin->log, TRUE);
	g_mutex_clear(&standin->log_lock);
	g_free(standin);
}

unsigned standin_port(const struct standin *standin)
{
	return server_port(standin->server);
}

char *standin_take_log(struct standin *standin)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&standin->log_lock);
	char *lines = g_strdup(standin->log->str);

	(void)locker;
	g_string_truncate(standin->log, 0);
	return lines;
}
