#include "sandbox/command/tick.h"

#include "tests/support/sandbox.h"

SCRATCH_SUITE(tick);

static struct sandbox *with_functions(void)
{
	scratch_write("pack/pack.mcmeta", "{\"pack\": {\"pack_format\": 107}}");
	scratch_write("pack/data/t/function/a.mcfunction",
		      "data modify storage t:s log append value a");
	scratch_write("pack/data/t/function/b.mcfunction",
		      "data modify storage t:s log append value b");
	scratch_write("pack/data/t/function/again.mcfunction",
		      "function t:a\nschedule function t:again 0t");
	scratch_write("pack/data/t/function/abort.mcfunction", "schedule clear t:b");
	scratch_write("pack/data/t/function/macro.mcfunction", "$say $(x)");
	scratch_write("pack/data/t/tags/function/both.json", "{\"values\": [\"t:b\", \"t:a\"]}");
	return test_sandbox();
}

Test(tick, due_functions_run_as_scheduled_before_the_tag)
{
	g_autoptr(sandbox_t) sandbox = NULL;

	scratch_write("pack/data/minecraft/tags/function/tick.json", "{\"values\": [\"t:a\"]}");
	sandbox = with_functions();
	cr_assert(tick_load(sandbox, NULL));
	cr_assert_eq(succeeds(sandbox, "schedule function t:b 1t"), 1);
	succeeds(sandbox, "schedule function t:a 1t append");
	succeeds(sandbox, "schedule function t:a 1t append");
	cr_assert(tick_run(sandbox, 1, NULL));
	assert_data(sandbox, "storage t:s log", "[b,a,a]");
}

Test(tick, rescheduling_waits_for_the_next_tick)
{
	g_autoptr(sandbox_t) sandbox = with_functions();

	succeeds(sandbox, "schedule function t:again 2");
	succeeds(sandbox, "schedule function t:abort 2");
	succeeds(sandbox, "schedule function t:b 2");
	cr_assert(tick_run(sandbox, 3, NULL));
	assert_data(sandbox, "storage t:s log", "[a,a]");
}

Test(tick, schedules_replace_append_and_clear)
{
	g_autoptr(sandbox_t) sandbox = with_functions();

	succeeds(sandbox, "schedule function t:a 1t");
	cr_assert_eq(succeeds(sandbox, "schedule function t:a 1s replace"), 20);
	cr_assert_eq(succeeds(sandbox, "schedule function t:a 1d append"), 24000);
	cr_assert_eq(succeeds(sandbox, "schedule clear t:a"), 2);
	fails(sandbox, "schedule clear t:a");
	fails(sandbox, "schedule function t:macro 1t");
	refuses(sandbox, "schedule function t:no 1t", ERROR_NOT_FOUND, "t:no");
	succeeds(sandbox, "schedule function #t:both 1t");
	cr_assert(tick_run(sandbox, 30, NULL));
	assert_data(sandbox, "storage t:s log", "[b,a]");
}

Test(tick, clocks_limit_and_cancelling)
{
	g_autoptr(sandbox_t) sandbox = test_sandbox();
	struct task task = {.cancelled = true};

	cr_assert(tick_run(sandbox, 24001, NULL));
	cr_assert_not(tick_run(sandbox, TICK_LIMIT + 1, NULL));
	sandbox->task = &task;
	cr_assert_not(tick_run(sandbox, 1, NULL));
	cr_assert_eq(sandbox->world->game_time, 24001);
	cr_assert_eq(sandbox->world->day_time, 1);
}
