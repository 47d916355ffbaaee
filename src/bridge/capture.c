#include "bridge/capture.h"

#include <string.h>

#include "base/text.h"
#include "bridge/call.h"
#include "bridge/client.h"
#include "bridge/store.h"

#define INLINE_SCHEMA "entity-nbt/1"

bool capture_is_local(const struct snapshot_ack *ack, GError **error)
{
	if (g_file_test(ack->dir, G_FILE_TEST_IS_DIR))
		return true;
	if (ack->game_dir)
		return fail(error, ERROR_INPUT,
			    "the game wrote the snapshot to %s, which maps to %s, but there is no "
			    "such folder; correct that with --map-path GAME_DIR=LOCAL_DIR",
			    ack->game_dir, ack->dir);
	return fail(error, ERROR_INPUT,
		    "the snapshot's folder %s is not on this machine; say where it is with "
		    "--map-path GAME_DIR=LOCAL_DIR",
		    ack->dir);
}

static bool in_dimension(const char *found, const char *wanted, GError **error)
{
	return !found || !wanted || strcmp(text_short_id(found), text_short_id(wanted)) == 0 ||
	       fail(error, ERROR_INPUT,
		    "the snapshot is of %s, not of the fork's %s, so it proves nothing (the Python "
		    "daemon cannot choose a dimension)",
		    found, wanted);
}

static bool is_acknowledged(const struct fork *fork, const struct snapshot_ack *ack, GError **error)
{
	if ((ack->order_hash && strcmp(ack->order_hash, fork->order_hash) != 0) ||
	    (ack->entities >= 0 && (uint64_t)ack->entities != fork->count) ||
	    (ack->tick >= 0 && fork->meta.has_tick && ack->tick != fork->meta.tick))
		return fail(error, ERROR_INPUT,
			    "%s is not the snapshot that the bridge acknowledged: its hash, its "
			    "count or its tick differs%s",
			    fork->dir, ack->game_dir ? "; is --map-path right?" : "");
	return true;
}

struct fork *capture_load(const struct capture_request *request, const struct snapshot_ack *ack,
			  struct task *task, GError **error)
{
	const char *dimension = request->snapshot.dimension;
	g_autoptr(fork_t) fork =
		capture_is_local(ack, error) ? fork_load(ack->dir, task, error) : NULL;

	if (!fork) {
		g_prefix_error(error, "cannot read the snapshot: ");
		return NULL;
	}
	if (fork->issue_count && !request->allow_issues) {
		g_autofree char *issue = issue_describe(&fork->issues[0]);

		fail(error, ERROR_INPUT, "the snapshot %s is not valid: %s", fork->dir, issue);
		return NULL;
	}
	if (!is_acknowledged(fork, ack, error) ||
	    !in_dimension(fork_dimension(fork), dimension, error) ||
	    !in_dimension(ack->dimension, dimension, error))
		return NULL;
	return g_steal_pointer(&fork);
}

static bool has_token(json_object *tokens, const char *wanted)
{
	for (size_t i = 0; tokens && i < json_object_array_length(tokens); i++)
		if (g_strcmp0(json_object_get_string(json_object_array_get_idx(tokens, i)),
			      wanted) == 0)
			return true;
	return false;
}

static bool ask_capabilities(struct bridge *bridge, struct task *task, GError **error)
{
	g_autoptr(json_object) params = json_object_new_object();
	g_autoptr(json_object) result = NULL;
	g_autoptr(GError) cause = NULL;

	if (!bridge->can.more_to_ask)
		return true;
	result = bridge_call(bridge, "capabilities", params, QUICK_SECONDS, task, &cause);
	if (!result && !error_is(cause, ERROR_REFUSED)) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return false;
	}
	bridge->can.more_to_ask = false;
	bridge->can.inline_entities =
		has_token(json_get(result, "capabilities", json_type_array), "entities:nbt");
	return true;
}

/* A reply of another schema is ERROR_REFUSED, like one that would be too large. */
static json_object *ask_entities(struct bridge *bridge, const char *dimension, struct task *task,
				 GError **error)
{
	g_autoptr(json_object) params = json_object_new_object();
	g_autoptr(json_object) result = NULL;

	if (dimension)
		json_set_string(params, "dimension", dimension);
	result = bridge_call(bridge, "entities", params, SNAPSHOT_SECONDS, task, error);
	if (!result)
		return NULL;
	if (g_strcmp0(json_get_string(result, "schema"), INLINE_SCHEMA) == 0 &&
	    json_get(result, "entities", json_type_array))
		return g_steal_pointer(&result);
	fail(error, ERROR_REFUSED, "the daemon's entities are not of the schema " INLINE_SCHEMA);
	return NULL;
}

/* `ack` is replaced only on success. */
static bool fetch_inline(struct bridge *bridge, const struct capture_request *request,
			 struct snapshot_ack *ack, struct task *task, GError **error)
{
	const struct snapshot_request *snapshot = &request->snapshot;
	struct store_request where = {
		.name = snapshot->name, .keep = request->keep, .spare = request->spare};
	g_autoptr(json_object) reply = ask_entities(bridge, snapshot->dimension, task, error);
	struct bridge_state state = {0};
	char *dir = NULL;

	if (reply && bridge_state(bridge, &state, task, error))
		dir = store_add(&where, reply, &state, error);
	bridge_state_clear(&state);
	if (!dir)
		return false;
	snapshot_ack_clear(ack);
	*ack = (struct snapshot_ack){.name = g_strdup(snapshot->name),
				     .dir = dir,
				     .dimension = g_strdup(json_get_string(reply, "dimension")),
				     .order_hash = g_strdup(json_get_string(reply, "orderHash")),
				     .entities = (int64_t)json_object_array_length(
					     json_get(reply, "entities", json_type_array)),
				     .tick = -1,
				     .radius_dropped = snapshot->radius > 0,
				     .came_inline = true};
	return true;
}

/* Sets *why_not if the caller can still try the game's files, as it can past 8 MiB. */
static bool try_inline(struct bridge *bridge, const struct capture_request *request,
		       struct snapshot_ack *ack, char **why_not, struct task *task, GError **error)
{
	g_autoptr(GError) cause = NULL;

	if (!ask_capabilities(bridge, task, error))
		return false;
	if (!bridge->can.inline_entities || fetch_inline(bridge, request, ack, task, &cause))
		return true;
	if (error_is(cause, ERROR_OUT_OF_STEP) || error_is(cause, ERROR_CANCELLED) ||
	    error_is(cause, ERROR_NO_BRIDGE)) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return false;
	}
	*why_not = g_strdup(cause->message);
	return true;
}

struct fork *capture_fork(struct bridge *bridge, const struct capture_request *request,
			  struct snapshot_ack *ack, struct task *task, GError **error)
{
	g_autofree char *why_not_inline = NULL;
	struct fork *fork;

	*ack = (struct snapshot_ack){0};
	if (!bridge_check_name(request->snapshot.name, error))
		return NULL;
	if (!request->on_bridge && !try_inline(bridge, request, ack, &why_not_inline, task, error))
		return NULL;
	if (!ack->came_inline && !bridge_snapshot(bridge, &request->snapshot, ack, task, error))
		return NULL;
	if (request->on_bridge && !capture_is_local(ack, NULL) &&
	    !try_inline(bridge, request, ack, &why_not_inline, task, error))
		return NULL;
	fork = capture_load(request, ack, task, error);
	if (!fork && why_not_inline)
		g_prefix_error(error, "the entities did not come inline (%s); ", why_not_inline);
	return fork;
}
