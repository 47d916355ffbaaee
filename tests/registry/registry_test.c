#include "registry/registry.h"

#include <criterion/criterion.h>

#include "registry/block_properties.h"
#include "registry/block_state.h"
#include "registry/enchantments.h"
#include "registry/entity_types.h"
#include "registry/items.h"
#include "registry/table.h"

#define V(name) version_find(name, NULL)

Test(registry, every_row_can_be_found_and_every_tag_resolves)
{
	const struct version *version = V(VERSION_DEFAULT);

	for (enum registry registry = 0; registry <= REGISTRY_PARTICLE; registry++) {
		const struct registry_row *row = table_next(registry, version, NULL);

		cr_assert(row);
		for (; row; row = table_next(registry, version, row)) {
			const char *name = table_name(row);
			g_auto(GStrv) words = g_strsplit(table_text(row), " ", -1);

			cr_assert(registry_has(registry, version, name), "%s", name);
			for (char **word = words; *name == '#' && *word; word++)
				cr_assert(registry_has(registry, version, *word), "%s", *word);
		}
	}
}

Test(registry, ids_come_and_go_with_versions)
{
	cr_assert(registry_has(REGISTRY_BLOCK, V("1.21.8"), "minecraft:chain"));
	cr_assert_not(registry_has(REGISTRY_BLOCK, V("1.21.10"), "chain"));
	cr_assert(registry_has(REGISTRY_BLOCK, NULL, "chain"));
	cr_assert(registry_has(REGISTRY_ENTITY_TYPE, V("26.2"), "sulfur_cube"));
	cr_assert_not(registry_has(REGISTRY_ENTITY_TYPE, V("26.1.2"), "sulfur_cube"));
	cr_assert(registry_has(REGISTRY_EFFECT, V("1.21.8"), "unluck"));
	cr_assert_not(registry_has(REGISTRY_BLOCK, NULL, "mod:stone"));
	cr_assert(registry_check(REGISTRY_BLOCK, V("26.2"), "mod:stoen", NULL));
}

Test(registry, tags_nest)
{
	cr_assert(registry_in_tag(REGISTRY_BLOCK, V("26.2"), "logs", "minecraft:pale_oak_log"));
	cr_assert_not(registry_in_tag(REGISTRY_BLOCK, V("1.21"), "logs", "pale_oak_log"));
	cr_assert_not(registry_in_tag(REGISTRY_BLOCK, V("26.2"), "logs", "oak"));
	cr_assert(registry_in_tag(REGISTRY_DAMAGE_TYPE, V("26.2"), "is_fire", "lava"));
}

Test(registry, a_placed_block_has_its_defaults)
{
	g_autoptr(nbt_t) given = snbt_parse("{half:top}", SNBT_MODERN, NULL);

	cr_assert_str_eq(
		block_state_placed(V("26.2"), "minecraft:oak_stairs", given)->text,
		"minecraft:oak_stairs[facing=north,half=top,shape=straight,waterlogged=false]");
	cr_assert_str_eq(block_state_placed(V("26.2"), "mod:stairs", given)->text,
			 "mod:stairs[half=top]");
	cr_assert(block_properties_check(V("26.2"), "sulfur_spike", given, NULL));
	cr_assert_not(block_properties_check(V("26.2"), "oak_door", given, NULL));
}

Test(registry, sizes_and_enchantments)
{
	cr_assert_eq(item_stack_size("minecraft:ender_pearl"), 16);
	cr_assert_eq(item_stack_size("mod:sword"), 64);
	cr_assert_eq(item_durability("minecraft:bow"), 384);
	cr_assert_eq(item_nutrition("minecraft:bread"), 5);
	cr_assert_eq(entity_type_hitbox("minecraft:ghast").width, 4);
	cr_assert(enchantment_suits(V("1.20.4"), "minecraft:sweeping", "minecraft:iron_sword"));
	cr_assert_not(enchantment_suits(V("26.2"), "minecraft:power", "minecraft:iron_sword"));
	cr_assert(enchantments_conflict("minecraft:riptide", "minecraft:loyalty"));
	cr_assert_not(enchantments_conflict("minecraft:channeling", "minecraft:loyalty"));
}
