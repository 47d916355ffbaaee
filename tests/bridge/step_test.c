#include "bridge/snapshot.h"
#include "tests/bridge/daemon.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(bridge_step);

static void assert_out_of_step(GError **error)
{
	cr_assert(error_is(*error, ERROR_OUT_OF_STEP), "%s",
		  *error ? (*error)->message : "no error");
	assert_contains((*error)->message, "restart the daemon");
	g_clear_error(error);
}

static void snapshot_as(unsigned port, const char *name, double radius, GError **error)
{
	g_autoptr(bridge_t) bridge = script_connect(port);
	struct snapshot_ack ack;

	bridge_snapshot(bridge, &(struct snapshot_request){.name = name, .radius = radius}, &ack,
			NULL, error);
	snapshot_ack_clear(&ack);
}

Test(bridge_step, an_older_snapshot_of_the_same_name_is_not_believed)
{
	g_autoptr(daemon_t) daemon = daemon_new(false);
	g_autoptr(GError) error = NULL;

	daemon->late = 1;
	snapshot_as(daemon->port, "same", 0, NULL);
	snapshot_as(daemon->port, "same", 0, &error);
	assert_out_of_step(&error);
}

Test(bridge_step, an_older_list_is_not_believed)
{
	g_autoptr(daemon_t) daemon = daemon_new(false);

	daemon->late = 1;
	for (int turn = 0; turn < 2; turn++) {
		g_autoptr(run_t) run = program_run(2, "list --api-port %u", daemon->port);

		assert_contains(run->err, "restart the daemon");
	}
}

Test(bridge_step, older_errors_are_no_refusal)
{
	for (int behind = 1; behind <= 3; behind++) {
		g_autoptr(daemon_t) daemon = daemon_new(false);
		g_autoptr(bridge_t) bridge = script_connect(daemon->port);
		g_autoptr(GError) error = NULL;

		g_free(bridge_command(bridge, "tick query", NULL, NULL));
		daemon->late = behind;
		for (int turn = 0; turn < behind; turn++)
			snapshot_as(daemon->port, "refused", 8, NULL);
		cr_assert_null(bridge_command(bridge, "tick query", NULL, &error));
		assert_out_of_step(&error);
	}
}

Test(bridge_step, nothing_is_sent_to_a_daemon_that_is_behind)
{
	g_autoptr(daemon_t) daemon = daemon_new(false);
	g_autoptr(bridge_t) first = script_connect(daemon->port);
	g_autoptr(bridge_t) second = script_connect(daemon->port);
	g_autoptr(GError) error = NULL;

	daemon->stall_on = "tick freeze";
	cr_assert_null(bridge_command(first, "tick freeze", NULL, NULL));
	daemon_assert_game(daemon, "tick unfreeze", "running");
	cr_assert_null(bridge_command(second, "tick freeze", NULL, &error));
	assert_out_of_step(&error);
	cr_assert_null(bridge_command(first, "tick freeze", NULL, &error));
	assert_out_of_step(&error);
	daemon_assert_game(daemon, "tick query", "running");
}

Test(bridge_step, a_reply_must_have_the_type_and_the_echo)
{
	g_autoptr(script_t) script = SCRIPT(
		RESULT("{'type':'state'}"), RESULT("{'type':'cmd_ack','detail':'list uuids'}"),
		RESULT("{'type':'cmd_ack','detail':'say a b'}"),
		RESULT("{'type':'snapshot_ack','id':'other','dir':'/other'}"));
	g_autoptr(bridge_t) bridge = script_connect(script->port);
	g_autoptr(GError) error = NULL;
	g_autofree char *reply = NULL;

	assert_fails(bridge, ERROR_OUT_OF_STEP, "restart");
	assert_fails(bridge, ERROR_OUT_OF_STEP, "restart");
	reply = bridge_command(bridge, " /say a\nb ", NULL, NULL);
	cr_assert(reply);
	snapshot_as(script->port, "mine", 0, &error);
	assert_out_of_step(&error);
}

Test(bridge_step, a_daemon_that_is_not_ready_is_waited_for_and_refuses_nothing)
{
	g_autoptr(script_t) script =
		SCRIPT(FAILURE("'still negotiating capabilities'"),
		       FAILURE("{'code':'connection_failed','retryable':true}"), SAYS("ready"),
		       FAILURE("'mod connection is not available'"),
		       FAILURE("'mod connection is not available'"));
	g_autoptr(bridge_t) patient = script_connect(script->port);
	g_autoptr(bridge_t) hasty =
		bridge_new(&(struct bridge_options){.port = script->port, .timeout = 0.1}, NULL);

	assert_reply(patient, "ready");
	assert_fails(hasty, ERROR_NO_BRIDGE, "not ready");
}

Test(bridge_step, a_restore_stops_even_with_keep_going)
{
	g_autoptr(daemon_t) daemon = daemon_new(false);
	g_autoptr(run_t) run = NULL;
	g_autofree char *all = NULL;

	forks_write_herd("a", 3);
	daemon->stall_on = "summon ";
	run = program_run(2, "restore a --apply --keep-going --api-port %u", daemon->port);
	all = g_strconcat(run->out, run->err, NULL);
	assert_contains(all, "restart the daemon");
	daemon_assert_game(daemon, "execute if entity 00000002-0000-4000-8000-000000000002",
			   "failed");
}

Test(bridge_step, a_world_copy_leaves_ticks_as_they_were)
{
	g_autoptr(daemon_t) daemon = daemon_new(false);
	g_autoptr(run_t) running = program_run(0, "snapshot --world --api-port %u", daemon->port);
	g_autoptr(run_t) frozen = NULL;

	assert_lacks(running->err, "last save");
	daemon_assert_game(daemon, "tick query", "running");
	daemon_assert_game(daemon, "tick freeze", "frozen");
	daemon->single_player = true;
	frozen = program_run(0, "snapshot --world --api-port %u", daemon->port);
	assert_contains(frozen->err, "the blocks are those of the last save");
	daemon_assert_game(daemon, "tick query", "frozen");
	daemon_assert_game(daemon, "tick unfreeze", "running");
	daemon->stall_on = "save-all";
	run_free(program_run(2, "snapshot --world --api-port %u", daemon->port));
	daemon_assert_game(daemon, "tick query", "running");
}
