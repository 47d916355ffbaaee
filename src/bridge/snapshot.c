#include "bridge/snapshot.h"

#include <string.h>

/* Without regard to case, as the game's host may see it. */
static bool name_is_free(struct bridge *bridge, const char *name, struct task *task, GError **error)
{
	g_autoptr(GPtrArray) entries = bridge_snapshots(bridge, task, error);

	for (guint i = 0; entries && i < entries->len; i++) {
		const struct snapshot_entry *entry = entries->pdata[i];

		if (g_ascii_strcasecmp(entry->name, name) == 0)
			return fail(error, ERROR_INPUT,
				    "the bridge on port %u already has a snapshot called '%s', "
				    "which a new one would overwrite; choose another name",
				    bridge_port(bridge), entry->name);
	}
	return entries != NULL;
}

static bool means_no_such_method(const GError *error)
{
	return error_is(error, ERROR_REFUSED) &&
	       (strstr(error->message, "capability_not_supported") ||
		strstr(error->message, "unknown bridge method"));
}

static bool record_with_world(struct bridge *bridge, const struct snapshot_request *request,
			      struct fork_ack *ack, struct task *task, GError **error)
{
	GError *cause = NULL;

	if (bridge_fork(bridge, request, ack, task, &cause))
		return true;
	if (means_no_such_method(cause))
		g_prefix_error(&cause, "this daemon cannot copy the world (only the Python daemon "
				       "has the fork method), so nothing was recorded: ");
	g_propagate_error(error, cause);
	return false;
}

bool snapshot_record(struct bridge *bridge, const struct snapshot_options *options,
		     struct fork_ack *ack, struct task *task, GError **error)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_utc();
	g_autofree char *fresh = g_date_time_format(now, "snap-%Y%m%d-%H%M%S-%f");
	struct snapshot_request request = {.name = options->name ?: fresh,
					   .radius = options->radius};

	*ack = (struct fork_ack){0};
	/* A name that is not valid is refused below, before anything is sent. */
	if (options->name && bridge_name_is_valid(options->name) &&
	    !name_is_free(bridge, options->name, task, error))
		return false;
	if (options->world)
		return record_with_world(bridge, &request, ack, task, error);
	return bridge_snapshot(bridge, &request, &ack->snapshot, task, error);
}

char *snapshot_take(struct bridge *bridge, const char *name, struct task *task, GError **error)
{
	struct fork_ack ack;
	char *dir = NULL;

	if (snapshot_record(bridge, &(struct snapshot_options){.name = name}, &ack, task, error))
		dir = g_steal_pointer(&ack.snapshot.dir);
	fork_ack_clear(&ack);
	return dir;
}

static char *find_near_world(const char *world_dir, const char *name)
{
	static const char *const homes[] = {
		"../mc-agent-server/snapshots",	   /* a dedicated server */
		"../../mc-agent-server/snapshots", /* a world in saves/ */
		"../snapshots",			   /* beside the world */
	};

	for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
		g_autofree char *path = g_build_filename(world_dir, homes[i], name, NULL);
		g_autofree char *dir = g_canonicalize_filename(path, NULL);

		if (g_file_test(dir, G_FILE_TEST_IS_DIR))
			return g_steal_pointer(&dir);
	}
	return NULL;
}

static char *find_listed(struct bridge *bridge, const char *name, struct task *task)
{
	g_autoptr(GPtrArray) entries = bridge_snapshots(bridge, task, NULL);

	for (guint i = 0; entries && i < entries->len; i++) {
		const struct snapshot_entry *entry = entries->pdata[i];

		if (g_str_equal(entry->name, name) && entry->dir &&
		    g_file_test(entry->dir, G_FILE_TEST_IS_DIR))
			return g_strdup(entry->dir);
	}
	return NULL;
}

char *snapshot_folder(struct bridge *bridge, const char *name, struct task *task, GError **error)
{
	struct bridge_state state = {0};
	char *dir = NULL;

	if (!*name || strchr(name, '/') || g_str_equal(name, ".") || g_str_equal(name, "..")) {
		fail(error, ERROR_INPUT, "'%s' is not the name of a snapshot's folder", name);
	} else if (bridge_state(bridge, &state, task, error)) {
		/* Only the lab lists its folders. */
		dir = state.sandbox ? find_listed(bridge, name, task) : NULL;
		if (!dir && state.world_dir)
			dir = find_near_world(state.world_dir, name);
		if (!dir)
			fail(error, ERROR_INPUT,
			     "the snapshot '%s' is not on this machine: the bridge on port %u has "
			     "its world in %s",
			     name, bridge_port(bridge),
			     state.world_dir ?: "a folder that it does not name");
	}
	bridge_state_clear(&state);
	return dir;
}
