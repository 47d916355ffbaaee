#include "ui/session/snapshot_list.h"

#include "bridge/snapshot.h"
#include "run/run.h"
#include "ui/session/listed_saves.h"

/* A run shows the entities of its last frame, where any difference has had the longest to grow. */
static void read_run(struct catalog_entry *entry, struct task *task)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(run_folder_t) run = run_open(entry->dir, task, &error);

	if (!run) {
		entry->problem = g_strdup(error->message);
		return;
	}
	entry->frames = run->count;
	if (run->count)
		catalog_read(entry, run->frames[run->count - 1].dir, task);
	/* The other frames can be opened even if this one cannot. */
	entry->issue_count += run->faults->len + (entry->problem != NULL);
	g_clear_pointer(&entry->problem, g_free);
}

/* The entries are in no group yet; see snapshot_groups.h. */
static GPtrArray *list_folder(const struct snapshot_list *request, struct task *task,
			      GError **error)
{
	g_autoptr(GPtrArray) entries =
		catalog_find(request->folder, request->runs, listed_save_kind, task, error);

	if (!entries)
		return NULL;
	for (guint i = 0; i < entries->len; i++) {
		struct catalog_entry *entry = entries->pdata[i];

		task_begin(task, entries->len);
		task_advance(task, i);
		if (entry->is_run)
			read_run(entry, task);
		else if (entry->is_save)
			listed_save_read(entry);
		else
			catalog_read(entry, entry->dir, task);
		if (!task_continues(task, error))
			return NULL;
	}
	catalog_order(entries);
	return g_steal_pointer(&entries);
}

/* Lists snapshots as the bridge describes them, since they cannot be read and checked here. */
static GPtrArray *unchecked_entries(const GPtrArray *listed, const char *problem)
{
	GPtrArray *entries = g_ptr_array_new_with_free_func(catalog_entry_free);

	for (guint i = 0; i < listed->len; i++) {
		const struct snapshot_entry *snapshot = listed->pdata[i];
		struct catalog_entry entry = {.dir = g_strdup(snapshot->name),
					      .name = g_strdup(snapshot->name),
					      .problem = g_strdup(problem),
					      .count = MAX(snapshot->entities, 0),
					      .has_tick = snapshot->tick >= 0,
					      .tick = snapshot->tick,
					      .created_at = MAX(snapshot->created_at, 0)};

		g_ptr_array_add(entries, g_memdup2(&entry, sizeof(entry)));
	}
	catalog_arrange(entries);
	return entries;
}

static GPtrArray *list_bridge(struct snapshot_list *request, struct bridge *bridge,
			      struct task *task, GError **error)
{
	g_autoptr(GPtrArray) listed = bridge_snapshots(bridge, task, error);
	g_autoptr(GError) unreachable = NULL;
	g_autofree char *one = g_strdup(request->taken);
	g_autofree char *problem = NULL;

	if (!listed)
		return NULL;
	if (!one && !request->folder && listed->len)
		one = snapshot_folder(bridge, ((struct snapshot_entry *)listed->pdata[0])->name,
				      task, &unreachable);
	if (unreachable && !error_is(unreachable, ERROR_INPUT)) {
		g_propagate_error(error, g_steal_pointer(&unreachable));
		return NULL;
	}
	if (one) {
		g_free(request->folder);
		request->folder = g_path_get_dirname(one);
	}
	if (request->folder && g_file_test(request->folder, G_FILE_TEST_IS_DIR))
		return list_folder(request, task, error);
	if (!unreachable)
		return unchecked_entries(listed, "it is not on this machine; see --map-path");
	problem = g_strdup_printf("Folder not found; a new snapshot (%s) may lead to it: %s",
				  request->snapshot_key.text, unreachable->message);
	return unchecked_entries(listed, problem);
}

bool snapshot_list_work(void *data, struct task *task, GError **error)
{
	struct snapshot_list *request = data;
	g_autoptr(bridge_t) bridge = NULL;

	if (!request->from_bridge) {
		request->entries = list_folder(request, task, error);
		return request->entries != NULL;
	}
	bridge = bridge_new(&request->bridge, error);
	if (!bridge)
		return false;
	request->port = bridge_port(bridge);
	if (request->new_name) {
		request->taken = snapshot_take(
			bridge, *request->new_name ? request->new_name : NULL, task, error);
		if (!request->taken)
			return false;
	}
	request->entries = list_bridge(request, bridge, task, error);
	return request->entries != NULL;
}

void snapshot_list_free(void *data)
{
	struct snapshot_list *request = data;

	g_free(request->folder);
	g_free(request->new_name);
	g_free(request->taken);
	g_clear_pointer(&request->entries, g_ptr_array_unref);
	g_free(request);
}
