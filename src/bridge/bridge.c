#include "bridge/bridge.h"

#include <string.h>

#include "bridge/call.h"
#include "bridge/client.h"
#include "bridge/paths.h"

#define NAME_LIMIT 64

struct bridge *bridge_new(const struct bridge_options *options, GError **error)
{
	g_autoptr(bridge_t) bridge = g_new0(struct bridge, 1);

	if (options->target && !g_utf8_validate(options->target, -1, NULL)) {
		fail(error, ERROR_INPUT, "the target's name is not UTF-8 text");
		return NULL;
	}
	if (options->own_lab)
		endpoint_plain(&bridge->endpoint, options->port);
	else if (!endpoint_find(&bridge->endpoint, options->port, error))
		return NULL;
	bridge->transport = options->direct_call ? &direct_transport : &socket_transport;
	bridge->can = client_first_capabilities(&bridge->endpoint);
	client_set_lab(bridge, options->own_lab);
	bridge->target = g_strdup(options->target);
	bridge->timeout = options->timeout;
	bridge->path_map = g_strdupv(options->path_map);
	bridge->direct_call = options->direct_call;
	bridge->lab = options->lab;
	return g_steal_pointer(&bridge);
}

void bridge_free(struct bridge *bridge)
{
	if (!bridge)
		return;
	g_clear_pointer(&bridge->connection, connection_close);
	endpoint_clear(&bridge->endpoint);
	g_strfreev(bridge->path_map);
	g_free(bridge->target);
	g_free(bridge);
}

unsigned bridge_port(const struct bridge *bridge)
{
	return bridge->endpoint.port;
}

bool bridge_maps_paths(const struct bridge *bridge)
{
	return bridge->path_map || path_drives_are_mounted();
}

static char *copy_string(json_object *object, const char *key)
{
	return g_strdup(json_get_string(object, key));
}

/* A folder that the reply names, as this machine knows it. */
static char *copy_path(const struct bridge *bridge, json_object *object, const char *key)
{
	return path_map_apply(bridge->path_map, json_get_string(object, key))
		       ?: copy_string(object, key);
}

static int64_t integer_or(json_object *object, const char *key, int64_t value)
{
	json_get_integer(object, key, &value);
	return value;
}

static bool lacks(const struct bridge *bridge, const char *method, const char *key, GError **error)
{
	return fail(error, ERROR_REPLY_LOST, "the bridge on port %u: %s: the reply has no '%s'",
		    bridge_port(bridge), method, key);
}

static json_object *params_with(const char *key, const char *value)
{
	json_object *params = json_object_new_object();

	json_set_string(params, key, value);
	return params;
}

static char *join_lines(json_object *lines)
{
	GString *text = g_string_new(NULL);

	for (size_t i = 0; lines && i < json_object_array_length(lines); i++) {
		if (i > 0)
			g_string_append_c(text, '\n');
		g_string_append(text,
				json_object_get_string(json_object_array_get_idx(lines, i)) ?: "");
	}
	return g_string_free(text, FALSE);
}

char *bridge_command(struct bridge *bridge, const char *command, struct task *task, GError **error)
{
	g_autoptr(json_object) params = params_with("command", command);
	g_autoptr(json_object) result =
		bridge_call(bridge, "command", params, QUICK_SECONDS, task, error);

	return result ? join_lines(json_get(result, "output", json_type_array)) : NULL;
}

void bridge_command_unconfirmed(struct bridge *bridge, const char *command)
{
	g_autoptr(json_object) params = params_with("command", command);
	enum failure failure;

	json_object_put(
		client_send(bridge, NULL, "command", params, QUICK_SECONDS, &failure, NULL, NULL));
}

bool bridge_command_fits(const struct bridge *bridge, const char *command)
{
	g_autoptr(json_object) params = params_with("command", command);
	g_autoptr(GString) line = client_encode(bridge, LONGEST_ID, "command", params);

	return client_line_fits(bridge, line);
}

bool bridge_state(struct bridge *bridge, struct bridge_state *state, struct task *task,
		  GError **error)
{
	g_autoptr(json_object) params = json_object_new_object();
	g_autoptr(json_object) result =
		bridge_call(bridge, "state", params, QUICK_SECONDS, task, error);

	*state = (struct bridge_state){
		.level_name = copy_string(result, "levelName"),
		.world_dir = copy_string(result, "worldDir"),
		.tick = integer_or(result, "tick", -1),
		.players = integer_or(result, "players", 0),
		.sandbox = json_object_get_boolean(json_get(result, "sandbox", json_type_boolean))};
	state->local_world_dir = path_map_apply(bridge->path_map, state->world_dir);
	if (result)
		client_set_lab(bridge, state->sandbox);
	return result != NULL;
}

void bridge_state_clear(struct bridge_state *state)
{
	g_clear_pointer(&state->level_name, g_free);
	g_clear_pointer(&state->world_dir, g_free);
	g_clear_pointer(&state->local_world_dir, g_free);
}

bool bridge_reset(struct bridge *bridge, struct task *task, GError **error)
{
	g_autoptr(json_object) params = json_object_new_object();
	g_autoptr(json_object) result =
		bridge_call(bridge, "reset", params, QUICK_SECONDS, task, error);

	return result != NULL;
}

bool bridge_name_is_valid(const char *name)
{
	size_t length = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-");

	return g_ascii_isalpha(*name) && !name[length] && length <= NAME_LIMIT;
}

/* The mod puts the name in a path as it is. */
bool bridge_check_name(const char *name, GError **error)
{
	return bridge_name_is_valid(name) ||
	       fail(error, ERROR_INPUT,
		    "'%s' cannot name a snapshot: use a letter, then up to 63 letters, digits, "
		    "'_' or '-'",
		    name);
}

/* `snapshot` and `fork` take the same request, and give the same facts under different keys. */
struct recording_method {
	const char *name, *name_key, *dir_key;
	double seconds;
};

static json_object *request_recording(struct bridge *bridge, const struct recording_method *method,
				      const struct snapshot_request *request, bool with_radius,
				      struct task *task, GError **error)
{
	g_autoptr(json_object) params = json_object_new_object();

	if (request->name)
		json_set_string(params, "name", request->name);
	if (request->dimension)
		json_set_string(params, "dimension", request->dimension);
	if (request->leave_ticks)
		json_set_bool(params, "freeze", false);
	if (with_radius)
		json_set(params, "radius", json_new_number(request->radius));
	return bridge_call(bridge, method->name, params, method->seconds, task, error);
}

static json_object *record(struct bridge *bridge, const struct recording_method *method,
			   const struct snapshot_request *request, struct snapshot_ack *ack,
			   struct task *task, GError **error)
{
	bool with_radius = request->radius > 0 && bridge->can.takes_radius;
	g_autoptr(json_object) result = NULL;
	g_autoptr(GError) cause = NULL;
	const char *dir;

	*ack = (struct snapshot_ack){0};
	if (request->name && !bridge_check_name(request->name, error))
		return NULL;
	result = request_recording(bridge, method, request, with_radius, task, &cause);
	if (with_radius && error_is(cause, ERROR_REFUSED) && strstr(cause->message, "radius")) {
		with_radius = false;
		result = request_recording(bridge, method, request, with_radius, task, error);
	} else if (cause) {
		g_propagate_error(error, g_steal_pointer(&cause));
	}
	if (!result)
		return NULL;
	dir = json_get_string(result, method->dir_key);
	if (!dir || !*dir) {
		lacks(bridge, method->name, method->dir_key, error);
		return NULL;
	}
	ack->name = g_strdup(json_get_string(result, method->name_key) ?: request->name);
	ack->dir = copy_path(bridge, result, method->dir_key);
	if (strcmp(ack->dir, dir) != 0)
		ack->game_dir = g_strdup(dir);
	ack->tick = integer_or(result, "tick", -1);
	ack->dimension = copy_string(result, "dimension");
	ack->order_hash = copy_string(result, "orderHash");
	ack->entities = integer_or(result, "entities", -1);
	ack->radius_dropped = request->radius > 0 && !with_radius;
	return g_steal_pointer(&result);
}

bool bridge_snapshot(struct bridge *bridge, const struct snapshot_request *request,
		     struct snapshot_ack *ack, struct task *task, GError **error)
{
	static const struct recording_method method = {.name = "snapshot",
						       .name_key = "id",
						       .dir_key = "dir",
						       .seconds = SNAPSHOT_SECONDS};
	g_autoptr(json_object) result = record(bridge, &method, request, ack, task, error);

	return result != NULL;
}

void snapshot_ack_clear(struct snapshot_ack *ack)
{
	g_clear_pointer(&ack->name, g_free);
	g_clear_pointer(&ack->dir, g_free);
	g_clear_pointer(&ack->game_dir, g_free);
	g_clear_pointer(&ack->dimension, g_free);
	g_clear_pointer(&ack->order_hash, g_free);
}

static void snapshot_entry_free(gpointer data)
{
	struct snapshot_entry *entry = data;

	g_free(entry->name);
	g_free(entry->dir);
	g_free(entry->order_hash);
	g_free(entry->dimension);
	g_free(entry);
}

static struct snapshot_entry *snapshot_entry_new(json_object *item)
{
	struct snapshot_entry *entry = g_new(struct snapshot_entry, 1);

	*entry = (struct snapshot_entry){
		.name = g_strdup(json_get_string(item, "id") ?: json_get_string(item, "name") ?: ""),
		.dir = copy_string(item, "dir"),
		.order_hash = copy_string(item, "orderHash"),
		.dimension = copy_string(item, "dimension"),
		.entities = integer_or(item, "entities", -1),
		.tick = integer_or(item, "tick", -1),
		.created_at = integer_or(item, "createdAt", -1),
	};
	return entry;
}

GPtrArray *bridge_snapshots(struct bridge *bridge, struct task *task, GError **error)
{
	g_autoptr(json_object) params = json_object_new_object();
	g_autoptr(json_object) result =
		bridge_call(bridge, "snapshots", params, QUICK_SECONDS, task, error);
	json_object *items = json_get(result, "snapshots", json_type_array);
	GPtrArray *entries;

	if (result && !items)
		lacks(bridge, "snapshots", "snapshots", error);
	if (!items)
		return NULL;
	entries = g_ptr_array_new_with_free_func(snapshot_entry_free);
	for (size_t i = 0; i < json_object_array_length(items); i++)
		g_ptr_array_add(entries, snapshot_entry_new(json_object_array_get_idx(items, i)));
	return entries;
}

bool bridge_may_fork(const struct bridge *bridge)
{
	return !bridge->can.lacks_fork;
}

bool bridge_fork(struct bridge *bridge, const struct snapshot_request *request,
		 struct fork_ack *ack, struct task *task, GError **error)
{
	static const struct recording_method method = {.name = "fork",
						       .name_key = "name",
						       .dir_key = "snapshotDir",
						       .seconds = WORLD_SECONDS};
	g_autoptr(json_object) result =
		record(bridge, &method, request, &ack->snapshot, task, error);
	json_object *manifest = json_get(result, "manifest", json_type_object);

	ack->world_copy = copy_path(bridge, result, "forkDir");
	ack->files = integer_or(manifest, "files", 0);
	ack->bytes = integer_or(manifest, "bytes", 0);
	return result != NULL;
}

void fork_ack_clear(struct fork_ack *ack)
{
	snapshot_ack_clear(&ack->snapshot);
	g_clear_pointer(&ack->world_copy, g_free);
}

bool bridge_restore(struct bridge *bridge, const struct restore_request *request,
		    struct restore_ack *ack, struct task *task, GError **error)
{
	g_autoptr(json_object) params = params_with("directory", request->dir);
	g_autoptr(json_object) result = NULL;

	json_set_bool(params, "dry_run", !request->apply);
	if (request->expect_world_dir)
		json_set_string(params, "expect_world_dir", request->expect_world_dir);
	result = bridge_call(bridge, "restore", params, WORLD_SECONDS, task, error);
	*ack = (struct restore_ack){.verdict = copy_string(result, "verdict"),
				    .records = integer_or(result, "count", 0),
				    .issued = integer_or(result, "issued", 0)};
	return result && (ack->verdict || lacks(bridge, "restore", "verdict", error));
}

void restore_ack_clear(struct restore_ack *ack)
{
	g_clear_pointer(&ack->verdict, g_free);
}

bool bridge_order(struct bridge *bridge, const char *dir, struct order_ack *ack, struct task *task,
		  GError **error)
{
	g_autoptr(json_object) params = params_with("directory", dir);
	g_autoptr(json_object) result =
		bridge_call(bridge, "order", params, SNAPSHOT_SECONDS, task, error);
	json_object *match = json_get(result, "match", json_type_boolean);

	*ack = (struct order_ack){0};
	if (!match)
		return result && lacks(bridge, "order", "match", error);
	ack->match = json_object_get_boolean(match);
	ack->expected = copy_string(result, "expected");
	ack->actual = copy_string(result, "actual");
	return true;
}

void order_ack_clear(struct order_ack *ack)
{
	g_clear_pointer(&ack->expected, g_free);
	g_clear_pointer(&ack->actual, g_free);
}
