#include "lab/standin.h"

#include "lab/game.h"
#include "tests/bridge/script.h"

SCRATCH_SUITE(lab_standin);

#define PIG "summon pig -0.5 64.0 0.5 {Passengers:[{UUID:[I;9,9,9,9]}],\"UUID\":[I;-1,0,0,1]}"
#define PIG_UUID "ffffffff-0000-0000-0000-000000000001"

static void assert_says(struct bridge *bridge, const char *command, const char *start)
{
	g_autofree char *reply = bridge_command(bridge, command, NULL, NULL);

	cr_assert(reply && (*start ? g_str_has_prefix(reply, start) : !*reply), "%s: %s", command,
		  reply);
}

static void assert_holds(struct bridge *bridge, const char *dimension, size_t pigs)
{
	struct snapshot_request request = {.name = "a", .dimension = dimension};
	g_autoptr(fork_ptr) fork = NULL;
	struct snapshot_ack ack;

	cr_assert(bridge_snapshot(bridge, &request, &ack, NULL, NULL));
	fork = fork_load(ack.dir, NULL, NULL);
	snapshot_ack_clear(&ack);
	cr_assert(fork && fork->count == pigs && fork->issue_count == 0);
	if (pigs)
		cr_assert_str_eq(FORK_UUID(fork, 0), PIG_UUID);
}

Test(lab_standin, shows_an_entity_once_its_chunk_is_loaded)
{
	struct standin_options options = {.dir = ".", .token = SCRIPT_TOKEN};
	g_autoptr(standin_ptr) standin = standin_new(&options, NULL);
	g_autoptr(bridge_ptr) stranger = script_connect(standin_port(standin));
	g_autoptr(bridge_ptr) bridge = NULL;

	assert_fails(stranger, ERROR_NO_BRIDGE, "unauthorized");
	script_announce(standin_port(standin));
	bridge = script_connect(0);
	assert_says(bridge, "execute in the_end run " PIG, "Summoned");
	assert_says(bridge, "/" PIG, "Unable to summon");
	assert_says(bridge, "summon pig 1e-05 64.0 0.5", "Unknown");
	assert_says(bridge, "execute in the_end if loaded -1 0 0 run tick query", "");
	assert_holds(bridge, "minecraft:the_end", 0);
	assert_says(bridge, "execute in the_end run forceload add -16 0", "Marked 1");
	assert_says(bridge, "execute in the_end if loaded -1 0 0 run tick query", "The game is");
	assert_holds(bridge, "minecraft:the_end", 1);
	assert_holds(bridge, NULL, 0);
}

Test(lab_standin, runs_a_summon_whose_reply_it_drops)
{
	struct standin_options options = {.dir = ".", .drop_summon = 1, .no_output = true};
	g_autoptr(standin_ptr) standin = standin_new(&options, NULL);
	g_autoptr(bridge_ptr) bridge = script_connect(standin_port(standin));
	g_autoptr(GError) error = NULL;
	g_autofree char *log = NULL;

	assert_says(bridge, "forceload add -1 0", "");
	log = standin_take_log(standin);
	cr_assert_str_eq(log, "command {\"command\":\"forceload add -1 0\"}\n");
	cr_assert_null(bridge_command(bridge, PIG, NULL, &error));
	cr_assert(error_is(error, ERROR_REPLY_LOST));
	assert_holds(bridge, NULL, 1);
}
