#include "tests/bridge/script.h"

SCRATCH_SUITE(bridge_methods);

#define ACK RESULT("{'id':'a','dir':'/s/a','entities':4,'orderHash':'ab','dimension':'d'}")

static void assert_snapshot(struct bridge *bridge, double radius, bool dropped)
{
	struct snapshot_request request = {.name = "a", .radius = radius};
	struct snapshot_ack ack;

	cr_assert(bridge_snapshot(bridge, &request, &ack, NULL, NULL));
	cr_assert_str_eq(ack.name, "a");
	cr_assert_str_eq(ack.dir, "/s/a");
	cr_assert_str_eq(ack.order_hash, "ab");
	cr_assert_str_eq(ack.dimension, "d");
	cr_assert_eq(ack.entities, 4);
	cr_assert_eq(ack.radius_dropped, dropped);
	snapshot_ack_clear(&ack);
}

Test(bridge_methods, drops_a_radius_only_when_the_lab_refuses_it)
{
	g_autoptr(script_t) script = SCRIPT(ACK, ACK, FAILURE("'a radius needs a player'"), ACK);
	g_autoptr(bridge_t) bridge = script_connect(script->port);

	assert_snapshot(bridge, 0, false);
	assert_request(script, "{'id':'1','method':'snapshot','params':{'name':'a'}}");
	assert_snapshot(bridge, 8, false);
	assert_request(script, "{'id':'2','method':'snapshot','params':{'name':'a','radius':8.0}}");
	assert_snapshot(bridge, 8, true);
	assert_request(script, "{'id':'3','method':'snapshot','params':{'name':'a','radius':8.0}}");
	assert_request(script, "{'id':'4','method':'snapshot','params':{'name':'a'}}");
}

Test(bridge_methods, sends_the_go_daemon_no_radius)
{
	g_autoptr(script_t) script = SCRIPT(ACK);
	g_autoptr(bridge_t) bridge = NULL;

	script_announce(script->port);
	bridge = script_connect(script->port);
	assert_snapshot(bridge, 8, true);
	assert_request(script, "{'id':'1','method':'snapshot','params':{'name':'a'},"
			       "'auth':'" SCRIPT_TOKEN "'}");
}

Test(bridge_methods, a_snapshot_fails_with_its_cause)
{
	static const char *const cases[][2] = {
		{"../a", "cannot name a snapshot"}, {"a", "disk full"}, {"a", "no 'dir'"}};
	g_autoptr(script_t) script = SCRIPT(FAILURE("'disk full'"), RESULT("{'id':'a'}"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		struct snapshot_request request = {.name = cases[i][0], .radius = 8};
		g_autoptr(GError) error = NULL;
		struct snapshot_ack ack;

		cr_assert_not(bridge_snapshot(bridge, &request, &ack, NULL, &error));
		assert_contains(error->message, cases[i][1]);
		snapshot_ack_clear(&ack);
	}
}

Test(bridge_methods, validates_names)
{
	static const char *const invalid[] = {"", "1a", "a b", "a:b", "a/b", "a.b", "a\n", "é"};
	g_autofree char *long_name = g_strnfill(65, 'a');

	cr_assert(bridge_name_is_valid("Run_2-b"));
	cr_assert(bridge_name_is_valid(long_name + 1));
	cr_assert_not(bridge_name_is_valid(long_name));
	for (size_t i = 0; i < G_N_ELEMENTS(invalid); i++)
		cr_assert_not(bridge_name_is_valid(invalid[i]), "%s", invalid[i]);
}

Test(bridge_methods, lists_snapshots_and_unreadable_ones)
{
	g_autoptr(script_t) script =
		SCRIPT(RESULT("{'snapshots':[{'id':'a','entities':4,'tick':5,'createdAt':6},{'id':'"
			      "b','metaError':'x'}]}"),
		       RESULT("{}"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);
	g_autoptr(GPtrArray) entries = bridge_snapshots(bridge, NULL, NULL);
	g_autoptr(GError) error = NULL;
	const struct snapshot_entry *a, *b;

	cr_assert_eq(entries->len, 2);
	a = entries->pdata[0];
	b = entries->pdata[1];
	cr_assert(a->entities == 4 && a->tick == 5 && a->created_at == 6);
	cr_assert_str_eq(b->name, "b");
	cr_assert(b->entities == -1 && !b->order_hash);
	cr_assert_null(bridge_snapshots(bridge, NULL, &error));
	assert_contains(error->message, "no 'snapshots'");
}

Test(bridge_methods, reads_the_state)
{
	g_autoptr(script_t) script = SCRIPT(RESULT("{'levelName':'lab','players':2}"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);
	struct bridge_state state;

	cr_assert(bridge_state(bridge, &state, NULL, NULL));
	cr_assert_str_eq(state.level_name, "lab");
	cr_assert(state.players == 2 && !state.world_dir);
	bridge_state_clear(&state);
}

Test(bridge_methods, fork_tells_the_snapshot_from_the_world)
{
	g_autoptr(script_t) script = SCRIPT(RESULT("{'name':'a','snapshotDir':'/a','forkDir':'/a/"
						   "world','manifest':{'files':3,'bytes':9}}"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);
	struct fork_ack ack;

	cr_assert(bridge_fork(bridge, &(struct snapshot_request){0}, &ack, NULL, NULL));
	cr_assert_str_eq(ack.snapshot.dir, "/a");
	cr_assert_str_eq(ack.world_copy, "/a/world");
	cr_assert(ack.files == 3 && ack.bytes == 9);
	fork_ack_clear(&ack);
}

Test(bridge_methods, restore_and_order_need_a_verdict)
{
	g_autoptr(script_t) script =
		SCRIPT(RESULT("{'verdict':'failed','count':4,'issued':2}"), RESULT("{}"),
		       RESULT("{'match':true}"), RESULT("{'match':'yes'}"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);
	struct restore_request request = {.dir = "/a", .apply = true, .expect_world_dir = "/w"};
	struct restore_ack restored;
	struct order_ack order;

	cr_assert(bridge_restore(bridge, &request, &restored, NULL, NULL));
	assert_request(script, "{'id':'1','method':'restore','params':"
			       "{'directory':'/a','dry_run':false,'expect_world_dir':'/w'}}");
	cr_assert_str_eq(restored.verdict, "failed");
	cr_assert(restored.records == 4 && restored.issued == 2);
	restore_ack_clear(&restored);
	cr_assert_not(bridge_restore(bridge, &request, &restored, NULL, NULL));
	cr_assert(bridge_order(bridge, "/a", &order, NULL, NULL) && order.match);
	cr_assert_not(bridge_order(bridge, "/a", &order, NULL, NULL) || order.match);
}
