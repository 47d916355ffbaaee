#include "restore/live.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "bridge/capture.h"
#include "bridge/paths.h"
#include "bridge/snapshot.h"

#define AUTOMATIC_NAME "forkverify-"

/* Whether the file, past any symbolic links, lies in a folder of that name. */
static bool lies_in(const struct fork *fork, const char *file, const char *name)
{
	g_autofree char *path = g_build_filename(fork->dir, file, NULL);
	g_autofree char *real = realpath(path, NULL);
	g_autofree char *folder = g_path_get_dirname(real ? real : path);
	g_autofree char *folder_name = g_path_get_basename(folder);

	return g_ascii_strcasecmp(name, folder_name) == 0;
}

/* Case is ignored, as the game's machine may ignore it. */
static bool is_own_name(const struct fork *fork, const char *name)
{
	return g_ascii_strcasecmp(name, fork->name) == 0 || lies_in(fork, FORK_META_FILE, name) ||
	       lies_in(fork, FORK_ENTITIES_FILE, name);
}

char *live_name(const struct fork *fork, struct bridge *bridge, const char *wanted,
		struct task *task, GError **error)
{
	g_autofree char *taken = NULL;

	if (!wanted) {
		g_autoptr(GDateTime) now = g_date_time_new_now_utc();

		return g_date_time_format(now, AUTOMATIC_NAME "%Y%m%d-%H%M%S-%f");
	}
	if (!bridge_name_is_valid(wanted)) {
		fail(error, ERROR_INPUT,
		     "--name takes a letter and then up to 63 letters, digits, '_' or '-', not "
		     "'%s'",
		     wanted);
		return NULL;
	}
	if (!is_own_name(fork, wanted) ||
	    snapshot_name_is_free(bridge, wanted, &taken, task, error))
		return g_strdup(wanted);
	if (taken)
		fail(error, ERROR_INPUT,
		     "'%s' is the fork's own name among the bridge's snapshots, and a "
		     "new snapshot would overwrite it; choose another --name",
		     wanted);
	return NULL;
}

struct fork *live_snapshot(const struct fork *fork, struct bridge *bridge, const char *name,
			   double radius, bool *radius_dropped, struct task *task, GError **error)
{
	g_autofree char *dimension = text_full_id(fork_dimension(fork));
	struct capture_request request = {
		.snapshot = {.name = name, .dimension = dimension, .radius = radius},
		.on_bridge = !g_str_has_prefix(name, AUTOMATIC_NAME),
		.spare = fork->dir};
	struct snapshot_ack ack = {0};
	g_autoptr(fork_t) live = NULL;

	if (!text_is_resource_id(dimension, strlen(dimension))) {
		fail(error, ERROR_INPUT, "%s: the dimension '%s' is not a resource id", fork->dir,
		     fork_dimension(fork));
		return NULL;
	}
	live = capture_fork(bridge, &request, &ack, task, error);
	if (live && path_same_file(live->dir, fork->dir)) {
		fail(error, ERROR_INPUT,
		     "the snapshot's folder %s is the fork itself, so it proves nothing",
		     live->dir);
		g_clear_pointer(&live, fork_unref);
	}
	if (radius_dropped)
		*radius_dropped = ack.radius_dropped;
	snapshot_ack_clear(&ack);
	return g_steal_pointer(&live);
}
