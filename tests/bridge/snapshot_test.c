#include "bridge/snapshot.h"

#include "tests/bridge/script.h"

SCRATCH_SUITE(snapshot);

#define STATE RESULT("{'worldDir':'server/./world/.'}")

Test(snapshot, a_listed_snapshot_is_found_beside_the_world)
{
	g_autoptr(script_t) script = SCRIPT(STATE, STATE);
	g_autoptr(bridge_t) bridge = script_connect(script->port);
	g_autoptr(GError) error = NULL;
	g_autofree char *dir = NULL;

	scratch_write("server/mc-agent-server/snapshots/a/meta.json", "{}");
	dir = snapshot_folder(bridge, "a", NULL, NULL);
	cr_assert(g_str_has_suffix(dir, "/server/mc-agent-server/snapshots/a"));
	cr_assert_null(snapshot_folder(bridge, "..", NULL, NULL));
	cr_assert_null(snapshot_folder(bridge, "b", NULL, &error));
	assert_contains(error->message, "not on this machine");
}

Test(snapshot, a_name_in_use_is_never_sent)
{
	g_autoptr(script_t) script = SCRIPT(RESULT("{'snapshots':[{'id':'Before'}]}"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);
	g_autoptr(GError) error = NULL;

	cr_assert_null(snapshot_take(bridge, "before", NULL, &error));
	assert_contains(error->message, "already has a snapshot called 'Before'");
	cr_assert_eq(g_async_queue_length(script->requests), 1);
}
