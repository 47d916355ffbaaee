/* `mcfork list` lists forks or snapshots. */
#include <inttypes.h>

#include "base/text.h"
#include "bridge/snapshot.h"
#include "cli/cli.h"
#include "cli/report/columns.h"
#include "cli/report/json.h"
#include "cli/report/output.h"
#include "fork/catalog.h"

/* All that is known of a snapshot with no folder here is the bridge's claim. */
static struct catalog_entry *entry_from_claim(const struct snapshot_entry *claim)
{
	struct catalog_entry *entry = g_new0(struct catalog_entry, 1);

	entry->name = g_strdup(claim->name);
	entry->created_at = MAX(claim->created_at, 0);
	entry->has_tick = claim->tick >= 0;
	entry->tick = claim->tick;
	entry->count = MAX(claim->entities, 0);
	if (claim->entities < 0 || !claim->order_hash ||
	    g_strlcpy(entry->order_hash, claim->order_hash, sizeof(entry->order_hash)) !=
		    FORK_HASH_LENGTH)
		entry->problem = g_strdup("the bridge gave no count or no order hash for it");
	return entry;
}

static GPtrArray *list_bridge(const struct invocation *call, bool *claimed, GError **error)
{
	struct bridge_options where = flags_bridge(&call->flags, NULL);
	g_autoptr(bridge_t) bridge = bridge_new(&where, error);
	g_autoptr(GPtrArray) claims = bridge ? bridge_snapshots(bridge, call->task, error) : NULL;
	GPtrArray *entries;

	if (!claims)
		return NULL;
	if (claims->len && bridge_maps_paths(bridge)) {
		const struct snapshot_entry *first = claims->pdata[0];
		g_autoptr(GError) cause = NULL;
		g_autofree char *dir = snapshot_folder(bridge, first->name, call->task, &cause);
		g_autofree char *folder = dir ? g_path_get_dirname(dir) : NULL;

		if (folder)
			return catalog_scan(folder, call->task, error);
		if (!error_is(cause, ERROR_INPUT)) {
			g_propagate_error(error, g_steal_pointer(&cause));
			return NULL;
		}
		if (where.path_map)
			say_warning("%s", cause->message);
	}
	*claimed = true;
	entries = g_ptr_array_new_with_free_func(catalog_entry_free);
	for (guint i = 0; i < claims->len; i++)
		g_ptr_array_add(entries, entry_from_claim(claims->pdata[i]));
	catalog_arrange(entries);
	return entries;
}

static void add_row(struct columns *table, const struct catalog_entry *entry)
{
	g_autofree char *tick = entry->has_tick ? g_strdup_printf("%" PRId64, entry->tick) : NULL;
	g_autofree char *count = entry->problem ? NULL : g_strdup_printf("%zu", entry->count);
	g_autofree char *time = entry->created_at ? text_time(entry->created_at) : NULL;

	columns_add_each(table, entry->name, tick ?: "-", count ?: "-",
			 entry->problem ? "-" : entry->order_hash, time ?: "-", NULL);
	if (entry->problem)
		columns_add(table, "unreadable: %s", entry->problem);
	else if (entry->issue_count)
		columns_add(table, "%zu %s", entry->issue_count,
			    text_plural(entry->issue_count, "issue", "issues"));
	else if (entry->group)
		columns_add(table, "same order: group %u", entry->group);
	else
		columns_add(table, "%s", "");
}

static void print_table(const GPtrArray *entries)
{
	g_autoptr(columns_t) table = columns_new("lrrlll");

	columns_add_each(table, "name", "tick", "entities", "orderHash", "created", "", NULL);
	for (guint i = 0; i < entries->len; i++)
		add_row(table, entries->pdata[i]);
	columns_print(table);
}

static void set_if_known(json_object *object, const char *key, bool known, int64_t value)
{
	json_set(object, key, known ? json_object_new_int64(value) : NULL);
}

static void print_json(const GPtrArray *entries)
{
	g_autoptr(json_object) report = json_object_new_array();

	for (guint i = 0; i < entries->len; i++) {
		const struct catalog_entry *entry = entries->pdata[i];
		json_object *item = report_add_object(report);

		json_set_string(item, "name", entry->name);
		json_set_string(item, "path", entry->dir);
		set_if_known(item, "tick", entry->has_tick, entry->tick);
		set_if_known(item, "records", !entry->problem, entry->count);
		json_set_string(item, "orderHash", entry->problem ? NULL : entry->order_hash);
		set_if_known(item, "createdAt", entry->created_at != 0, entry->created_at);
		set_if_known(item, "group", entry->group != 0, entry->group);
		json_set(item, "valid",
			 entry->dir
				 ? json_object_new_boolean(!entry->problem && !entry->issue_count)
				 : NULL);
		json_set_string(item, "problem", entry->problem);
	}
	say_json(report);
}

static int run_list(const struct invocation *call, GError **error)
{
	bool of_bridge = call->flags.given & FLAGS_BRIDGE;
	const char *folder = call->operands[0] ?: ".";
	g_autoptr(GPtrArray) entries = NULL;
	bool claimed = false;

	if (of_bridge && call->operand_count)
		fail(error, ERROR_INPUT, "list takes either a folder or a bridge, not both");
	else
		entries = of_bridge ? list_bridge(call, &claimed, error)
				    : catalog_scan(folder, call->task, error);
	if (!entries)
		return EXIT_COULD_NOT_TELL;
	if (call->flags.json)
		print_json(entries);
	else if (entries->len)
		print_table(entries);
	else if (of_bridge)
		say_aside("the bridge has no snapshots");
	else
		say_aside("no forks in %s, down to %d folders deep", folder, CATALOG_DEPTH_LIMIT);
	if (claimed && entries->len && !call->flags.json)
		say_aside("the counts and hashes are the bridge's claims, not recomputed");
	return EXIT_YES;
}

const struct subcommand list_command = {
	.name = "list",
	.operands = "[FOLDER]",
	.max_operands = 1,
	.summary = "List the forks under a folder, or with --api-port the bridge's snapshots.",
	.flags = FLAGS_BRIDGE | FLAG(JSON),
	.run = run_list,
};
