#include "ui/session/snapshot_list.h"

#include "bridge/snapshot.h"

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
		return catalog_scan(request->folder, task, error);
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
		request->entries = catalog_scan(request->folder, task, error);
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
