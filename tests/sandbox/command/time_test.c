#include "sandbox/command/tick.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(time_command);

Test(time_command, timelines_repeat_over_the_clock)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	cr_assert_eq(succeeds(box, "time set 9d"), 216000);
	cr_assert_eq(succeeds(box, "time of overworld add 500"), 216500);
	cr_assert_eq(succeeds(box, "time query minecraft:day"), 500);
	cr_assert_eq(succeeds(box, "time query day repetition"), 9);
	cr_assert_eq(succeeds(box, "time query moon"), 24500);
	cr_assert_eq(succeeds(box, "time of overworld query moon repetition"), 1);
	cr_assert_eq(succeeds(box, "time query early_game"), 216500);
	cr_assert_eq(succeeds(box, "time set noon"), 222000);
	cr_assert_eq(succeeds(box, "time set day"), 241000);
	cr_assert_eq(succeeds(box, "time query time"), 241000);
}

Test(time_command, the_clock_has_a_rate_and_stops)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "time rate 2.5");
	cr_assert(tick_run(box, 3, NULL));
	cr_assert_eq(succeeds(box, "time query time"), 7);
	succeeds(box, "time pause");
	cr_assert(tick_run(box, 3, NULL));
	succeeds(box, "time resume");
	cr_assert(tick_run(box, 1, NULL));
	succeeds(box, "gamerule advance_time false");
	cr_assert(tick_run(box, 3, NULL));
	cr_assert_eq(succeeds(box, "time query time"), 10);
	cr_assert_eq(succeeds(box, "time query gametime"), 10);
	refuses(box, "time rate 0", ERROR_INPUT, "1000");
}

Test(time_command, before_26_1_day_counts_the_days)
{
	const struct schema_policy policy = {.version = version_find("1.21.11", NULL)};
	g_autoptr(sandbox_t) box = sandbox_new(world_new(&policy, 0), packs_new(policy.version));

	cr_assert_eq(succeeds(box, "time set 50000"), 2000);
	cr_assert_eq(succeeds(box, "time query day"), 2);
	cr_assert_eq(succeeds(box, "time set noon"), 6000);
	cr_assert_eq(succeeds(box, "time query day"), 0);
}
