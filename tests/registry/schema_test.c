#include "registry/schema.h"
#include "tests/nbt/trees.h"

static const struct version *release(const char *name)
{
	const struct version *version = version_find(name, NULL);

	cr_assert_not_null(version);
	return version;
}

typedef bool check_fn(const struct schema_policy *, const char *, const struct nbt *, GError **);

/* `strict` is the version to hold the data to, or NULL. */
static GError *problem_of(check_fn *check, const char *strict, const char *id, const char *snbt)
{
	struct schema_policy policy = {.version = release(strict ? strict : VERSION_DEFAULT),
				       .strict = strict != NULL};
	g_autoptr(nbt_t) data = tree_from(snbt);
	GError *error = NULL;
	bool passed = check(&policy, id, data, &error);

	cr_assert_eq(passed, error == NULL);
	return error;
}

static void assert_passes(check_fn *check, const char *strict, const char *id, const char *snbt)
{
	g_autoptr(GError) error = problem_of(check, strict, id, snbt);

	cr_assert_null(error, "%s", error ? error->message : "");
}

static void assert_refused(check_fn *check, const char *strict, const char *id, const char *snbt,
			   enum error_code code, const char *message)
{
	g_autoptr(GError) error = problem_of(check, strict, id, snbt);

	cr_assert(error_is(error, code), "%s %s", id, snbt);
	cr_assert_str_eq(error->message, message);
}

static void assert_retyped(const struct schema *schema, const char *version, const char *snbt,
			   const char *expected)
{
	g_autoptr(nbt_t) data = tree_from(snbt);
	g_autoptr(nbt_t) wanted = tree_from(expected);
	g_autofree char *printed = snbt_print(wanted);

	schema_retype(schema, release(version), data);
	assert_tree(data, printed);
}

Test(schema, blocks_have_the_games_block_entity_ids)
{
	const char *pairs[][2] = {
		{"minecraft:acacia_hanging_sign", "minecraft:hanging_sign"},
		{"minecraft:bell", "minecraft:bell"},
		{"minecraft:calibrated_sculk_sensor", "minecraft:calibrated_sculk_sensor"},
		{"minecraft:copper_chest", "minecraft:chest"},
		{"minecraft:creaking_heart", "minecraft:creaking_heart"},
		{"minecraft:dropper", "minecraft:dropper"},
		{"minecraft:moving_piston", "minecraft:piston"},
		{"minecraft:piglin_wall_head", "minecraft:skull"},
		{"minecraft:red_bed", "minecraft:bed"},
		{"minecraft:spawner", "minecraft:mob_spawner"},
		{"minecraft:zombie_wall_head", "minecraft:skull"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
		const struct schema *schema = schema_of_block(pairs[i][0]);

		cr_assert_not_null(schema, "%s", pairs[i][0]);
		cr_assert_str_eq(schema_id(schema), pairs[i][1]);
		cr_assert_eq(schema_of_block_entity(pairs[i][1]), schema);
	}
	cr_assert_null(schema_of_block("minecraft:stone"));
	cr_assert_null(schema_of_block("minecraft:bed"));
	cr_assert_null(schema_of_block("other:chest"));
}

/* Lookups are binary searches, so this also proves that the generator sorts as strcmp does. */
Test(schema, every_entry_is_found_and_has_the_common_fields)
{
#define ENTITY(id, shape) "minecraft:" id,
	const char *entities[] = {
#include "data/schema/table.def"
	};
#define BLOCK(id, ...) "minecraft:" id,
	const char *blocks[] = {
#include "data/schema/table.def"
	};

	for (size_t i = 0; i < G_N_ELEMENTS(entities); i++) {
		cr_assert_not_null(schema_of_entity(entities[i]), "%s", entities[i]);
		assert_passes(schema_check_entity, "1.20.4", entities[i], "{id:a,Pos:[],Tags:[]}");
		assert_passes(schema_check_entity, "26.2", entities[i], "{id:a,Pos:[],data:{}}");
	}
	for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
		assert_passes(schema_check_block, NULL, blocks[i], "{id:a,x:0,components:{}}");
}

Test(schema, since_is_inclusive_and_until_exclusive)
{
	const struct schema *wolf = schema_of_entity("minecraft:wolf");

	cr_assert(schema_has(wolf, "HandItems", NULL));
	cr_assert(schema_has(wolf, "HandItems", release("1.21.4")));
	cr_assert_not(schema_has(wolf, "HandItems", release("1.21.5")));
	cr_assert_not(schema_has(wolf, "equipment", release("1.21.4")));
	cr_assert(schema_has(wolf, "equipment", release("1.21.5")));
	cr_assert(schema_has(wolf, "AngerTime", release("1.21.9")));
	cr_assert_not(schema_has(wolf, "AngerTime", release("1.21.11")));
}

Test(schema, a_gate_on_a_base_covers_its_fields)
{
	const struct schema *squid = schema_of_entity("minecraft:squid");

	cr_assert_not(schema_has(squid, "Age", release("1.21.1")));
	cr_assert(schema_has(squid, "Age", release("1.21.2")));
}

Test(schema, an_unknown_field_is_refused_with_the_nearest)
{
	assert_refused(schema_check_entity, NULL, "minecraft:pig", "{Air:1s,Helth:1f}", ERROR_INPUT,
		       "unknown field 'Helth' for minecraft:pig; did you mean 'Health'?");
	assert_refused(schema_check_entity, NULL, "minecraft:marker", "{Qwertyuiop:1}", ERROR_INPUT,
		       "unknown field 'Qwertyuiop' for minecraft:marker");
	assert_refused(schema_check_block, NULL, "minecraft:chest", "{items:[]}", ERROR_INPUT,
		       "unknown field 'items' for minecraft:chest; did you mean 'Items'?");
}

Test(schema, only_strict_applies_versions)
{
	assert_passes(schema_check_entity, NULL, "minecraft:pig", "{FallDistance:0f}");
	assert_refused(schema_check_entity, "26.2", "minecraft:pig", "{FallDistance:0f}",
		       ERROR_INPUT,
		       "unknown field 'FallDistance' for minecraft:pig in version 26.2; "
		       "did you mean 'fall_distance'?");
	assert_passes(schema_check_block, "1.20.4", "minecraft:chest", "{Items:[]}");
	assert_passes(schema_check_block, "26.1", "minecraft:red_bed", "{}");
	assert_refused(schema_check_block, "26.2", "minecraft:red_bed", "{}", ERROR_COMMAND,
		       "minecraft:red_bed has no block entity in version 26.2, so it takes no NBT");
}

Test(schema, stacks_have_known_keys)
{
	assert_passes(schema_check_block, NULL, "minecraft:chest",
		      "{Items:[{id:a,count:1,Slot:0b,components:{any:1}},{}]}");
	assert_refused(schema_check_block, NULL, "minecraft:chest", "{Items:[{id:a},{cuont:1}]}",
		       ERROR_INPUT,
		       "unknown item stack key 'cuont' for minecraft:chest; did you mean 'count'?");
	assert_refused(schema_check_entity, NULL, "minecraft:item", "{Item:{Id:a}}", ERROR_INPUT,
		       "unknown item stack key 'Id' for minecraft:item; did you mean 'id'?");
}

Test(schema, what_the_game_writes_passes)
{
	assert_passes(schema_check_entity, "26.2", "minecraft:hopper_minecart",
		      "{HasTicked:1b,FlippedRotation:0b}");
	assert_passes(schema_check_entity, "26.1", "minecraft:villager",
		      "{AssignProfessionWhenSpawned:1b}");
	assert_passes(schema_check_entity, "26.2", "minecraft:wind_charge",
		      "{acceleration_power:0d}");
}

Test(schema, an_unknown_type_has_a_mobs_fields)
{
	assert_passes(schema_check_entity, "26.2", "mod:deer", "{Pos:[],Health:1f,NoAI:1b}");
	assert_refused(schema_check_entity, NULL, "mod:deer", "{NoAi:1b}", ERROR_INPUT,
		       "unknown field 'NoAi' for mod:deer; did you mean 'NoAI'?");
	cr_assert(schema_has(NULL, "Pos", NULL));
	cr_assert_not(schema_has(NULL, "Health", NULL));
}

static void note(const char *message, void *data)
{
	g_string_append_printf(data, "%s\n", message);
}

Test(schema, a_warning_policy_refuses_nothing)
{
	g_autoptr(GString) notes = g_string_new(NULL);
	struct schema_policy policy = {.version = release("26.2"), .warn = note, .data = notes};
	g_autoptr(nbt_t) data = tree_from("{Qwertyuiop:1,Item:{Zxcvbnm:1}}");

	cr_assert(schema_check_entity(&policy, "minecraft:item", data, NULL));
	cr_assert(schema_check_entity(&policy, "mod:deer", data, NULL));
	cr_assert(schema_check_block(&policy, "minecraft:stone", data, NULL));
	cr_assert_str_eq(notes->str, "unknown field 'Qwertyuiop' for minecraft:item\n"
				     "unknown item stack key 'Zxcvbnm' for minecraft:item\n"
				     "unknown entity type mod:deer\n"
				     "minecraft:stone has no block entity, so it takes no NBT\n");
}

Test(schema, retyping_reaches_nested_values)
{
	assert_retyped(schema_of_entity("minecraft:zombie"), "26.2",
		       "{Pos:[1,2.5d,3],Rotation:[90,0.1d],UUID:[1,2,3,4],Health:7,Fire:3,NoAI:1,"
		       "attributes:[{base:2}],drop_chances:{head:1},data:{n:1},"
		       "Passengers:[{id:item,Health:5,Item:{count:2b}}]}",
		       "{Pos:[1d,2.5d,3d],Rotation:[90f,0.1f],UUID:[I;1,2,3,4],Health:7f,Fire:3s,"
		       "NoAI:1b,attributes:[{base:2d}],drop_chances:{head:1f},data:{n:1},"
		       "Passengers:[{id:item,Health:5s,Item:{count:2}}]}");
	assert_retyped(schema_of_block("minecraft:chest"), "26.2",
		       "{Items:[{Slot:3,count:2,Count:2}],LootTableSeed:9223372036854775807L}",
		       "{Items:[{Slot:3b,count:2,Count:2b}],LootTableSeed:9223372036854775807L}");
	assert_retyped(NULL, "26.2", "{Health:1,Motion:[]}", "{Health:1f,Motion:[]}");
}

Test(schema, retyping_picks_the_versions_type)
{
	const struct schema *piston = schema_of_block("minecraft:moving_piston");

	assert_retyped(piston, "1.21.4", "{facing:1L}", "{facing:1}");
	assert_retyped(piston, "1.21.5", "{facing:1L}", "{facing:1b}");
}

Test(schema, retyping_keeps_what_does_not_fit)
{
	const char *odd = "{Fire:32768,Air:1.5d,Health:1e300d,Pos:[1,a],UUID:b,Tags:1,Other:1}";

	assert_retyped(schema_of_entity("minecraft:pig"), "26.2", odd, odd);
}

Test(schema, the_fields_of_paper_and_spigot_are_known)
{
	struct schema_policy policy = {.version = version_find("1.21.4", NULL), .strict = true};
	g_autoptr(nbt_t) data =
		snbt_parse("{Paper.SpawnReason:EGG,Spigot.ticksLived:3,Bukkit.Aware:1b,"
			   "WorldUUIDMost:1L,WorldUUIDLeast:2L,BukkitValues:{}}",
			   SNBT_LEGACY, NULL);

	cr_assert(schema_check_entity(&policy, "minecraft:pig", data, NULL));
	nbt_set(data, "Papers", nbt_new(NBT_COMPOUND));
	cr_assert_not(schema_check_entity(&policy, "minecraft:pig", data, NULL));
	policy.lenient = true;
	schema_drop_unknown(&policy, schema_of_entity("minecraft:pig"), data);
	cr_assert_eq(data->count, 6);
}
