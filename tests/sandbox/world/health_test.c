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

static void pig_has(const char *effect, int ticks, const char *health)
{
	g_autoptr(sandbox_t) box = test_sandbox();
	g_autofree char *give = g_strconcat("effect give @n[type=pig] ", effect, NULL);

	succeeds(box, "summon pig ~ ~ ~ {Health:8f}");
	succeeds(box, give);
	cr_assert(tick_run(box, ticks, NULL));
	assert_data(box, "entity @n[type=pig] Health", health);
}

Test(health, effects_hurt_and_heal_at_their_own_pace)
{
	pig_has("instant_damage", 3, "2f");
	pig_has("poison 5", 100, "4f");
	pig_has("poison 60 1", 1200, "1f");
	pig_has("wither 4", 80, "6f");
	pig_has("regeneration 5", 50, "9f");
}

Test(health, instant_effects_are_swapped_for_the_undead_and_can_kill)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon skeleton ~ ~ ~ {Health:20f}");
	succeeds(box, "effect give @n[type=skeleton] instant_health");
	cr_assert(tick_run(box, 1, NULL));
	assert_data(box, "entity @n[type=skeleton] Health", "14f");
	succeeds(box, "effect give @n[type=skeleton] instant_damage");
	cr_assert(tick_run(box, 10, NULL));
	assert_data(box, "entity @n[type=skeleton] Health", "18f");
	succeeds(box, "effect give @n[type=skeleton] instant_health 1 2");
	cr_assert(tick_run(box, 1, NULL));
	fails(box, "execute if entity @e[type=skeleton]");
}

Test(health, only_a_harder_hit_counts_during_the_cooldown)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "damage Steve 2");
	fails(box, "damage Steve 2");
	succeeds(box, "damage Steve 3");
	assert_data(box, "entity Steve Health", "17f");
	cr_assert(tick_run(box, 9, NULL));
	fails(box, "damage Steve 1");
	cr_assert(tick_run(box, 1, NULL));
	succeeds(box, "damage Steve 1");
	assert_data(box, "entity Steve Health", "16f");
}

Test(health, effects_soften_damage_and_armour_is_named)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "effect give Steve fire_resistance");
	fails(box, "damage Steve 5 lava");
	succeeds(box, "effect give Steve resistance 30 1");
	succeeds(box, "effect give Steve absorption");
	succeeds(box, "damage Steve 10");
	assert_data(box, "entity Steve Health", "18f");
	succeeds(box, "effect give Steve absorption 60");
	succeeds(box, "effect clear Steve");
	assert_data(box, "entity Steve AbsorptionAmount", "0f");
	succeeds(box, "item replace entity Steve armor.chest with iron_chestplate");
	succeeds(box, "damage Steve 11 cactus");
	cr_assert(g_hash_table_contains(box->unmodelled, "damage through armour"));
}

Test(health, an_edit_is_held_to_the_maximum_and_can_kill)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "summon pig ~ ~ ~ {Health:3f}");
	succeeds(box, "data merge entity @n[type=pig] {Health:100f}");
	assert_data(box, "entity @n[type=pig] Health", "10f");
	succeeds(box, "data modify entity @n[type=pig] Health set value 0");
	fails(box, "execute if entity @e[type=pig]");
}
