#include "tests/support/standin.h"

#include "fork/fork.h"
#include "tests/bridge/script.h"

SCRATCH_SUITE(lab_standin);

static void assert_holds(struct bridge *bridge, const char *dimension, int64_t entities)
{
	struct snapshot_request request = {.name = "a", .dimension = dimension};
	struct snapshot_ack ack;

	cr_assert(bridge_snapshot(bridge, &request, &ack, NULL, NULL));
	cr_assert_eq(ack.entities, entities);
	snapshot_ack_clear(&ack);
}

Test(lab_standin, wants_its_token)
{
	struct standin_options options = {.dir = ".", .token = SCRIPT_TOKEN};
	g_autoptr(standin_t) standin = standin_new(&options, NULL);
	g_autoptr(bridge_t) stranger = script_connect(standin_port(standin));
	g_autoptr(bridge_t) bridge = NULL;

	assert_fails(stranger, ERROR_NO_BRIDGE, "unauthorized");
	script_announce(standin_port(standin));
	bridge = script_connect(0);
	g_free(bridge_command(bridge, "execute in the_end run summon pig", NULL, NULL));
	assert_holds(bridge, "minecraft:the_end", 1);
}

Test(lab_standin, runs_a_request_whose_reply_it_drops)
{
	struct standin_options options = {.dir = ".", .drop_summon = 1, .drop_request = 3};
	g_autoptr(standin_t) standin = standin_new(&options, NULL);
	g_autoptr(bridge_t) bridge = script_connect(standin_port(standin));

	cr_assert_null(bridge_command(bridge, "summon pig", NULL, NULL));
	assert_holds(bridge, NULL, 1);
	cr_assert_null(bridge_command(bridge, "kill @e", NULL, NULL));
	assert_holds(bridge, NULL, 0);
}
