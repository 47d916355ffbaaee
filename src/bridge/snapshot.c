#include "bridge/snapshot.h"

#include <string.h>

#include "base/text.h"
#include "bridge/capture.h"
#include "bridge/game.h"

#define NO_FORK_METHOD \
	"this daemon cannot copy the world (only the Python daemon has the fork method), so " \
	"nothing was recorded"

bool snapshot_name_is_free(struct bridge *bridge, const char *name, char **taken, struct task *task,
			   GError **error)
{
	g_autoptr(GPtrArray) entries = bridge_snapshots(bridge, task, error);

	for (guint i = 0; entries && i < entries->len && !*taken; i++) {
		const struct snapshot_entry *entry = entries->pdata[i];

		if (g_ascii_strcasecmp(entry->name, name) == 0)
			*taken = g_strdup(entry->name);
	}
	return entries && !*taken;
}

static bool means_no_such_method(const GError *error)
{
	return error_is(error, ERROR_REFUSED) &&
	       (strstr(error->message, "capability_not_supported") ||
		strstr(error->message, "unknown bridge method"));
}

static void warn(GPtrArray *warnings, const char *text)
{
	g_ptr_array_add(warnings, g_strdup(text));
}

/* The daemon's own freeze ends by unfreezing, even in a world that was frozen before. */
static bool freeze(struct tick_state *ticks, struct bridge *bridge, GPtrArray *warnings,
		   GError **error)
{
	g_autoptr(GError) cause = NULL;

	if (tick_state_query(ticks, bridge, &cause) && tick_state_learn(ticks, bridge, &cause))
		return tick_state_was_frozen(ticks) || tick_state_set(ticks, bridge, true, error);
	if (error_is(cause, ERROR_UNSUPPORTED) && !ticks->touched) {
		warn(warnings, "the game does not tell its tick state, so it was not frozen, and "
			       "the blocks may be of a later tick than the entities");
		return true;
	}
	g_propagate_error(error, g_steal_pointer(&cause));
	return false;
}

static bool copy_world(struct bridge *bridge, struct snapshot_request request, struct fork_ack *ack,
		       GPtrArray *warnings, struct task *task, GError **error)
{
	GError *cause = NULL;
	bool can_save;

	if (!game_save_all(bridge, &can_save, NULL, task, error))
		return false;
	request.leave_ticks = true;
	if (!bridge_fork(bridge, &request, ack, task, &cause)) {
		if (means_no_such_method(cause))
			g_prefix_error(&cause, NO_FORK_METHOD ": ");
		g_propagate_error(error, cause);
		return false;
	}
	if (!ack->world_copy)
		warn(warnings, "the daemon made no copy of the world");
	else if (!can_save)
		warn(warnings, "the game has no save-all, as in single player, so the blocks are "
			       "those of the last save; pausing with Esc saves them");
	return true;
}

static bool record_with_world(struct bridge *bridge, const struct snapshot_request *request,
			      struct fork_ack *ack, GPtrArray *warnings, struct task *task,
			      GError **error)
{
	g_auto(tick_state_t) ticks = {0};
	g_autoptr(GError) cause = NULL, stuck = NULL;
	g_autofree char *outcome = NULL;
	bool copied;

	if (!bridge_may_fork(bridge))
		return fail(error, ERROR_REFUSED, NO_FORK_METHOD);
	copied = freeze(&ticks, bridge, warnings, &cause) &&
		 copy_world(bridge, *request, ack, warnings, task, &cause);
	if (tick_state_put_back(&ticks, bridge, &stuck)) {
		if (!copied)
			g_propagate_error(error, g_steal_pointer(&cause));
		return copied;
	}
	outcome = copied ? g_strdup_printf("%s was recorded", ack->snapshot.dir)
			 : g_strdup(cause->message);
	return fail(error, stuck->code, "%s; ticks may not be as they were (%s): %s", outcome,
		    stuck->message, tick_state_remedy(&ticks));
}

static void warn_about(const struct fork *fork, const struct snapshot_ack *ack, GPtrArray *warnings)
{
	if (ack->radius_dropped)
		warn(warnings,
		     "the game could not measure a radius, so the snapshot has every entity");
	if (fork && fork->issue_count)
		g_ptr_array_add(warnings,
				g_strdup_printf("the snapshot has %zu %s; see `mcfork inspect`",
						fork->issue_count,
						text_plural(fork->issue_count, "issue", "issues")));
}

bool snapshot_record(struct bridge *bridge, const struct snapshot_options *options,
		     struct fork_ack *ack, GPtrArray *warnings, struct task *task, GError **error)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_utc();
	g_autofree char *fresh = g_date_time_format(now, "snap-%Y%m%d-%H%M%S-%f");
	struct capture_request request = {
		.snapshot = {.name = options->name ?: fresh, .radius = options->radius},
		.on_bridge = true,
		.keep = true,
		.allow_issues = true};
	g_autoptr(fork_t) fork = NULL;
	g_autoptr(GError) cause = NULL;
	g_autofree char *taken = NULL;

	*ack = (struct fork_ack){0};
	if (options->name && (!bridge_check_name(options->name, error) ||
			      !snapshot_name_is_free(bridge, options->name, &taken, task, error)))
		return taken && fail(error, ERROR_INPUT,
				     "the bridge on port %u already has a snapshot called '%s', "
				     "which a new one would overwrite; choose another name",
				     bridge_port(bridge), taken);
	if (!options->world)
		fork = capture_fork(bridge, &request, &ack->snapshot, task, &cause);
	else if (record_with_world(bridge, &request.snapshot, ack, warnings, task, error))
		fork = capture_load(&request, &ack->snapshot, task, &cause);
	else
		return false;
	if (error_is(cause, ERROR_INPUT) && ack->snapshot.dir &&
	    !capture_is_local(&ack->snapshot, NULL)) {
		warn(warnings, cause->message);
	} else if (!fork) {
		g_propagate_error(error, g_steal_pointer(&cause));
		return false;
	}
	warn_about(fork, &ack->snapshot, warnings);
	return true;
}

char *snapshot_take(struct bridge *bridge, const char *name, struct task *task, GError **error)
{
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	struct fork_ack ack;
	char *dir = NULL;

	if (snapshot_record(bridge, &(struct snapshot_options){.name = name}, &ack, warnings, task,
			    error) &&
	    capture_is_local(&ack.snapshot, error))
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
			dir = find_near_world(state.local_world_dir ?: state.world_dir, name);
		if (!dir)
			fail(error, ERROR_INPUT,
			     "the snapshot '%s' is not on this machine: the bridge on port %u has "
			     "its world in %s; say where that is with --map-path "
			     "GAME_DIR=LOCAL_DIR",
			     name, bridge_port(bridge),
			     state.world_dir ?: "a folder that it does not name");
	}
	bridge_state_clear(&state);
	return dir;
}
