#include "bridge/capture.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "bridge/call.h"
#include "bridge/client.h"
#include "bridge/paths.h"

#define PRIVATE_FOLDER 0700
#define INLINE_SCHEMA "entity-nbt/1"

/* Forks that a daemon sent inline are kept under the user's state folder. */
struct store_request {
	const char *name;
	bool keep;	   /* it goes in snapshots/ for good, and not in recent/ */
	const char *spare; /* a fork in use, which is never removed; may be NULL */
};

struct stored {
	char *dir;
	gint64 written; /* in nanoseconds */
};

static void stored_clear(void *data)
{
	g_free(((struct stored *)data)->dir);
}

static int newest_first(const void *a, const void *b)
{
	const struct stored *first = a, *second = b;

	if (first->written != second->written)
		return first->written > second->written ? -1 : 1;
	return g_strcmp0(second->dir, first->dir);
}

/* Only what store_add wrote is removed, so a folder that has gained other files stays. */
static void remove_stored(const char *dir)
{
	g_autofree char *meta = g_build_filename(dir, FORK_META_FILE, NULL);
	g_autofree char *entities = g_build_filename(dir, FORK_ENTITIES_FILE, NULL);

	g_unlink(meta);
	g_unlink(entities);
	g_rmdir(dir);
}

static void make_room(const char *home, const char *spare)
{
	g_autoptr(GDir) folder = g_dir_open(home, 0, NULL);
	g_autoptr(GArray) forks = g_array_new(FALSE, FALSE, sizeof(struct stored));
	guint room = STORE_RECENT_LIMIT - 1;

	g_array_set_clear_func(forks, stored_clear);
	for (const char *name; folder && (name = g_dir_read_name(folder));) {
		g_autofree char *dir = g_build_filename(home, name, NULL);
		struct stat status;

		if (spare && path_same_file(dir, spare)) {
			room = STORE_RECENT_LIMIT - 2;
		} else if (lstat(dir, &status) == 0 && S_ISDIR(status.st_mode)) {
			struct stored fork = {g_steal_pointer(&dir),
					      status.st_mtim.tv_sec * 1000000000LL +
						      status.st_mtim.tv_nsec};

			g_array_append_val(forks, fork);
		}
	}
	g_array_sort(forks, newest_first);
	for (guint i = room; i < forks->len; i++)
		remove_stored(g_array_index(forks, struct stored, i).dir);
}

static char *new_folder(const char *home, const char *name, GError **error)
{
	if (g_mkdir_with_parents(home, PRIVATE_FOLDER) != 0) {
		fail_errno(error, home);
		return NULL;
	}
	for (unsigned number = 1;; number++) {
		g_autofree char *dir = number == 1
					       ? g_build_filename(home, name, NULL)
					       : g_strdup_printf("%s/%s-%u", home, name, number);

		if (g_mkdir(dir, PRIVATE_FOLDER) == 0)
			return g_steal_pointer(&dir);
		if (errno != EEXIST) {
			fail_errno(error, dir);
			return NULL;
		}
	}
}

static bool write_file(const char *dir, const char *name, const char *text, GError **error)
{
	g_autofree char *path = g_build_filename(dir, name, NULL);

	return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
					error);
}

static bool write_records(const char *dir, json_object *records, GError **error)
{
	g_autoptr(GString) lines = g_string_new(NULL);

	for (size_t i = 0; i < json_object_array_length(records); i++) {
		g_string_append(lines, json_text(json_object_array_get_idx(records, i)));
		g_string_append_c(lines, '\n');
	}
	return write_file(dir, FORK_ENTITIES_FILE, lines->str, error);
}

/* The hash is the daemon's claim, so that loading the fork checks the records against it. */
static bool write_meta(const char *dir, json_object *reply, size_t count,
		       const struct bridge_state *state, GError **error)
{
	static const char *const copied[] = {"schema",	  "instance",	    "tick",
					     "dimension", "playersSkipped", "orderHash"};
	g_autoptr(json_object) meta = json_object_new_object();

	json_set_string(meta, "type", "meta");
	json_set_integer(meta, "protocol", 1);
	for (size_t i = 0; i < G_N_ELEMENTS(copied); i++) {
		json_object *value = json_object_object_get(reply, copied[i]);

		if (value)
			json_set(meta, copied[i], json_object_get(value));
	}
	json_set(meta, "radius", json_new_number(0));
	json_set_integer(meta, "entities", (int64_t)count);
	json_set_integer(meta, "createdAt", g_get_real_time() / 1000);
	json_set_string(meta, "worldDir", state->world_dir);
	json_set_string(meta, "levelName", state->level_name);
	return write_file(dir, FORK_META_FILE, json_text(meta), error);
}

static bool write_fork(const char *dir, json_object *reply, const struct bridge_state *state,
		       GError **error)
{
	json_object *records = json_get(reply, "entities", json_type_array);

	return write_records(dir, records, error) &&
	       write_meta(dir, reply, json_object_array_length(records), state, error);
}

/* Writes a reply to `entities` as a new fork, and replaces none. Returns its folder, to free. */
static char *store_add(const struct store_request *request, json_object *reply,
		       const struct bridge_state *state, GError **error)
{
	g_autofree char *home = g_build_filename(g_get_user_state_dir(), "mcfork",
						 request->keep ? "snapshots" : "recent", NULL);
	g_autofree char *dir = NULL;

	if (!request->keep)
		make_room(home, request->spare);
	dir = new_folder(home, request->name, error);
	if (!dir)
		return NULL;
	if (write_fork(dir, reply, state, error))
		return g_steal_pointer(&dir);
	remove_stored(dir);
	return NULL;
}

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
	return !found || !wanted || text_same_id(found, wanted) ||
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

	if (!reply || !bridge_state(bridge, &state, task, error))
		return false;
	if (!request->inline_dir)
		dir = store_add(&where, reply, &state, error);
	else if (write_fork(request->inline_dir, reply, &state, error))
		dir = g_strdup(request->inline_dir);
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
