#include <criterion/criterion.h>

#include "sandbox/command/tick.h"
#include "tests/support/sandbox.h"

TestSuite(living, .timeout = 120);

Test(living, a_weaker_effect_waits_behind_a_stronger)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "effect give Steve speed 3");
	fails(box, "effect give Steve speed 2");
	succeeds(box, "effect give Steve speed 1 2");
	assert_data(box, "entity Steve active_effects[0].amplifier", "2b");
	cr_assert(tick_run(box, 20, NULL));
	assert_data(box, "entity Steve active_effects[0].amplifier", "0b");
	assert_data(box, "entity Steve active_effects[0].duration", "40");
	cr_assert(tick_run(box, 40, NULL));
	fails(box, "effect clear Steve");
}

Test(living, an_infinite_effect_lasts_until_cleared)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon marker");
	cr_assert_eq(succeeds(box, "effect give @e glowing infinite 0 true"), 1);
	cr_assert(tick_run(box, 5, NULL));
	assert_data(box, "entity Steve active_effects[0].duration", "-1");
	fails(box, "effect clear Steve speed");
	succeeds(box, "effect clear Steve glowing");
}

Test(living, effects_from_nbt_run_down)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon pig 0 0 0 {active_effects:[{id:'speed',duration:2}]}");
	cr_assert(tick_run(box, 3, NULL));
	fails(box, "effect clear @e");
	succeeds(box, "data merge entity @n[type=pig] {active_effects:[{id:'luck',duration:9}]}");
	cr_assert(tick_run(box, 3, NULL));
	assert_data(box, "entity @n[type=pig] active_effects[0].duration", "6");
}

Test(living, modifiers_apply_in_the_order_of_their_operations)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "attribute Steve max_health base set 10");
	succeeds(box, "attribute Steve max_health modifier add t:a 1 add_multiplied_total");
	succeeds(box, "attribute Steve max_health modifier add t:b 0.5 add_multiplied_base");
	succeeds(box, "attribute Steve max_health modifier add t:c 2 add_value");
	fails(box, "attribute Steve max_health modifier add t:c 3 add_value");
	cr_assert_eq(succeeds(box, "attribute Steve generic.max_health get 10"), 360);
	cr_assert_eq(succeeds(box, "attribute Steve max_health modifier value get t:b 10"), 5);
	succeeds(box, "attribute Steve max_health modifier remove t:a");
	fails(box, "attribute Steve max_health modifier remove t:a");
	succeeds(box, "attribute Steve max_health base reset");
	succeeds(box, "effect give Steve health_boost");
	cr_assert_eq(succeeds(box, "attribute Steve max_health get"), 39);
	succeeds(box, "attribute Steve max_health base set 5000");
	cr_assert_eq(succeeds(box, "attribute Steve max_health get"), 1024);
}

Test(living, an_unknown_default_is_not_guessed)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	box->unsupported = UNSUPPORTED_ERROR;
	succeeds(box, "summon horse");
	succeeds(box, "summon marker");
	refuses(box, "attribute @n[type=horse] max_health get", ERROR_UNSUPPORTED, "max_health");
	fails(box, "attribute @n[type=marker] scale get");
	cr_assert_eq(succeeds(box, "attribute @n[type=horse] scale base get"), 1);
}

Test(living, points_roll_over_into_levels)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "xp add Steve 20");
	cr_assert_eq(succeeds(box, "xp query Steve levels"), 2);
	/* The bar is a float, which falls just short of the 4 points that are left. */
	cr_assert_eq(succeeds(box, "experience query Steve points"), 3);
	fails(box, "xp set Steve 11 points");
	succeeds(box, "xp set Steve 10");
	succeeds(box, "xp add Steve 28 levels");
	cr_assert_eq(succeeds(box, "xp query Steve levels"), 30);
	succeeds(box, "xp add Steve -31 levels");
	assert_data(box, "entity Steve XpTotal", "0");
}

Test(living, recipes_are_learned_once)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "recipe give Steve t:a");
	fails(box, "recipe give Steve t:a");
	succeeds(box, "recipe give Steve t:b");
	succeeds(box, "recipe take Steve t:a");
	cr_assert_eq(succeeds(box, "recipe take Steve *"), 1);
	fails(box, "recipe take Steve t:b");
}
