#include <criterion/criterion.h>

#include "sandbox/world/world.h"
#include "tests/support/sandbox.h"

SCRATCH_SUITE(id_check);

static void write_pack(void)
{
	scratch_write("pack/pack.mcmeta", "{\"pack\": {\"pack_format\": 107}}");
	scratch_write("pack/data/minecraft/tags/block/ours.json", "{\"values\": [\"stone\"]}");
	scratch_write("pack/data/minecraft/worldgen/biome/ours.json", "{}");
	scratch_write("pack/data/minecraft/tags/worldgen/biome/is_ocean.json",
		      "{\"values\": [\"ours\"]}");
	scratch_write("pack/data/t/function/old.mcfunction", "give @a chain");
}

Test(id_check, a_typo_is_refused_with_the_nearest_id)
{
	static const char *const cases[][2] = {
		{"give @a diamnod", "unknown item 'diamnod'; did you mean 'diamond'?"},
		{"give @a stone[!custom_nmae]", "did you mean 'custom_name'?"},
		{"clear @a *[damgae=1]", "did you mean 'damage'?"},
		{"clear @a #plnks", "unknown item tag '#plnks'; did you mean '#planks'?"},
		{"setblock 0 0 0 stoen", "did you mean 'stone'?"},
		{"setblock 0 0 0 oak_log[axis=q]", "cannot be 'q'; it takes y, x, z"},
		{"execute if block 0 0 0 stone[axis=y]", "stone has no property 'axis'"},
		{"execute if block 0 0 0 #lgos", "unknown block tag '#lgos'"},
		{"effect give @a sped", "did you mean 'speed'?"},
		{"summon zombei", "did you mean 'zombie'?"},
		{"execute summon zombei run say hi", "did you mean 'zombie'?"},
		{"kill @e[type=!zombei]", "did you mean 'zombie'?"},
		{"kill @e[type=#skeleton]", "did you mean '#skeletons'?"},
		{"enchant Steve sharpnes", "did you mean 'sharpness'?"},
		{"attribute Steve max_helth get", "did you mean 'max_health'?"},
		{"damage Steve 1 lavaa", "did you mean 'lava'?"},
		{"particle flaem", "did you mean 'flame'?"},
		{"fillbiome 0 0 0 1 1 1 plain", "did you mean 'plains'?"},
	};
	g_autoptr(sandbox_t) s = test_sandbox();

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		refuses(s, cases[i][0], ERROR_INPUT, cases[i][1]);
}

Test(id_check, other_namespaces_and_what_packs_add_pass)
{
	write_pack();

	g_autoptr(sandbox_t) s = test_sandbox();

	succeeds(s, "give @a mod:gem[mod:shine=1]");
	succeeds(s, "setblock 0 0 0 mod:pipe[axis=q]");
	fails(s, "execute if block 0 0 0 #ours");
	succeeds(s, "fillbiome 0 0 0 1 1 1 ours");
	succeeds(s, "execute if biome 0 0 0 #is_ocean");
	fails(s, "execute if biome 0 0 0 #is_forest");
	cr_assert_eq(s->warnings->len, 0);
}

Test(id_check, another_versions_id_warns_unless_it_is_in_a_pack)
{
	write_pack();

	g_autoptr(sandbox_t) s = test_sandbox();

	succeeds(s, "give @a chain");
	succeeds(s, "setblock 0 0 0 creaking_heart[active=true]");
	cr_assert_eq(s->warnings->len, 2);
	assert_contains(s->warnings->pdata[0], "'chain' is of another version than 26.2");
	cr_assert_not(sandbox_command(s, "function t:old", NULL, NULL));
}

Test(id_check, an_item_has_its_default_durability)
{
	g_autoptr(sandbox_t) s = test_sandbox();

	succeeds(s, "give @a bow");
	succeeds(s, "clear @a *[damage=0,max_damage=384,damage~{durability:384}] 0");
	succeeds(s, "give @a saddle");
	fails(s, "clear @a saddle[damage] 0");
}
