#include "sandbox/command/tick.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(health);

Test(health, a_lower_maximum_counts_once_an_effect_goes_or_the_tick_ends)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "effect give Steve speed");
	succeeds(box, "attribute Steve max_health base set 10");
	assert_data(box, "entity Steve Health", "20f");
	succeeds(box, "effect clear Steve");
	assert_data(box, "entity Steve Health", "10f");
	succeeds(box, "attribute Steve max_health base set 6");
	cr_assert(tick_run(box, 1, NULL));
	assert_data(box, "entity Steve Health", "6f");
}

Test(health, instant_health_heals_and_its_end_fires_the_trigger)
{
	scratch_write("pack/pack.mcmeta", "{\"pack\": {\"pack_format\": 107}}");
	scratch_write("pack/data/t/advancement/a.json",
		      "{\"criteria\": {\"c\": {\"trigger\": \"effects_changed\"}}}");
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "damage Steve 15");
	succeeds(box, "effect give Steve instant_health 1 1");
	succeeds(box, "advancement revoke Steve only t:a");
	cr_assert(tick_run(box, 2, NULL));
	assert_data(box, "entity Steve Health", "13f");
	succeeds(box, "execute if entity @a[advancements={t:a=true}]");
	succeeds(box, "effect give Steve instant_health 1 255");
	cr_assert(tick_run(box, 1, NULL));
	assert_data(box, "entity Steve Health", "13f");
	succeeds(box, "effect give Steve instant_health 1 28");
	cr_assert(tick_run(box, 1, NULL));
	assert_data(box, "entity Steve Health", "20f");
}
