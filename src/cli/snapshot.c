/* `mcfork snapshot` records the live world. */
#include "bridge/snapshot.h"

#include "base/json.h"
#include "cli/cli.h"
#include "cli/report/output.h"

static void print_json(const struct fork_ack *ack)
{
	const struct snapshot_ack *snapshot = &ack->snapshot;
	g_autoptr(json_object) report = json_object_new_object();

	json_set_string(report, "name", snapshot->name);
	json_set_string(report, "path", snapshot->dir);
	json_set_string(report, "world", ack->world_copy);
	json_set_string(report, "dimension", snapshot->dimension);
	json_set(report, "records",
		 snapshot->entities >= 0 ? json_object_new_int64(snapshot->entities) : NULL);
	json_set_string(report, "orderHash", snapshot->order_hash);
	json_set_bool(report, "radiusDropped", snapshot->radius_dropped);
	say_json(report);
}

static int run_snapshot(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	struct bridge_options where = flags_bridge(flags, NULL);
	struct snapshot_options options = {
		.name = flags->name, .radius = flags->radius, .world = flags->world};
	g_autoptr(bridge_t) bridge = bridge_new(&where, error);
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	struct fork_ack ack = {0};
	int status = EXIT_COULD_NOT_TELL;

	if (bridge && snapshot_record(bridge, &options, &ack, warnings, call->task, error)) {
		for (guint i = 0; i < warnings->len; i++)
			say_warning("%s", (const char *)warnings->pdata[i]);
		if (flags->json)
			print_json(&ack);
		else
			say("%s", ack.snapshot.dir);
		status = flags->world && !ack.world_copy ? EXIT_FINDING : EXIT_YES;
	}
	fork_ack_clear(&ack);
	return status;
}

const struct subcommand snapshot_command = {
	.name = "snapshot",
	.operands = "",
	.summary = "Have the bridge record the live world, and print the new fork's folder.",
	.flags = FLAG(NAME) | FLAG(RADIUS) | FLAG(WORLD) | FLAGS_BRIDGE | FLAG(JSON),
	.run = run_snapshot,
};
